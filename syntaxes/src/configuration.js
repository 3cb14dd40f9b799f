import { re } from "./rules.js";

const brackets = [
  ["{", "}"],
  ["[", "]"],
  ["(", ")"],
];

// Code before any comment; a `//` inside a string does not start one.
const code = re`^(?:[^"/]|/(?!/)|"(?:[^"\\]|\\.)*")*`;
const lineEnd = re`\s*(?://.*)?$`;
const blockLabel = re`^\s*\^[\w$.-]+(?:\(.*\))?\s*:${lineEnd}`;

// `<` and `>` only surround: as a pair they would claim the halves of `->`, `<=` and `>=`.
export default {
  comments: { lineComment: "//" },
  brackets,
  autoClosingPairs: [
    ...brackets.map(([open, close]) => ({ open, close, notIn: ["string"] })),
    { open: '"', close: '"', notIn: ["string", "comment"] },
  ],
  autoCloseBefore: ";:.,=}])> \n\t",
  surroundingPairs: [...brackets, ["<", ">"], ['"', '"']],
  wordPattern: [
    re`[%^#!](?:[\w$.]|-(?![>}]))+`,
    // The `x` of a shape belongs to no word, so `4xf32` ends in `f32`.
    re`(?!(?<=[\d?*\]])x)@?[A-Za-z_][\w$.]*`,
    re`\b0x[\dA-Fa-f]+\b`,
    re`\d+(?:\.\d*(?:[eE][-+]?\d+)?)?`,
  ].join("|"),
  indentationRules: {
    increaseIndentPattern: re`${code}(?:[{(\[]|\{-#)${lineEnd}|${blockLabel}`,
    // A block's label lines up with the op that holds the region.
    decreaseIndentPattern: re`^\s*(?:[})\]]|#-\})|${blockLabel}`,
  },
  onEnterRules: [
    {
      beforeText: re`^\s*//\s*RUN:.*\\$`,
      action: { indent: "none", appendText: "// RUN: " },
    },
    // Splitting a comment must not turn its second half into code.
    {
      beforeText: re`^\s*//`,
      afterText: re`^\s*(?!//)\S`,
      action: { indent: "none", appendText: "// " },
    },
    { beforeText: blockLabel, action: { indent: "indent" } },
  ],
};
