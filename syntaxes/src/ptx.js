import { grammar, oneOf, re, rulesFor } from "./rules.js";

const { token, groups, region, string } = rulesFor("ptx");

const start = re`(?<![\w$%.])`;
const end = re`(?![\w$])`;
const name = re`[A-Za-z_$][\w$]*+`;
const qualifier = re`(?:::\w++)*+`;

const type = re`(?:[busf]\d++(?:x\d)?|bf16(?:x2)?|tf32|u?e\dm\d(?:x\d)?|pred|texref|samplerref|surfref)`;
const stateSpace = oneOf("reg sreg const global local param shared tex");
const directive = oneOf(`version target address_size entry func alias visible extern weak common
  align file loc section pragma maxnreg maxntid reqntid minnctapersm maxnctapersm noreturn
  explicitcluster reqnctapercluster maxclusterrank blocksareclusters callprototype calltargets
  branchtargets attribute`);
const specialRegister = oneOf(re`n?tid n?ctaid laneid n?warpid n?smid gridid n?clusterid
  cluster_n?ctaid cluster_n?ctarank is_explicit_cluster lanemask_(?:eq|le|lt|ge|gt)
  clock(?:64|_hi)? pm\d(?:_64)? envreg\d++ globaltimer(?:_lo|_hi)? (?:total|aggr|dynamic)_smem_size
  reserved_smem_offset_\w++ current_graph_exec`);
const control = oneOf("bra brx call ret exit trap");

export default grammar("PTX", "source.ptx", {
  comments: [
    region("comment.line.double-slash", { begin: "(//)", opens: ["punctuation.definition.comment"] }),
    // The one construct that really spans lines.
    { name: "comment.block.ptx", begin: re`/\*`, end: re`\*/` },
  ],
  strings: [string('"', [token("constant.character.escape", re`\\.`)])],
  statements: [
    groups(re`^[ \t]*+(#[ \t]*+[a-z]++)`, "keyword.control.directive"),
    groups(re`(\.(?:entry|func))[ \t]++(${name})`, "keyword.other.directive", "entity.name.function"),
    token("entity.name.label", re`${start}(?:${name}(?=[ \t]*+:(?!:))|\$L[\w$]++)`),
    groups(
      re`${start}(bra)(\.uni)?[ \t]++(${name})`,
      "keyword.control",
      "storage.modifier",
      "entity.name.label",
    ),
    groups(re`(@!?)(%?${name})`, "keyword.control.predicate", "variable.other.register"),
    token("keyword.control", re`${start}${control}${end}`),
    // Instructions are known by their form, so a new PTX version needs no new list.
    token("keyword.other.instruction", re`${start}[a-z][a-z\d_]*+(?=\.(?![xyzw]${end})\w)`),
    token("entity.name.function", re`${start}${name}(?=\()`),
  ],
  suffixes: [
    token("support.type", re`\.${type}${end}`),
    token("storage.modifier.space", re`\.${stateSpace}${end}${qualifier}`),
    token("keyword.other.directive", re`${start}\.${directive}${end}`),
    token("storage.modifier", re`\.\w++${qualifier}`),
  ],
  operands: [
    token("variable.language.register", re`%${specialRegister}${end}(?:\.[xyzw]${end})?`),
    token("variable.other.register", re`%[\w$]++`),
    token("constant.language", re`${start}(?:(?:sm|compute)_\d++[af]?|WARP_SZ)${end}`),
    // One token for a huge initializer, in place of two for each element.
    token("constant.numeric.elements", re`(?<=\{)[-\d, ]{4096}[-\d, ]*+`),
    token("constant.numeric.float", re`${start}-?(?:0[fF]\h{8}|0[dD]\h{16}|\d++\.\d*+(?:[eE][-+]?\d++)?)`),
    token("constant.numeric.integer", re`${start}-?(?:0[xX]\h++|0[bB][01]++|\d++)U?`),
    token("variable.other", re`${start}${name}`),
  ],
  punctuation: [
    token("keyword.operator", "[-+*/=!~&|^]"),
    token("punctuation.terminator", ";"),
    token("punctuation.separator", "[,:]"),
    token("punctuation.bracket", re`[(){}\[\]<>]`),
  ],
});
