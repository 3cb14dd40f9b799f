//! Between byte offsets and the protocol's positions, and between our structs and its.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use analysis::{Contents, Severity, SourceLocation, Target};
use syntax::TextRange;
use tower_lsp_server::gen_lsp_types::*;
use tower_lsp_server::jsonrpc::{Error, ErrorCode};
use url::Url;

use super::preferences::Preferences;

pub fn file_path(uri: &Uri) -> Option<PathBuf> {
    Url::parse(&uri.0).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub fn file_uri(path: &Path) -> Option<Uri> {
    Some(Uri(Url::from_file_path(path).ok()?.into()))
}

/// A request's own copy of a document, since the user may go on typing.
#[derive(Clone)]
pub struct Snapshot {
    pub uri: Uri,
    pub contents: Arc<Contents>,
    pub version: i32,
    pub default_chip: Option<nvidia::Chip>,
    /// Whether its settings name a tool, which then runs its previews.
    pub has_tool: bool,
    pub preferences: Preferences,
}

impl Snapshot {
    pub fn view(&self) -> View<'_> {
        View { uri: &self.uri, document: &self.contents, preferences: self.preferences }
    }
}

/// A document as one client sees it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub uri: &'a Uri,
    pub document: &'a Contents,
    pub preferences: Preferences,
}

impl View<'_> {
    /// A position past the end of its line or of the text means that end, and one inside a character means its start.
    pub fn offset(self, position: Position) -> usize {
        let rope = self.document.rope();
        let Some(line) = rope.get_line(position.line as usize) else { return rope.len_bytes() };
        let line_break =
            line.chars_at(line.len_chars()).reversed().take_while(|letter| matches!(letter, '\n' | '\r')).count();
        let (line, column) = (line.slice(..line.len_chars() - line_break), position.character as usize);
        let chars = if self.preferences.counts_bytes {
            line.byte_to_char(column.min(line.len_bytes()))
        } else {
            line.utf16_cu_to_char(column.min(line.len_utf16_cu()))
        };
        rope.line_to_byte(position.line as usize) + line.char_to_byte(chars)
    }

    pub fn text_range(self, range: Range) -> TextRange {
        TextRange::empty(self.offset(range.start)).cover(TextRange::empty(self.offset(range.end)))
    }

    pub fn position(self, offset: usize) -> Position {
        let rope = self.document.rope();
        let line = rope.byte_to_line(offset);
        let units = |offset| {
            if self.preferences.counts_bytes || rope.len_chars() == rope.len_bytes() {
                offset
            } else {
                rope.char_to_utf16_cu(rope.byte_to_char(offset))
            }
        };
        Position { line: line as u32, character: (units(offset) - units(rope.line_to_byte(line))) as u32 }
    }

    pub fn range(self, range: TextRange) -> Range {
        Range { start: self.position(range.start), end: self.position(range.end) }
    }

    pub fn edits(self, edits: Vec<(TextRange, String)>) -> Vec<TextEdit> {
        edits.into_iter().map(|(range, new_text)| TextEdit { range: self.range(range), new_text }).collect()
    }

    pub fn workspace_edit(self, edits: Vec<(TextRange, String)>) -> WorkspaceEdit {
        WorkspaceEdit { changes: Some([(self.uri.clone(), self.edits(edits))].into()), ..Default::default() }
    }

    pub fn location(self, range: TextRange) -> Location {
        Location { uri: self.uri.clone(), range: self.range(range) }
    }

    /// A relative path is looked for beside the document and in the folders above it.
    pub fn source_file(self, path: &str) -> Option<Uri> {
        if Path::new(path).is_absolute() {
            return file_uri(Path::new(path));
        }
        file_uri(&file_path(self.uri)?.ancestors().skip(1).map(|folder| folder.join(path)).find(|path| path.is_file())?)
    }

    pub fn source_location(self, location: &SourceLocation) -> Option<Location> {
        let start = Position { line: location.line.saturating_sub(1), character: location.column.saturating_sub(1) };
        Some(Location { uri: self.source_file(&location.path)?, range: Range { start, end: start } })
    }

    pub fn diagnostic(self, diagnostic: analysis::Diagnostic) -> Diagnostic {
        let related = diagnostic.related.into_iter().map(|related| {
            let location = match &related.target {
                Target::Here(range) => self.location(*range),
                Target::Elsewhere(location) => {
                    self.source_location(location).unwrap_or_else(|| self.location(diagnostic.range))
                }
            };
            DiagnosticRelatedInformation { location, message: related.message }
        });
        Diagnostic {
            related_information: Some(related.collect::<Vec<_>>()).filter(|related| !related.is_empty()),
            ..diagnostic_at(self.range(diagnostic.range), diagnostic.severity, diagnostic.code, diagnostic.message)
        }
    }
}

/// VS Code makes a link of `[text](command:...)` in a notification, and ours can quote a project's files.
pub fn without_links(message: &str) -> String {
    message.replace("](", "] (")
}

/// LSP's `RequestFailed`.
pub fn failed(message: impl ToString) -> Error {
    Error { code: ErrorCode::ServerError(-32803), message: without_links(&message.to_string()).into(), data: None }
}

pub fn diagnostic_at(range: Range, severity: Severity, code: analysis::Code, message: String) -> Diagnostic {
    let severity = match severity {
        Severity::Error => DiagnosticSeverity::Error,
        Severity::Warning => DiagnosticSeverity::Warning,
        Severity::Hint => DiagnosticSeverity::Hint,
    };
    let page = rules::Rule::named(code.as_str()).and_then(crate::explain::page_file);
    let link = page.and_then(|page| file_uri(page)).map(|href| CodeDescription { href });
    let (code, source) = (Some(Code::String(code.as_str().into())), Some("mlir-analyzer".into()));
    Diagnostic::new(range, Some(severity), code, link, source, message.into(), None, None, None)
}
