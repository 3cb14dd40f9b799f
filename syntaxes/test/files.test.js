import assert from "node:assert/strict";
import { test } from "node:test";
import { files } from "../src/index.js";
import { read } from "./engine.js";

for (const [name, text] of Object.entries(files)) {
  test(`${name} is up to date`, () => {
    assert.ok(read(name).replaceAll("\r\n", "\n") === text, "run `npm run build`");
  });
}

test("the lock file names no registry", () => {
  assert.doesNotMatch(read("package-lock.json"), /"resolved"/);
});
