func.func @sum() -> i32 {
  %a = arith.constant 40 : i32
  %b = arith.constant 2 : i32
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
