import configuration from "./configuration.js";
import { cpp, markdown } from "./injections.js";
import llvm from "./llvm.js";
import mlir from "./mlir.js";
import ptx from "./ptx.js";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const grammar = (value) => json({ comment: "Written from src/ by `npm run build`.", ...value });

/** The text of each file that editors load. */
export const files = {
  "mlir.tmLanguage.json": grammar(mlir),
  "ptx.tmLanguage.json": grammar(ptx),
  "llvm.tmLanguage.json": grammar(llvm),
  "mlir-markdown.tmLanguage.json": grammar(markdown),
  "mlir-cpp.tmLanguage.json": grammar(cpp),
  "mlir.language-configuration.json": json(configuration),
};
