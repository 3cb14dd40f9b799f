//! The editor's requests. In a fixture, `‸` is the cursor.

mod actions;
mod completion;
mod dumps;
mod navigation;
mod rename;
mod tokens;

use serde_json::{Value, json};

use crate::support::{Client, URI, files_in, lines_of, offset, position, requests};

/// Opens the text without its cursor, and returns that text and the cursor's position.
pub fn open(client: &mut Client, fixture: &str) -> (String, Value) {
    let text = fixture.replace('‸', "");
    client.open(URI, &text);
    let cursor = position(&text, fixture.find('‸').unwrap_or(0));
    (text, cursor)
}

pub fn whole(text: &str) -> Value {
    json!({"start": position(text, 0), "end": position(text, text.len())})
}

pub fn slice<'a>(text: &'a str, range: &Value) -> &'a str {
    let [start, end] = ["start", "end"].map(|end| offset(text, &lines_of(text), &range[end]).unwrap());
    &text[start..end]
}

/// One field of each of a list's objects, as text.
pub fn each(list: &Value, field: &str) -> Vec<String> {
    list.as_array().into_iter().flatten().map(|item| item[field].as_str().unwrap_or_default().into()).collect()
}

#[test]
fn no_request_fails_or_leaves_a_damaged_document() {
    let (mut client, mut random) = (Client::with_capabilities(requests::of_editor()), fastrand::Rng::with_seed(6));
    for (path, text) in files_in("tests/cases/editor").into_iter().chain(files_in("examples")) {
        let mut cut = || text.floor_char_boundary(random.usize(..=text.len()));
        let (first, second) = (cut(), cut());
        let holed = format!("{}{}", &text[..first.min(second)], &text[first.max(second)..]);
        for variant in [text[..first].to_owned(), holed.replace("  ", "é\t"), text.replace('\n', "\r\n")] {
            let (_, faults) = requests::sweep(&mut client, URI, &variant, 3, &mut random);
            assert_eq!(faults, [] as [String; 0], "{path}:\n{variant}");
        }
    }
    for text in ["", "\u{feff}", "\n", "}", "%", "\"", "// -----", "^bb0:", "module {", "#a ="] {
        assert_eq!(requests::sweep(&mut client, URI, text, 3, &mut random).1, [] as [String; 0], "{text:?}");
    }
}
