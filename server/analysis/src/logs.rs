//! A pass dump is a tool's standard error, so it also has the tool's messages and reports. Those are not MLIR.

use std::sync::LazyLock;

use regex::Regex;

use crate::Contents;

static LOG_LINE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?m)^(?:[^\s/][^\n]*?:[0-9]+|/[^/][^\n]*?:[0-9]+|loc\([^\n]*\)): (?:error|warning|remark|note): |^(?:error|warning): |^===-|^Pass Manager with";
    Regex::new(pattern).expect("a valid pattern")
});

impl Contents {
    /// In a pass dump, where the IR of the chunk that has `item` gives way to other text, if it does. MLIR blames the
    /// token that ends there for what follows it.
    pub fn start_of_log(&self, item: usize) -> Option<usize> {
        let find = |item| {
            let text = self.tree(item).text();
            Some(self.start(item) + text[..LOG_LINE.find(text)?.start()].trim_end().len())
        };
        self.index().has_dumps.then(|| self.chunk_around(item).find_map(find))?
    }
}
