//! `cargo bench --bench soak [-- STEPS]`: memory over 100,000 edits, opens and closes, each with new text.

#[allow(dead_code, unused_imports)]
mod support;

use serde_json::json;
use support::documents::document;
use support::{Client, position};

const REPORTS: usize = 20;
/// The shape and size of each document, and how many of a hundred steps it gets.
const DOCUMENTS: [(&str, f64, usize); 4] =
    [("kernels", 0.003, 60), ("kernels", 0.05, 30), ("blocks", 0.1, 8), ("weights", 0.03, 2)];

fn main() {
    let steps = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100_000);
    let (mut client, mut random) = (Client::start(), fastrand::Rng::with_seed(1));
    let texts = DOCUMENTS.map(|(shape, size, _)| document(shape, size));
    let sites = texts
        .each_ref()
        .map(|text| text.match_indices("  %k").step_by(8).map(|(at, _)| position(text, at)).collect::<Vec<_>>());
    let choices: Vec<_> = DOCUMENTS.iter().zip(0..).flat_map(|(own, number)| vec![number; own.2]).collect();
    // Each document's URI and the place of the line that it was last given, while it is open.
    let mut open = [const { None }; DOCUMENTS.len()];
    println!("{:>8}{:>10}{:>10}", "steps", "server", "workers");
    for step in 1..=steps {
        let number: usize = choices[random.usize(..choices.len())];
        match open[number].take() {
            None => {
                let uri = format!("file:///soak/{step}.mlir");
                client.open(&uri, &texts[number]);
                client.diagnostics_of(&uri, 0);
                open[number] = Some((uri, None::<serde_json::Value>));
            }
            Some((uri, _)) if random.u8(..50) == 0 => {
                client.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
            }
            Some((uri, last)) => {
                let (site, is_faulty) = (random.choice(&sites[number]).unwrap().clone(), random.bool());
                let (element, attribute) =
                    (if is_faulty { "si" } else { "i" }, format!("{{note{step} = vector<{step}xi8>}}"));
                let line = format!("  %new{step} = arith.constant {attribute} {step} : {element}32\n");
                let removal = last.map(|start| {
                    let end = json!({"line": start["line"].as_u64().unwrap() + 1, "character": 0});
                    json!({"range": {"start": start, "end": end}, "text": ""})
                });
                let insertion = json!({"range": {"start": site, "end": site}, "text": line});
                client.change_in(&uri, removal.into_iter().chain([insertion]).collect());
                let inside = json!({"line": site["line"], "character": line.find("arith").unwrap() + 1});
                client.request("textDocument/hover", json!({"textDocument": {"uri": uri}, "position": inside}));
                if is_faulty {
                    client.diagnostics_of(&uri, 1);
                }
                open[number] = Some((uri, Some(site)));
            }
        }
        if step % (steps / REPORTS) == 0 {
            client.wait_until_idle();
            let all = client.megabytes_of_each();
            let (server, workers) = all.split_last().unwrap();
            println!("{step:>8}{server:>10.1}{:>10.1}", workers.iter().sum::<f64>());
        }
    }
}
