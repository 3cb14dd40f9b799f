// In a fixture, a line `~ SCOPE  TEXT  TEXT` lists every stretch of the source line above that has
// the scope, with two spaces between them. `~ SCOPE` alone says that there is none.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { load, read, stretches, tokenize } from "./engine.js";

function parse(fixture) {
  const lines = [];
  const claims = [];
  fixture.split(/\r?\n/).forEach((line, index) => {
    if (line.startsWith("~ ")) {
      const [scope, ...texts] = line.slice(2).split(/ {2,}/);
      claims.push({ at: index + 1, line: lines.length - 1, scope, texts });
    } else {
      lines.push(line);
    }
  });
  return { lines, claims };
}

for (const file of readdirSync(new URL("fixtures", import.meta.url))) {
  // Fixtures end in `.txt` so that tools which look for source files pass them by.
  const extension = file.split(".").at(-2);
  const { lines, claims } = parse(read(`test/fixtures/${file}`));

  test(file, async () => {
    assert.ok(claims.length > 0);
    const result = tokenize(await load(extension), lines);
    const wrong = claims
      .map(({ at, line, scope, texts }) => ({
        at: `${file}:${at}`,
        scope,
        expected: texts.join("  "),
        found: stretches(lines[line], result[line].tokens, scope).join("  "),
      }))
      .filter(({ expected, found }) => expected !== found);
    assert.deepEqual(wrong, []);
  });

  if (["mlir", "ptx", "ll"].includes(extension)) {
    test(`${file}: a line cut short leaves nothing open`, async () => {
      // PTX's block comments do span lines.
      const cut = lines
        .filter((line) => !line.includes("/*"))
        .flatMap((line) => Array.from(line, (_, index) => line.slice(0, index + 1)));
      const spoiler = tokenize(await load(extension), cut).findIndex(({ open }) => open > 0);
      assert.equal(cut[spoiler], undefined);
    });
  }
}
