// Loads the committed JSON into VS Code's engine, beside VS Code's Markdown and C++ grammars.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const { resolve } = createRequire(import.meta.url);

/** Reads a file by its path from the package's root. */
export const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

const ours = ["mlir", "ptx", "llvm", "mlir-markdown", "mlir-cpp"].map((name) =>
  read(`${name}.tmLanguage.json`),
);
const hosts = ["markdown", "cpp", "cpp-macro"].map((name) =>
  readFileSync(resolve(`tm-grammars/grammars/${name}.json`), "utf8"),
);
const grammars = new Map(
  [...ours, ...hosts].map((text) => JSON.parse(text)).map((raw) => [raw.scopeName, raw]),
);
const injections = {
  "text.html.markdown": ["markdown.mlir.codeblock"],
  "source.cpp": ["source.cpp.mlir"],
};
const scopes = {
  mlir: "source.mlir",
  ptx: "source.ptx",
  ll: "source.llvm",
  md: "text.html.markdown",
  cpp: "source.cpp",
};

await oniguruma.loadWASM(readFileSync(resolve("vscode-oniguruma/release/onig.wasm")));

const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => grammars.get(scope) ?? null,
  getInjections: (scope) => injections[scope],
});

/** Returns the grammar for a file extension. */
export const load = (extension) => registry.loadGrammar(scopes[extension]);

/** Returns each line's tokens, and how many regions it leaves open. */
export function tokenize(grammar, lines) {
  let state = textmate.INITIAL;
  return lines.map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return { tokens, open: ruleStack.depth - 1 };
  });
}

/** Returns the longest stretches of a line that have the scope or one below it, trimmed. */
export function stretches(line, tokens, scope) {
  const found = [];
  let inside = false;
  for (const { startIndex, endIndex, scopes } of tokens) {
    const has = scopes.some((name) => `${name}.`.startsWith(`${scope}.`));
    if (has) found.push((inside ? found.pop() : "") + line.slice(startIndex, endIndex));
    inside = has;
  }
  return found.map((text) => text.trim()).filter(Boolean);
}
