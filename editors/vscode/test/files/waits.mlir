// Prints a number, and then waits to be stopped.
func.func private @pause() -> i32

func.func @main() {
  %number = arith.constant 271828 : i32
  vector.print %number : i32
  %status = func.call @pause() : () -> i32
  return
}
