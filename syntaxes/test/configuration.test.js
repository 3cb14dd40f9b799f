import assert from "node:assert/strict";
import { test } from "node:test";
import { read } from "./engine.js";

const configuration = JSON.parse(read("mlir.language-configuration.json"));
const matches = (pattern, text) => new RegExp(pattern).test(text);

test("words keep their sigils and dots", () => {
  const words = (text) => text.match(new RegExp(configuration.wordPattern, "g")).join(" ");
  assert.equal(words("(%a.b,@f::@g,^bb0:#x,!t)"), "%a.b @f @g ^bb0 #x !t");
  assert.equal(words("%a-1 = gpu.thread_id x"), "%a-1 gpu.thread_id x");
  assert.equal(words("!t->tensor<4x?x[8]xf32>"), "!t tensor 4 8 f32");
  assert.equal(words("1.5e-3, 0xFF #-}"), "1.5e-3 0xFF");
});

test("angle brackets surround a selection but never pair up", () => {
  const { brackets, autoClosingPairs, surroundingPairs } = configuration;
  assert.doesNotMatch(JSON.stringify([brackets, autoClosingPairs]), /[<>]/);
  assert.ok(surroundingPairs.some(([open]) => open === "<"));
});

test("indentation follows brackets and block labels", () => {
  const { increaseIndentPattern, decreaseIndentPattern } = configuration.indentationRules;
  // A line, whether it moves left, and whether the next one moves right.
  for (const [line, ...expected] of [
    ["func.func @f() {", false, true],
    ["func.func @f( // why", false, true],
    ['test.op "a//b" {', false, true],
    ["{-#", false, true],
    ["  } else {", true, true],
    ["^bb0(%a: i32):  // pred: ^bb1", true, true],
    ["  }) : () -> ()", true, false],
    ["#-}", true, false],
    ["// CHECK: module {", false, false],
    ['test.op "{', false, false],
    ["cf.br ^bb1", false, false],
    ["    ^bb1(%a : i32),", false, false],
  ]) {
    const found = [matches(decreaseIndentPattern, line), matches(increaseIndentPattern, line)];
    assert.deepEqual(found, expected, line);
  }
});

test("Enter continues a RUN line or a split comment, and no other comment", () => {
  const appended = (before, after) =>
    configuration.onEnterRules.find(
      (rule) => matches(rule.beforeText, before) && matches(rule.afterText ?? "", after),
    )?.action.appendText;
  assert.equal(appended("// RUN: mlir-opt %s \\", ""), "// RUN: ");
  assert.equal(appended("  // one", "two"), "// ");
  assert.equal(appended("// RUN: mlir-opt %s", ""), undefined);
  assert.equal(appended("  // one", ""), undefined);
});
