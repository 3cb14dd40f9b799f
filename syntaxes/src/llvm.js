import { grammar, oneOf, re, rulesFor } from "./rules.js";

const { token, groups, region, string } = rulesFor("llvm");

const start = re`(?<![-\w$.])`;
const end = re`(?![-\w$.])`;
const name = re`[-\w$.]++`;
const word = (scope, words) => token(scope, re`${start}${oneOf(words)}${end}`);

const escapes = [token("constant.character.escape", re`\\(?:\\|\h{2})`)];
const named = (scope, sigil) => [
  token(scope, sigil + name),
  region(scope, { begin: `${sigil}"`, end: '"', patterns: escapes }),
];

export default grammar("LLVM IR", "source.llvm", {
  comments: [
    region("comment.line.semicolon", { begin: "(;)", opens: ["punctuation.definition.comment"] }),
  ],
  labels: [
    groups(re`^[ \t]*+(${name}|"[^"\n]*+")(?=:)`, "entity.name.label"),
    groups(re`${start}(label)[ \t]++(%${name})`, "support.type", "entity.name.label"),
  ],
  strings: [
    // Escapes in binary data would be a token for each byte.
    token("string.quoted.double", re`${start}c"[^"\n]{4096}[^"\n]*+"?`),
    string(re`${start}c"|!?"`, escapes),
  ],
  names: [
    ...named("variable.other.value", "%"),
    ...named("entity.name.function.global", "@"),
    token("variable.other.constant.comdat", re`${start}\$${name}`),
    token("support.type.metadata", re`![A-Z]\w*+(?=\()`),
    token("variable.other.constant.metadata", re`!${name}`),
    token("keyword.other.instruction", re`#dbg_\w++`),
    token("variable.other.constant.attributes", re`#\d++`),
    token("entity.other.attribute-name", re`${start}[A-Za-z_]\w*+(?=:)`),
  ],
  numbers: [
    // One token for a huge array, in place of three for each element.
    token(
      "constant.numeric.elements",
      re`(?<=\[)(?:(?:i\d++|half|bfloat|float|double) [-+.\hxHR]++(?:, )?+){512,}+`,
    ),
    token("constant.numeric.hex", re`${start}[usf]?0x[KLMHR]?\h++`),
    token("constant.numeric.float", re`${start}[-+]?\d++\.\d*+(?:[eE][-+]?\d++)?`),
    token("constant.numeric.integer", re`${start}-?\d++`),
  ],
  words: [
    word(
      "support.type",
      re`i\d++ void ptr half bfloat float double fp128 x86_fp80 ppc_fp128 x86_amx label token
      metadata opaque`,
    ),
    word(
      "constant.language",
      re`true false null none undef poison zeroinitializer DW_\w++ DIFlag\w++ DISPFlag\w++`,
    ),
    word(
      "keyword.control",
      "ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable",
    ),
    word(
      "keyword.other.instruction",
      `fneg f?add f?sub f?mul [usf]div [usf]rem shl [la]shr and or xor extractelement insertelement
      shufflevector extractvalue insertvalue alloca load store fence cmpxchg atomicrmw getelementptr
      trunc [zs]ext fptrunc fpext fpto[us]i [us]itofp ptrtoint ptrtoaddr inttoptr bitcast
      addrspacecast [if]cmp phi select freeze call va_arg landingpad catchpad cleanuppad`,
    ),
    word(
      "storage.type",
      "define declare global constant alias ifunc type attributes comdat target source_filename module",
    ),
    word("keyword.other.comparison", "eq ne [uso][gl][te] [ou]eq one une ord uno"),
    word("keyword.operator.dimension", "x vscale"),
    // Every name has a sigil, so any other word is a flag, attribute, linkage or convention.
    token("storage.modifier", re`${start}[A-Za-z_]\w*+`),
  ],
  punctuation: [
    token("keyword.operator", re`[=*|!]|\.\.\.`),
    token("punctuation.separator", "[,:]"),
    token("punctuation.bracket", re`[(){}\[\]<>]`),
  ],
});
