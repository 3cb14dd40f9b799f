// -----// IR Dump Before CSE (cse) //----- //
module {
  func.func @sum() -> i32 {
    %c40_i32 = arith.constant 40 : i32
    %c2_i32 = arith.constant 2 : i32
    %0 = arith.addi %c40_i32, %c2_i32 : i32
    return %0 : i32
  }
}


// -----// IR Dump Before Canonicalizer (canonicalize) //----- //
module {
  func.func @sum() -> i32 {
    %c40_i32 = arith.constant 40 : i32
    %c2_i32 = arith.constant 2 : i32
    %0 = arith.addi %c40_i32, %c2_i32 : i32
    return %0 : i32
  }
}


// -----// IR Dump After Canonicalizer (canonicalize) //----- //
module {
  func.func @sum() -> i32 {
    %c42_i32 = arith.constant 42 : i32
    return %c42_i32 : i32
  }
}


