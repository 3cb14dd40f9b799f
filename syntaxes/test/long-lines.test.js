// Counts tokens, since their number decides the time; `npm run bench` measures it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load, stretches, tokenize } from "./engine.js";

// Name, file extension, text before, repeated text, text after, and the one type on the line.
const cases = [
  ["hex string", "mlir", 'dense<"0x', "3F80A0C1", '"> : i8', "i8"],
  ["dense list", "mlir", "dense<[", "[-1.5e-01, 0x7F], ", "[0, 0]]> : i8", "i8"],
  ["dense array", "mlir", "array<i32: ", "1234, ", "0>", "i32"],
  ["PTX initializer", "ptx", "t[] = {", "128, ", "0}; .reg .b8 r;", ".b8"],
  ["LLVM string", "ll", '{ c"', "\\00a", '", ptr null }', "ptr"],
  ["LLVM array", "ll", "{ [", "i32 12, ", "i32 0], ptr null }", "ptr"],
];

for (const [name, extension, before, unit, after, type] of cases) {
  test(`a long ${name} is a few tokens, and what follows keeps its colour`, async () => {
    const line = before + unit.repeat(10_000) + after;
    const [{ tokens, open }] = tokenize(await load(extension), [line]);
    assert.ok(tokens.length < 30, `${tokens.length} tokens`);
    assert.deepEqual(stretches(line, tokens, "support.type"), [type]);
    assert.equal(open, 0);
  });
}
