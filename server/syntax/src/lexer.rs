//! MLIR's tokens. No token spans a line break, so lexing may start at any line.

use std::borrow::Cow;

use crate::TextRange;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword, a built-in type or an op name.
    Word,
    Number,
    String,
    /// `%name`
    Value,
    /// `^name`
    Block,
    /// `@name` or `@"name"`
    Symbol,
    /// `#name`: an attribute, an alias or a result number.
    Hash,
    /// `!name`: a type or an alias.
    Bang,
    LeftParen,
    RightParen,
    LeftBracket,
    RightBracket,
    LeftBrace,
    RightBrace,
    Less,
    Greater,
    Comma,
    Colon,
    Equal,
    Arrow,
    /// `{-#`
    ResourcesOpen,
    /// `#-}`
    ResourcesClose,
    Other,
    End,
}

/// Whitespace and comments are the gaps between tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    indent: u16,
    start: u32,
    end: u32,
}

const MID_LINE: u16 = u16::MAX;
const TAB_WIDTH: u16 = 4;
/// How many bytes after a token can decide where it ends.
pub(crate) const LEXER_LOOKAHEAD: usize = "e+0".len();

impl Token {
    pub fn range(self) -> TextRange {
        TextRange::new(self.start as usize, self.end as usize)
    }

    /// The token's column, if it is the first on its line.
    pub fn indent(self) -> Option<u16> {
        (self.indent != MID_LINE).then_some(self.indent)
    }

    pub fn starts_line(self) -> bool {
        self.indent != MID_LINE
    }

    /// The offsets wrap around, so that they can go down too.
    pub(crate) fn shifted(self, by: u32) -> Self {
        Self { start: self.start.wrapping_add(by), end: self.end.wrapping_add(by), ..self }
    }

    /// How the token changes the number of open braces.
    pub(crate) fn brace_balance(self) -> i32 {
        match self.kind {
            TokenKind::LeftBrace | TokenKind::ResourcesOpen => 1,
            TokenKind::RightBrace | TokenKind::ResourcesClose => -1,
            _ => 0,
        }
    }
}

pub fn tokenize(text: &str) -> impl Iterator<Item = Token> {
    let mut lexer = Lexer::new(text, true);
    std::iter::repeat_with(move || lexer.next_token()).take_while(|token| token.kind != TokenKind::End)
}

pub(crate) struct Lexer<'a> {
    bytes: &'a [u8],
    position: usize,
    indent: u16,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(text: &'a str, at_line_start: bool) -> Self {
        Self { bytes: text.as_bytes(), position: 0, indent: if at_line_start { 0 } else { MID_LINE } }
    }

    /// One past the last byte that can have decided a token so far.
    pub(crate) fn read_to(&self) -> usize {
        self.position + LEXER_LOOKAHEAD
    }

    pub(crate) fn next_token(&mut self) -> Token {
        self.skip_trivia();
        let start = self.position;
        let kind = self.scan();
        let indent = std::mem::replace(&mut self.indent, MID_LINE);
        Token { kind, indent, start: start as u32, end: self.position as u32 }
    }

    fn byte(&self, ahead: usize) -> u8 {
        self.bytes.get(self.position + ahead).copied().unwrap_or(0)
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.position += self.bytes[self.position..].iter().take_while(|&&byte| wanted(byte)).count();
    }

    fn skip(&mut self, count: usize, kind: TokenKind) -> TokenKind {
        self.position += count;
        kind
    }

    fn skip_trivia(&mut self) {
        while let Some(&byte) = self.bytes.get(self.position) {
            match byte {
                b'\n' | b'\r' => self.indent = 0,
                b' ' | b'\t' | 0 if self.indent >= MID_LINE - 2 * TAB_WIDTH => {}
                b' ' | 0 => self.indent += 1,
                b'\t' => self.indent += TAB_WIDTH,
                b'/' if self.byte(1) == b'/' => {
                    self.position = line_end(self.bytes, self.position);
                    continue;
                }
                _ => return,
            }
            self.position += 1;
        }
    }

    fn scan(&mut self) -> TokenKind {
        use TokenKind::*;
        let Some(&first) = self.bytes.get(self.position) else { return End };
        self.position += 1;
        match first {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                self.skip_while(is_word_byte);
                Word
            }
            b'%' => self.suffix(Value),
            b':' => Colon,
            b',' => Comma,
            b'=' => Equal,
            b'(' => LeftParen,
            b')' => RightParen,
            b'[' => LeftBracket,
            b']' => RightBracket,
            b'<' => Less,
            b'>' => Greater,
            b'{' if self.byte(0) == b'-' && self.byte(1) == b'#' => self.skip(2, ResourcesOpen),
            b'#' if self.byte(0) == b'-' && self.byte(1) == b'}' => self.skip(2, ResourcesClose),
            b'{' => LeftBrace,
            b'}' => RightBrace,
            b'-' if self.byte(0) == b'>' => self.skip(1, Arrow),
            b'^' => self.suffix(Block),
            b'#' => self.suffix(Hash),
            b'!' => self.suffix(Bang),
            b'"' => {
                self.position = string_end(self.bytes, self.position);
                String
            }
            b'@' if self.byte(0) == b'"' => {
                self.position = string_end(self.bytes, self.position + 1);
                Symbol
            }
            b'@' => {
                self.skip_while(is_word_byte);
                Symbol
            }
            b'0'..=b'9' => self.number(first),
            _ => {
                self.skip_while(|byte| byte & 0xC0 == 0x80);
                Other
            }
        }
    }

    fn suffix(&mut self, kind: TokenKind) -> TokenKind {
        if self.byte(0).is_ascii_digit() {
            self.skip_while(|byte| byte.is_ascii_digit());
        } else {
            self.skip_while(|byte| is_word_byte(byte) || byte == b'-');
        }
        kind
    }

    fn number(&mut self, first: u8) -> TokenKind {
        if first == b'0' && self.byte(0) == b'x' && self.byte(1).is_ascii_hexdigit() {
            self.position += 1;
            self.skip_while(|byte| byte.is_ascii_hexdigit());
            return TokenKind::Number;
        }
        self.skip_while(|byte| byte.is_ascii_digit());
        if self.byte(0) == b'.' {
            self.position += 1;
            self.skip_while(|byte| byte.is_ascii_digit());
            let sign = usize::from(matches!(self.byte(1), b'+' | b'-'));
            if matches!(self.byte(0), b'e' | b'E') && self.byte(1 + sign).is_ascii_digit() {
                self.position += 1 + sign;
                self.skip_while(|byte| byte.is_ascii_digit());
            }
        }
        TokenKind::Number
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')
}

pub(crate) fn line_end(bytes: &[u8], from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |found| from + found)
}

/// The end of the string whose contents start at `from`. An unclosed string ends with its line.
pub(crate) fn string_end(bytes: &[u8], from: usize) -> usize {
    for found in memchr::memchr3_iter(b'"', b'\n', b'\r', &bytes[from..]) {
        let at = from + found;
        if bytes[at] != b'"' {
            return at;
        }
        if bytes[from..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0 {
            return at + 1;
        }
    }
    bytes.len()
}

/// Whether a token that starts with a quote lacks the one that ends it.
pub fn is_unclosed_string(token: &str) -> bool {
    let backslashes = |text: &str| text.bytes().rev().take_while(|&byte| byte == b'\\').count();
    token[1..].strip_suffix('"').is_none_or(|inside| backslashes(inside) % 2 == 1)
}

/// What a string, symbol or word stands for: no `@`, no quotes, and escapes decoded.
pub fn unquote(token: &str) -> Cow<'_, str> {
    let token = token.strip_prefix('@').unwrap_or(token);
    let Some(inner) = token.strip_prefix('"') else { return token.into() };
    let inner = inner.strip_suffix('"').unwrap_or(inner);
    if !inner.contains('\\') {
        return inner.into();
    }
    let mut decoded = Vec::new();
    let mut rest = inner.as_bytes();
    while let [first, tail @ ..] = rest {
        let digit = |byte: &u8| char::from(*byte).to_digit(16);
        let (byte, length) = match (first, tail) {
            (b'\\', [high, low, ..]) if let (Some(high), Some(low)) = (digit(high), digit(low)) => {
                ((high * 16 + low) as u8, 3)
            }
            (b'\\', [b'n', ..]) => (b'\n', 2),
            (b'\\', [b't', ..]) => (b'\t', 2),
            (b'\\', [escaped, ..]) => (*escaped, 2),
            _ => (*first, 1),
        };
        decoded.push(byte);
        rest = &rest[length..];
    }
    String::from_utf8_lossy(&decoded).into_owned().into()
}

/// How a reference to the symbol `name` is written.
pub fn quote_symbol(name: &str) -> String {
    if name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') && name.bytes().all(is_word_byte) {
        return format!("@{name}");
    }
    let escaped = name.chars().map(|letter| match letter {
        '"' | '\\' | '\0'..' ' => format!("\\{:02X}", u32::from(letter)),
        _ => letter.to_string(),
    });
    format!("@\"{}\"", escaped.collect::<String>())
}
