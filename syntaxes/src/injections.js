import { re } from "./rules.js";

const embedded = "meta.embedded.block.mlir";
const mlir = { include: "source.mlir" };

// No `while` guard is needed: the MLIR grammar leaves nothing open at the end of a line.
const fence = (mark) => ({
  name: "markup.fenced_code.block.markdown",
  contentName: embedded,
  begin: re`(?:^|\G)[ \t]*+(${mark}{3,}+)[ \t]*+((?i:mlir))(?:[ \t:,{]([^${mark}\n]*+))?$`,
  beginCaptures: {
    1: { name: "punctuation.definition.markdown" },
    2: { name: "fenced_code.block.language.markdown" },
    3: { name: "fenced_code.block.language.attributes.markdown" },
  },
  end: re`(?:^|\G)[ \t]*+(\1${mark}*+)[ \t]*+$`,
  endCaptures: { 1: { name: "punctuation.definition.markdown" } },
  patterns: [mlir],
});

export const markdown = {
  name: "MLIR in Markdown",
  scopeName: "markdown.mlir.codeblock",
  injectionSelector: "L:text.html.markdown -markup.fenced_code -markup.raw -meta.embedded -comment",
  patterns: [fence("`"), fence("~")],
};

const delimiter = re`\w{0,12}(?i:mlir)\w{0,12}`;
// These scopes sit on the delimiters alone, or themes would paint unscoped MLIR as a string.
const quote = (side) => ({
  0: { name: `string.quoted.double.raw.cpp punctuation.definition.string.${side}.cpp` },
});

// A capture has no \G of its own, and the MLIR grammar finds a leading op by it.
const anchored = { begin: "(?=.)", end: "$", patterns: [mlir] };

export const cpp = {
  name: "MLIR in C++",
  scopeName: "source.cpp.mlir",
  injectionSelector: ["source.cpp", "source.cuda-cpp"]
    .map((host) => `L:${host} -comment -string -${embedded}`)
    .join(", "),
  patterns: [
    {
      contentName: embedded,
      begin: re`\b(?:u8|[uUL])?R"(${delimiter})\(`,
      beginCaptures: quote("begin"),
      end: re`\)\1"`,
      endCaptures: quote("end"),
      patterns: [
        // The last line is cut off at the delimiter, which a comment or string would swallow.
        { match: re`(?:^|\G)(.+?)(?=\)${delimiter}")`, captures: { 1: { patterns: [anchored] } } },
        mlir,
      ],
    },
  ],
};
