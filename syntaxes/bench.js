// Times one long line of each kind at two sizes. Linear growth is a ratio near 4, quadratic 16.
import { cpuUsage } from "node:process";
import { load, tokenize } from "./test/engine.js";

const MIB = 1 << 20;
const RUNS = 3;

// Name, file extension, text before, repeated text, text after.
const cases = [
  ["hex string", "mlir", '%0 = arith.constant dense<"0x', "3F80A0C1", '"> : tensor<?xf32>'],
  ["resource", "mlir", '  blob: "0x', "3F80A0C1", '",'],
  ["unclosed hex string", "mlir", '  blob: "0x', "3F80A0C1", ""],
  ["dense floats", "mlir", "%0 = arith.constant dense<[", "-1.250000e-01, ", "0.0]> : tensor<?xf32>"],
  ["dense rows", "mlir", "%0 = arith.constant dense<[", "[1, 2], ", "[3, 4]]> : tensor<?x2xi8>"],
  ["array of integers", "mlir", "a = array<i32: ", "1234, ", "0>"],
  ["ops", "mlir", "", "%0 = arith.addf %a, %b : tensor<4x?xf32> ", ""],
  ["one word", "mlir", "", "a", ""],
  ["slashes", "mlir", "", "/", ""],
  ["check line", "mlir", "// CHECK: ", "%[[V:.*]] = foo {{.*}} ", ""],
  ["PTX initializer", "ptx", ".global .b8 table[] = {", "128, ", "0};"],
  ["LLVM string", "ll", '@s = constant [0 x i8] c"', "\\00a", '"'],
  ["LLVM array", "ll", "@a = constant [0 x i32] [", "i32 1234, ", "i32 0]"],
];

function best(grammar, line) {
  const times = Array.from({ length: RUNS }, () => {
    // Processor time, so that a busy machine does not blur the ratio.
    const start = cpuUsage();
    tokenize(grammar, [line]);
    const { user, system } = cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

const rows = {};
for (const [name, extension, before, unit, after] of cases) {
  const grammar = await load(extension);
  const [small, large] = [MIB / 4, MIB].map((size) =>
    best(grammar, before + unit.repeat(size / unit.length) + after),
  );
  rows[name] = {
    "256 KiB, ms": Math.round(small),
    "1 MiB, ms": Math.round(large),
    ratio: Number((large / small).toFixed(1)),
  };
}
console.table(rows);
