import { grammar, oneOf, re, rulesFor } from "./rules.js";

const { token, groups, region, string } = rulesFor("mlir");

const start = re`(?<![\w$.])`;
const end = re`(?![\w$.])`;
// The element type of `4xf32` starts in the middle of a word.
const startOrAfterDimension = re`(?:${start}|(?<=[\d?*\]]x))`;
// \G is the start of the code in a quoted Markdown fence or a C++ raw string.
const lineStart = re`(?:^|\G)[ \t]*+`;
const bareName = re`[A-Za-z_][\w$.]*+`;
const dottedName = re`[A-Za-z_][\w$]*+\.[\w$.]++`;
const suffixName = re`(?:\d++|(?:[\w$.]++|-(?!>))++)`;

const scalarType = re`(?:[su]?i\d++|index|none|bf16|tf32|f(?:16|32|64|80|128)|f[468]E\d[A-Z\d]++)`;
const containerType = oneOf("tensor memref vector complex tuple");
const constant = oneOf("true false unit unknown");
const attributeKeyword = oneOf(`affine_map affine_set array dense dense_resource sparse strided
  distinct loc callsite fused`);
const controlWord = oneOf("return yield if else for while do loop break continue case default");
const modifier = oneOf(`public private nested internal external weak linkonce linkonce_odr weak_odr
  constant kernel volatile inbounds nuw nsw nusw exact async uninitialized`);
const clause = oneOf(`attributes to step iter_args ins outs shared_outs init in into from at as by
  blocks threads clusters args workgroup dynamic_shared_memory_size symbol overflow fastmath`);
const wordOperator = oneOf("floordiv ceildiv mod");

const commentStart = re`(?<!/)(//++)[ \t]*+`;
const comment = (begin, opens = [], patterns = []) =>
  region("comment.line.double-slash", {
    begin: commentStart + begin,
    opens: ["punctuation.definition.comment", ...opens],
    patterns,
  });

const checkSuffix = re`-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d++)`;
const prose = oneOf("TODO FIXME NOTE NB XXX HACK BUG WARNING IMPORTANT COM SPDX-[A-Z-]++");
// A file's prefixes are not known here, so one counts if it is in capitals or has a known suffix.
const checkDirective = re`(?!${prose}:)(?:CHECK[\w-]*+|[A-Z][A-Z\d_-]++|[A-Za-z][\w-]*?${checkSuffix})`;
const litKeyword = oneOf("RUN DEFINE REDEFINE REQUIRES UNSUPPORTED XFAIL ALLOW_RETRIES");

const regexEscape = token("constant.character.escape", re`\\.`);
const regex = region("string.regexp", {
  begin: re`(\{\{)`,
  opens: ["punctuation.definition.string.begin"],
  end: re`\}\}`,
  closes: "punctuation.definition.string.end",
});
const checkVariable = "variable.other.filecheck";
const checkPatterns = [
  regex,
  token(checkVariable, re`[%@#!^]?\[\[(?:\$?[A-Za-z_]\w*+|@LINE(?:[-+]\d++)?|#[^\[\]\n]*+)\]\]`),
  region("string.regexp", {
    begin: re`([%@#!^]?\[\[\$?[A-Za-z_]\w*+:)`,
    opens: [checkVariable],
    end: re`\]\]`,
    closes: checkVariable,
    // Skipping classes keeps `[[X:[a-z]]]` from ending one bracket early.
    patterns: [regexEscape, { match: re`\[(?:\[:\w++:\]|[^\[\]\n]++)*+\]` }],
  }),
];
const litPatterns = [
  token("variable.other.substitution", re`%(?:\{[\w:/-]++\}|[/:]?[A-Za-z_]\w*+)`),
  token("constant.other.option", re`(?<=[ \t])--?[A-Za-z][\w-]*+`),
  token("keyword.operator.shell", re`\|\|?|&&|\d?>(?:&\d|>)?|\\$`),
];
const message = (patterns) =>
  region("string.other.message", {
    begin: re`(\{\{)`,
    opens: ["punctuation.definition.string.begin"],
    end: re`\}\}(?!\})`,
    closes: "punctuation.definition.string.end",
    patterns,
  });
const expectation = (suffix, patterns) =>
  comment(
    re`(expected-(?:error|warning|remark|note)${suffix})(?![\w-])[ \t]*+(@(?:[-+]\d++|above|below|unknown))?`,
    ["keyword.control.directive.expected", "constant.numeric.line"],
    [message(patterns)],
  );

const comments = [
  comment(
    re`((?:-----//|\*\*\*) IR Dump (?:Before|After)\b)`,
    ["markup.heading.dump"],
    [token("markup.heading.dump", ".+")],
  ),
  comment(re`(-{5})(?=[ \t]*+$)`, ["markup.heading.split"]),
  comment(re`(?:# )?(${litKeyword}:|END\.)`, ["keyword.control.directive.lit"], litPatterns),
  comment(re`(${checkDirective}\{LITERAL\}:)`, ["keyword.control.directive.filecheck"]),
  comment(re`(${checkDirective}:)`, ["keyword.control.directive.filecheck"], checkPatterns),
  expectation("-re", [regex]),
  expectation("", []),
  comment(""),
];

const escapes = [
  token("constant.character.escape", re`\\(?:["\\nt]|\h{2})`),
  token("invalid.illegal.escape", re`\\.`),
];

// The server marks ops as methods; the same colour here avoids a flash when it answers.
const operation = "entity.name.function.operation";
const value = "variable.other.value";
const attributeName = "entity.other.attribute-name";
const notAnOperation = re`(?!(?:${scalarType}|${containerType}|${constant}|${attributeKeyword}|${controlWord}|symbol)${end})`;

const operations = [
  token(operation, re`"[-\w$.]++"(?=[ \t]*+\([ \t]*+(?:[%)]|$))`),
  // The bounds in `affine.for %i = max #map(...)` only look like an op.
  groups(
    re`(%${suffixName})(?:(:)(\d++))?[ \t]*+(=)[ \t]*+${notAnOperation}(?!(?:min|max)[ \t]++(?:#|affine_map))(${bareName})`,
    value,
    "punctuation.separator",
    "constant.numeric.integer",
    "keyword.operator.assignment",
    operation,
  ),
  // A line may also start with a clause or an attribute of the op above it.
  groups(
    re`${lineStart}${notAnOperation}(?!${clause}${end})([A-Za-z_][\w$]*+)(?![.(\[]|[ \t]*+[=:,<>)\]}])`,
    operation,
  ),
  token(attributeName, re`${start}${bareName}(?=[ \t]*+=(?!=))`),
  // Unit attributes: `{gpu.kernel}`, but not the op in `{ gpu.terminator }`.
  token(attributeName, re`(?<=\{)${notAnOperation}${bareName}(?=[,}])`),
  token(attributeName, re`(?<=, )${dottedName}(?=[ \t]*+\})|${start}${dottedName}(?=,)`),
  token(operation, re`${start}${dottedName}|${start}module(?=[ \t]++(?:[{@]|attributes))`),
];

const names = [
  token(value, re`%${suffixName}(?:#\d++)?`),
  token("entity.name.function.symbol", re`@${bareName}`),
  region("entity.name.function.symbol", { begin: '@"', end: '"', patterns: escapes }),
  token("entity.name.label.block", re`\^${suffixName}`),
  token("punctuation.section.resources", re`\{-#|#-\}`),
  token("support.type.dialect", re`!(?:${dottedName}|${bareName}(?=<))`),
  token("entity.name.type.alias", re`!${suffixName}`),
  token("variable.other.constant.attribute", re`#(?:${dottedName}|${bareName}(?=<))`),
  token("variable.other.constant.alias", re`#${suffixName}`),
];

const dimension = ["constant.numeric.dimension", "keyword.operator.dimension"];
// One token for a huge literal, in place of two for each element.
const elements = re`[-+.,\h x\[\]()]{4096}[-+.,\h x\[\]()]*+`;
const numbers = [
  groups(
    re`${start}(dense)(<)(${elements})`,
    "storage.type.attribute",
    "punctuation.bracket",
    "constant.numeric.elements",
  ),
  groups(
    re`${start}(array)(<)(${scalarType})(:)(${elements})`,
    "storage.type.attribute",
    "punctuation.bracket",
    "support.type.builtin",
    "punctuation.separator",
    "constant.numeric.elements",
  ),
  // `tensor<0xf32>` is a shape; `dense<0xf32>` is a number.
  groups(re`(?<=<)(?<!dense<)(0)(x)(?=${scalarType}${end})`, ...dimension),
  token("constant.numeric.hex", re`${start}-?0x\h++(?!\w)`),
  groups(re`(${startOrAfterDimension}\d++|[?*]|\[\d++\])(x)`, ...dimension),
  token(dimension[0], re`\?`),
  token(dimension[1], re`(?<=[\d?\]] )x(?= )`),
  token("constant.numeric.float", re`${start}-?\d++\.\d*+(?:[eE][-+]?\d++)?`),
  token("constant.numeric.integer", re`${startOrAfterDimension}-?\d++`),
];

const word = (name, words) => token(name, re`${start}${words}${end}`);
const words = [
  token("support.type.builtin", re`${startOrAfterDimension}${scalarType}${end}`),
  token("support.type.builtin", re`${startOrAfterDimension}${containerType}(?=[ \t]*+<)`),
  word("storage.type.attribute", attributeKeyword),
  word("constant.language", constant),
  word("keyword.control", controlWord),
  word("storage.modifier", modifier),
  word("keyword.other.clause", clause),
  word("keyword.operator.word", wordOperator),
  word("variable.parameter.affine", re`[ds]\d++`),
  // Dialects drop the prefix of their own types: `tile<4xptr<f32>>`.
  token("support.type.dialect", re`${startOrAfterDimension}[A-Za-z_][\w$]{0,64}+(?=<(?!=))`),
  // Keys of resources and of `strided<[1], offset: 2>`.
  token(attributeName, re`${start}${bareName}(?=:)`),
];

const punctuation = [
  token("keyword.operator.arrow", "->"),
  // Without a space before it, `>` more likely closes a bracket.
  token("keyword.operator.comparison", re`==|<=|(?<= )>=`),
  token("keyword.operator.assignment", "="),
  token("keyword.operator.arithmetic", "[-+*]"),
  token("punctuation.separator", "[,:]"),
  token("punctuation.bracket", re`[(){}\[\]<>]`),
];

export default grammar("MLIR", "source.mlir", {
  comments,
  operations,
  strings: [string('"', escapes)],
  names,
  numbers,
  words,
  punctuation,
});
