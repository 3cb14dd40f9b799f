//! Writes Markdown of bounded length, in which the user's text can only ever be code.

use pulldown_cmark::{Event, Parser, Tag};

const MAX_CODE: usize = 1500;
const MAX_INLINE_CODE: usize = 200;
const MAX_MANUAL: usize = 5000;
const MAX_PAGE: usize = 9500;

#[derive(Default)]
pub struct Page(Vec<String>);

fn shortened(text: &str, limit: usize) -> String {
    let kept = &text[..text.floor_char_boundary(limit)];
    kept.to_owned() + if kept.len() < text.len() { "…" } else { "" }
}

/// More backticks than any run in `text`.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

pub fn code(text: &str) -> String {
    let text = shortened(text, MAX_INLINE_CODE).replace(['\n', '\r'], " ");
    let (fence, pad) = (fence(&text, 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// The catalogue's one-line texts are not Markdown: `vector<4xf32>` in one would vanish as an HTML tag.
pub fn plain(text: &str) -> String {
    let escape = |(number, part): (usize, &str)| {
        if number % 2 == 0 { part.replace('<', "\\<").replace('*', "\\*") } else { part.into() }
    };
    shortened(text, 2 * MAX_INLINE_CODE).split('`').enumerate().map(escape).collect::<Vec<_>>().join("`")
}

impl Page {
    /// `markdown` must hold the user's text only through [`code`].
    pub fn paragraph(&mut self, markdown: impl Into<String>) {
        self.0.extend(Some(markdown.into()).filter(|text| !text.is_empty()));
    }

    pub fn title(&mut self, name: &str, summary: &str) {
        let separator = if summary.is_empty() { "" } else { ": " };
        self.paragraph(format!("**{}**{separator}{}", code(name), plain(summary)));
    }

    pub fn block(&mut self, heading: &str, language: &str, text: &str) {
        if !text.is_empty() {
            let text = shortened(text, MAX_CODE);
            let (fence, heading) =
                (fence(&text, 3), if heading.is_empty() { String::new() } else { format!("**{heading}**\n") });
            self.paragraph(format!("{heading}{fence}{language}\n{text}\n{fence}"));
        }
    }

    pub fn list(&mut self, heading: &str, items: impl Iterator<Item = String>) {
        let lines: String = items.map(|item| format!("\n- {item}")).collect();
        if !lines.is_empty() {
            self.paragraph(format!("**{heading}**{lines}"));
        }
    }

    /// Text from MLIR's manual, cut at the end of a line.
    pub fn manual(&mut self, text: &str) {
        let room = MAX_MANUAL.min(MAX_PAGE.saturating_sub(self.length() + 100));
        if text.len() <= room {
            return self.paragraph(text);
        }
        let kept = text[..text.floor_char_boundary(room)].rsplit_once('\n').map_or("", |(kept, _)| kept);
        let is_in_block = kept.matches("```").count() % 2 == 1;
        self.paragraph(format!("{kept}\n{}\n…", if is_in_block { "```\n" } else { "" }));
    }

    fn length(&self) -> usize {
        self.0.iter().map(|paragraph| paragraph.len() + 2).sum()
    }

    pub fn finish(mut self) -> String {
        while self.length() > MAX_PAGE {
            self.0.pop();
        }
        inert(self.0.join("\n\n"))
    }
}

/// A project's `.td` files are the user's text too. Escapes their HTML, images and links to anything but the web.
pub fn inert(mut markdown: String) -> String {
    /// Escaping one thing can lay another bare.
    const MAX_PASSES: usize = 4;
    let is_safe = |url: &str| !url.contains(':') || url.starts_with("https://") || url.starts_with("http://");
    for _ in 0..MAX_PASSES {
        let active = Parser::new(&markdown).into_offset_iter().filter_map(|(event, range)| match event {
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => Some(range),
            Event::Start(Tag::Link { dest_url, .. }) if !is_safe(&dest_url) => Some(range),
            _ => None,
        });
        let mut starts: Vec<_> =
            active.filter_map(|range| Some(range.start + markdown[range].find(['<', '['])?)).collect();
        if starts.is_empty() {
            return markdown;
        }
        starts.sort_unstable();
        starts.dedup();
        starts.into_iter().rev().for_each(|at| markdown.insert(at, '\\'));
    }
    format!("{0}text\n{markdown}\n{0}", fence(&markdown, 3))
}
