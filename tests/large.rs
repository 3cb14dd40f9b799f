//! Functions that get a window's verdict first, and constants that MLIR is spared.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::random_edits::random_edit;
use crate::support::documents::{SHAPES, document};
use crate::support::{Client, URI, check, in_llvm, mlir_opt, position, tool};

/// Each function is just large enough for windows.
const SIZE: f64 = 0.11;
const SWAPS: &[(&str, &str)] = &[
    ("mulf", "muli"),
    (", %w :", ", %n :"),
    (", %w :", ", %nowhere :"),
    ("%m", "%renamed"),
    ("%k", "%i"),
    (" : index", " : i32"),
    ("@scale(", "@missing("),
    (" : !t", " : !nothing"),
    ("%w: !t", "%w: i8"),
    ("-> !t {", "-> i8 {"),
    ("^b", "^other"),
    ("loc(#loc", "loc(#gone"),
    ("  %k", "  return\n  %k"),
    ("  %k", "  scf.if %c {\n  %k"),
];

fn edit(random: &mut fastrand::Rng, text: &mut String, original: &str) -> Value {
    let (old, new) = SWAPS[random.usize(..SWAPS.len())];
    let places: Vec<_> = text.match_indices(old).map(|(at, _)| at).collect();
    let Some(at) = random.choice(places).filter(|_| random.bool()) else { return random_edit(random, text, original) };
    let change = json!({"range": {"start": position(text, at), "end": position(text, at + old.len())}, "text": new});
    text.replace_range(at..at + old.len(), new);
    change
}

/// Lines count from 0.
fn errors_among(found: &[Value]) -> Vec<(u64, String)> {
    let errors = found.iter().filter(|found| found["severity"] == "error");
    errors.map(|found| (found["line"].as_u64().unwrap() - 1, found["message"].to_string())).collect()
}

/// The errors of each publication of the current version, up to the first that has the `last` ones.
fn publications_until(client: &mut Client, last: &[(u64, String)]) -> Vec<Vec<(u64, String)>> {
    let mut all = Vec::<Vec<_>>::new();
    while all.last().is_none_or(|errors| errors != last) {
        let published = client.next("textDocument/publishDiagnostics");
        let errors = published["diagnostics"].as_array().unwrap().iter().filter(|found| found["severity"] == 1);
        let errors = errors.map(|own| (own["range"]["start"]["line"].as_u64().unwrap(), own["message"].to_string()));
        all.extend((published["version"] == client.version(URI)).then(|| errors.collect()));
    }
    all
}

/// `MLIR_ANALYZER_TEST_SEEDS` asks for more.
#[test]
fn no_quick_error_is_withdrawn_and_the_last_are_a_fresh_opens() {
    let has_mlir_opt = tool(&[in_llvm("bin/mlir-opt")]).is_some();
    let seeds = std::env::var("MLIR_ANALYZER_TEST_SEEDS").map_or(15, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let shape = SHAPES[1 + seed % (SHAPES.len() - 1)];
        let original = document(shape, if shape == "weights" { 0.03 } else { SIZE });
        let (mut text, mut random) = (original.clone(), fastrand::Rng::with_seed(seed as u64));
        let mut client = Client::opening(&text);
        let mut before = Vec::new();
        assert!(publications_until(&mut client, &[]).concat().is_empty());
        for _ in 0..3 {
            let change = edit(&mut random, &mut text, &original);
            println!("{:.300}", change.to_string());
            client.change(json!([change]));
            let found = check(&text);
            let last = errors_among(&found);
            println!("seed {seed}, {shape}: {:?}", &last[..last.len().min(3)]);
            let earlier: HashSet<_> = before.iter().map(|(_, message)| message).collect();
            for error in publications_until(&mut client, &last).concat() {
                assert!(last.contains(&error) || earlier.contains(&error.1), "{error:?} was withdrawn");
            }
            if has_mlir_opt && found.iter().all(|own| own["code"] != "unknown-dialect") && !text.contains("// -----") {
                assert_eq!(last.is_empty(), mlir_opt(&text, &[]).is_some());
            }
            before = last;
        }
    }
}

#[test]
fn weights_are_judged_as_mlir_judges_them() {
    const DIGITS: usize = 2 * 4 * 8192;
    let zeros = |count: usize| "0".repeat(count);
    for (digits, type_text, is_valid) in [
        (zeros(DIGITS), "<8192xf32>", true),
        ("aF".repeat(DIGITS / 2), "<4x8192xi8>", true),
        (zeros(DIGITS), "<8192xi32>", true),
        (zeros(DIGITS + 8), "<8192xf32>", false),
        (zeros(DIGITS - 1), "<8192xf32>", false),
        (zeros(DIGITS), "<8192xf16>", false),
        (zeros(DIGITS), "<?xf32>", false),
        (zeros(DIGITS - 1) + "g", "<8192xf32>", false),
        (zeros(DIGITS - 2) + "é", "<8192xf32>", false),
    ] {
        for text in [
            format!("%0 = arith.constant dense<\"0x{digits}\"> : tensor{type_text}"),
            format!("memref.global @g : memref{type_text} = dense<\"0x{digits}\">"),
        ] {
            assert_eq!(check(&text).is_empty(), is_valid, "{type_text}, {} digits", digits.len());
        }
    }
}
