//! From IRDL files.

use super::{Project, ask, assert_wanted, target_of};
use crate::support::position_of;

const FILE: &str = "cmath.irdl.mlir";
const SETTINGS: &str = "[dialects]\nirdl = \"cmath.irdl.mlir\"\n";
const VALID: &str = r#"func.func @f(%z: !cmath.complex<f32>) -> f32 {
  %0 = "cmath.norm"(%z) : (!cmath.complex<f32>) -> f32
  return %0 : f32
}"#;

#[test]
fn ops_and_types_are_verified() {
    let text = r#"acme.func @f(%z: !cmath.complex<f32>) {
  %0 = "cmath.norm"(%z) : (!cmath.complex<f32>) -> f64 // WANT: expected 'f32' but got 'f64'
  %1 = "cmath.nrom"(%z) : (!cmath.complex<f32>) -> f32 // WANT: did you mean 'cmath.norm'?
  %2 = cmath.norm %z : f32 // WANT: no custom syntax
}
func.func private @g(!cmath.complex<i8>) // WANT: does not satisfy"#;
    let project = Project::new(SETTINGS);
    assert_wanted(text, &project.check(&[], text).0);
    assert_eq!(project.check(&[], VALID), (vec![], String::new()));
}

#[test]
fn the_editor_has_docs_and_follows_edits_of_both_files() {
    let project = Project::new(SETTINGS);
    let (mut client, uri) = project.open(VALID);
    let page = ask(&mut client, "hover", &uri, position_of(VALID, "cmath.norm"))["contents"]["value"].to_string();
    assert!(
        page.contains("The distance from zero.") && page.contains("`number` = `%z : !cmath.complex<f32>`"),
        "{page}"
    );
    assert_eq!(target_of(&ask(&mut client, "definition", &uri, position_of(VALID, "!cmath"))), "@complex {");
    client.diagnostics_of(&uri, 0);

    client.change_in(&uri, serde_json::json!([{"text": VALID.replace("-> f32", "-> f64").replace(": f32", ": f64")}]));
    assert_eq!(client.diagnostics_of(&uri, 1)[0]["code"], "verifier");
    project.edit(FILE, "irdl.results(distance: %element)", "%any = irdl.any\nirdl.results(distance: %any)");
    client.diagnostics_of(&uri, 0);
}

#[test]
fn a_file_that_does_not_load_gives_one_message() {
    for (old, new, words) in [
        ("%f32, %f64", "%f32, %f16", "cmath.irdl.mlir:7: use of undeclared SSA value name"),
        ("@cmath::@complex", "@cmath::@gone", "cmath.irdl.mlir:14: "),
        ("irdl.dialect @cmath", "irdl.dialect @arith", "cmath.irdl.mlir:2: there is a dialect 'arith' already"),
        ("irdl.is f32", "irdl.c_pred \"true\"", "cmath.irdl.mlir:5: 'irdl.c_pred' is C++"),
    ] {
        let project = Project::new(SETTINGS);
        project.edit(FILE, old, new);
        let (found, errors) = project.check(&[], VALID);
        assert!(found.len() == 1 && found[0].contains("unknown-dialect"), "{new}: {found:?}");
        assert!(errors.lines().count() == 1 && errors.contains(words), "{new}: {errors}");
    }
}
