// Building blocks of the grammars. Three habits keep them linear and self-healing:
// - Every region ends at the end of its line, so nothing unclosed spoils the next one.
// - A pattern that can fail after a long scan starts at a word's edge and is possessive.
// - Captures hold no patterns: the engine copies the line for each one that does.

/** Writes a regular expression without doubled backslashes. */
export const re = String.raw;

/** Matches any of the words, which are separated by white space. */
export const oneOf = (words) => `(?:${words.trim().split(/\s+/).join("|")})`;

/** Returns rule constructors that end each scope in `.language`. */
export function rulesFor(language) {
  const scope = (name) => `${name}.${language}`;
  const captures = (names) =>
    Object.fromEntries(names.map((name, index) => [index + 1, { name: scope(name) }]));

  const token = (name, match) => ({ name: scope(name), match });

  /** Names the pattern's groups in order. */
  const groups = (match, ...names) => ({ match, captures: captures(names) });

  /** Runs from `begin` to `end` or to the end of the line; `opens` names the groups of `begin`. */
  const region = (name, { begin, opens = [], end, closes, patterns = [] }) => ({
    name: scope(name),
    begin,
    ...(opens.length > 0 && { beginCaptures: captures(opens) }),
    end: end ? `(${end})|$` : "$",
    ...(closes && { endCaptures: captures([closes]) }),
    ...(patterns.length > 0 && { patterns }),
  });

  const string = (begin, patterns) =>
    region("string.quoted.double", {
      begin: `(${begin})`,
      opens: ["punctuation.definition.string.begin"],
      end: '"',
      closes: "punctuation.definition.string.end",
      patterns,
    });

  return { token, groups, region, string };
}

/** Makes a grammar that tries its named groups of rules in order. */
export function grammar(name, scopeName, sections) {
  return {
    name,
    scopeName,
    patterns: Object.keys(sections).map((key) => ({ include: `#${key}` })),
    repository: Object.fromEntries(
      Object.entries(sections).map(([key, patterns]) => [key, { patterns }]),
    ),
  };
}
