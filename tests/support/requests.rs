//! Every request of the editor, for the checks and benchmarks that make them all.

use serde_json::{Value, json};

use super::{Client, lines_of, offset, position};

const INTERNAL_ERROR: i64 = -32603;

pub fn of_editor() -> Value {
    json!({"textDocument": {
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        "completion": {"completionItem": {"snippetSupport": true, "insertReplaceSupport": true}},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}},
    }})
}

/// Those about `position`, or about the lines from there to `end`.
pub fn at_cursor(uri: &str, position: &Value, end: &Value) -> Vec<(&'static str, Value)> {
    let options = json!({"tabSize": 2, "insertSpaces": true});
    let (range, point) = (json!({"start": position, "end": end}), json!({"start": position, "end": position}));
    let item = json!({"name": "", "kind": 12, "uri": uri, "range": point, "selectionRange": point});
    let mut all = vec![
        ("textDocument/hover", json!({})),
        ("textDocument/definition", json!({})),
        ("textDocument/references", json!({"context": {"includeDeclaration": true}})),
        ("textDocument/documentHighlight", json!({})),
        ("textDocument/completion", json!({})),
        ("textDocument/signatureHelp", json!({})),
        ("textDocument/prepareRename", json!({})),
        ("textDocument/rename", json!({"newName": "fresh_name"})),
        ("textDocument/prepareCallHierarchy", json!({})),
        ("callHierarchy/incomingCalls", json!({"item": item})),
        ("callHierarchy/outgoingCalls", json!({"item": item})),
        ("textDocument/selectionRange", json!({"positions": [position]})),
        ("textDocument/codeAction", json!({"range": point, "context": {"diagnostics": []}})),
        ("textDocument/onTypeFormatting", json!({"ch": "\n", "options": options})),
        ("textDocument/rangeFormatting", json!({"range": range, "options": options})),
        ("textDocument/inlayHint", json!({"range": range})),
        ("textDocument/semanticTokens/range", json!({"range": range})),
    ];
    for (_, params) in &mut all {
        (params["textDocument"], params["position"]) = (json!({"uri": uri}), position.clone());
    }
    all
}

pub fn on_whole_file(uri: &str) -> Vec<(&'static str, Value)> {
    let document = json!({"textDocument": {"uri": uri}, "options": {"tabSize": 2, "insertSpaces": true}, "query": "a"});
    let methods = [
        "textDocument/documentSymbol",
        "textDocument/foldingRange",
        "textDocument/documentLink",
        "textDocument/codeLens",
        "textDocument/formatting",
        "textDocument/semanticTokens/full",
        "workspace/symbol",
    ];
    methods.map(|method| (method, document.clone())).into()
}

/// Each token's start and end, its type's number, and its modifiers.
pub fn decode_tokens(data: &Value) -> Vec<(Value, u64, u64)> {
    let numbers: Vec<_> = data.as_array().unwrap().iter().map(|number| number.as_u64().unwrap()).collect();
    let (mut line, mut column) = (0, 0);
    let decode = |token: &[u64]| {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        (
            json!({"start": {"line": line, "character": column}, "end": {"line": line, "character": column + token[2]}}),
            token[3],
            token[4],
        )
    };
    numbers.chunks(5).map(decode).collect()
}

fn collect_ranges(reply: &Value, uri: &str, found: &mut Vec<Value>) {
    match reply {
        Value::Array(items) => items.iter().for_each(|item| collect_ranges(item, uri, found)),
        Value::Object(fields) if fields.get("uri").is_some_and(|own| own != uri) => {}
        Value::Object(fields) if fields.contains_key("start") => found.push(reply.clone()),
        Value::Object(fields) if fields.contains_key("character") => found.push(json!({"start": reply, "end": reply})),
        Value::Object(fields) if fields.contains_key("startLine") => {
            found.push(json!({"start": {"line": reply["startLine"], "character": 0}, "end": {"line": reply["endLine"], "character": 0}}));
        }
        Value::Object(_) if reply["data"].is_array() => {
            found.extend(decode_tokens(&reply["data"]).into_iter().map(|token| token.0))
        }
        Value::Object(fields) => fields.values().for_each(|field| collect_ranges(field, uri, found)),
        _ => {}
    }
}

/// Makes every request, those at the cursor at `count` places and at the end. Returns how many, and what was wrong.
pub fn sweep(
    client: &mut Client,
    uri: &str,
    text: &str,
    count: usize,
    random: &mut fastrand::Rng,
) -> (usize, Vec<String>) {
    client.open(uri, text);
    let (lines, mut requests, mut faults) = (lines_of(text), on_whole_file(uri), Vec::new());
    for at in std::iter::repeat_with(|| random.usize(..=text.len())).take(count).chain([text.len()]) {
        let [start, end] =
            [at, at + 500].map(|at| position(text, text[..text.floor_char_boundary(at)].trim_end_matches('\r').len()));
        requests.extend(at_cursor(uri, &start, &end));
    }
    for (method, params) in &requests {
        let id = client.ask(method, params.clone());
        let (reply, mut ranges) = (client.reply(id), Vec::new());
        collect_ranges(&reply["result"], uri, &mut ranges);
        let is_inside = |range: &&Value| {
            let [start, end] = ["start", "end"].map(|end| offset(text, &lines, &range[end]));
            start.is_some() && start <= end
        };
        let fault = ranges
            .iter()
            .find(|range| !is_inside(range))
            .or((reply["error"]["code"] == INTERNAL_ERROR).then(|| &reply["error"]));
        faults.extend(fault.map(|fault| format!("{method} at {}: {fault}", params["position"])));
    }
    client.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
    (requests.len(), faults)
}
