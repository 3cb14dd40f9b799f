//! From a project's `.td` files.

use serde_json::{Value, json};

use super::{Project, ask, assert_wanted, target_of};
use crate::editing::each;
use crate::support::{Client, position, position_of};

const SETTINGS: &str = "[dialects]\ntablegen = \"include\"\n";
const OPS: &str = "include/acme/AcmeOps.td";
const KERNEL: &str = "acme.func @f(%h: f16, %t: tensor<4xf32, #acme.tiled<width = 2>>) {
  %lane = acme.lane row
  %wide = acme.widen %h : f32 from f16
  %buffer = acme.alloc : <f32>
  %done = acme.copy %wide, %buffer : f32 -> !acme.buffer<f32>
  %short = mix %wide, %wide : f32
  acme.probe
  acme.return
}";
const MISSPELT: &str = "acme.lnae row // WANT: op 'acme.lnae' is unknown";

fn hover(client: &mut Client, uri: &str, needle: &str) -> String {
    ask(client, "hover", uri, position_of(KERNEL, needle))["contents"]["value"].as_str().unwrap_or_default().into()
}

#[test]
fn ops_types_and_attributes_have_docs_and_definitions() {
    let project = Project::new(SETTINGS);
    let (mut client, uri) = project.open(KERNEL);
    for (needle, words, record) in [
        ("acme.lane", "Lanes count from **zero**", "Acme_LaneOp"),
        ("mix", "Mixes two values", "Acme_MixOp"),
        ("!acme.buffer", "Elements in a row", "Acme_Buffer"),
        ("#acme.tiled", "A layout in tiles", "Acme_Tiled"),
    ] {
        assert!(hover(&mut client, &uri, needle).contains(words), "{needle}");
        assert!(target_of(&ask(&mut client, "definition", &uri, position_of(KERNEL, needle))).starts_with(record));
    }
    for (needle, words) in [
        ("row", "`row`, `column`"),
        ("%lane", "%lane : i32"),
        ("%wide", "%wide : f32"),
        ("%buffer", "%buffer : !acme.buffer<f32>"),
        ("%done", "%done : !acme.token"),
        ("%short", "%short : f32"),
    ] {
        assert!(hover(&mut client, &uri, needle).contains(words), "{needle}");
    }
    assert_eq!(client.diagnostics_of(&uri, 0), [] as [Value; 0]);
}

#[test]
fn completion_and_signature_help_follow_the_formats() {
    let project = Project::new(SETTINGS);
    let (mut client, uri) = project.open("");
    let mut at_end_of = |line: &str, method: &str| {
        let text = format!("acme.func @f(%h: f16) {{\n  {line}");
        client.open(&uri, &format!("{text}\n}}"));
        let mut reply = ask(&mut client, method, &uri, position(&text, text.len()));
        if method == "completion" {
            reply["items"][0] = client.request("completionItem/resolve", reply["items"][0].clone());
        }
        reply
    };
    for (line, first) in
        [("acm", "acme"), ("%0 = wid", "widen"), ("acme.lane ", "row"), ("acme.mix %h, %h : !acme.b", "!acme.buffer")]
    {
        assert_eq!(each(&at_end_of(line, "completion")["items"], "label")[0], first, "{line}");
    }
    let item = &at_end_of("%0 = acme.wi", "completion")["items"][0];
    assert_eq!(item["textEdit"]["newText"], "acme.widen ${1:%input} : ${2:type} from ${3:type}");
    assert!(item["documentation"]["value"].as_str().unwrap().contains("Converts to a wider type"));
    let help = at_end_of("%0 = acme.mix %h, ", "signatureHelp");
    assert!(help["signatures"][0]["label"].as_str().unwrap().starts_with("acme.mix %lhs, %rhs"));
    assert_eq!(help["activeParameter"], 1);
}

#[test]
fn declared_result_types_and_unknown_ops_are_checked() {
    let text = r#"acme.func @f(%h: f16, %b: !acme.buffer<f32>) {
  %lane = acme.lane row
  %0 = arith.addi %lane, %lane : i64 // WANT: 'i64' vs 'i32'
  %wide = acme.widen %h : f32 from f16
  %1 = arith.negf %wide : f16 // WANT: 'f16' vs 'f32'
  %mixed = acme.mix %h, %h : f16
  %2 = arith.negf %mixed : f32 // WANT: 'f32' vs 'f16'
  %any = acme.load %b : f32
  %3 = arith.negf %any : f64
  %packed = acme.pack : i32
  %same = builtin.unrealized_conversion_cast %packed : !acme.defined_in_cpp to i8
  %4 = acme.widn %h : f32 from f16 // WANT: did you mean 'acme.widen'?
  %5 = mixx %h, %h : f16 // WANT: did you mean 'mix'?
  "acme.nothing"() : () -> () // WANT: op 'acme.nothing' is unknown
  acme.when %nope { acme.return } // WANT: undeclared SSA value name '%nope'
  other.op : !acme.buffer<!nope> // WANT: undefined symbol alias id 'nope'
  other.op : !acme.defined_in_cpp
  acme.return
}"#;
    let project = Project::new(SETTINGS);
    // The second run reads the cache.
    for _ in 0..2 {
        let (found, errors) = project.check(&[], text);
        assert_wanted(text, &found);
        assert_eq!((found.iter().filter(|own| own.contains("unknown-dialect")).count(), &*errors), (1, ""));
    }
}

#[test]
fn a_builds_compile_commands_are_found_without_settings() {
    for build in [".", "build", "build/cmake.linux-x86_64", "../my [pröject]-build"] {
        let project = Project::new("");
        std::fs::create_dir(project.path(".git")).unwrap();
        let entry = |name: &str| {
            let (path, include) = (project.path(name), project.path("include"));
            format!(
                "--- !FileInfo:\n  filepath: \"{}\"\n  includes: \"/no/llvm/include;{}\"\n",
                path.display(),
                include.display()
            )
        };
        let entries = [OPS, OPS, "include/acme/AcmeDialect.td", "include/Gone.td"].map(entry).concat();
        project.write(&format!("{build}/tablegen_compile_commands.yml"), &entries);
        let (found, errors) = project.check(&[], MISSPELT);
        assert_wanted(MISSPELT, &found);
        assert_eq!(errors, "");
    }
}

#[test]
fn a_document_from_elsewhere_gets_the_workspaces_dialects() {
    let project = Project::new(SETTINGS);
    let mut client = Client::initialized(project.command(), json!({"capabilities": {}, "rootUri": project.uri("")}));
    for uri in ["untitled:a", &project.uri("../cache/a.ttgir")] {
        client.open(uri, KERNEL);
        assert!(hover(&mut client, uri, "acme.lane").contains("Lanes count"), "{uri}");
    }
}

#[test]
fn files_are_read_as_people_save_them() {
    let project = Project::new("\u{feff}[dialects]\r\ntablegen = ['~/my [pröject]/include/acme/AcmeOps.td']");
    let text = std::fs::read_to_string(project.path(OPS)).unwrap().replace("Lanes count", "Дорожки count");
    project.write(OPS, &format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n").replace("  ", "\t")));
    let (mut client, uri) = project.open(KERNEL);
    assert!(hover(&mut client, &uri, "acme.lane").contains("\n\nДорожки count from **zero** along each axis."));
    assert!(
        target_of(&ask(&mut client, "definition", &uri, position_of(KERNEL, "acme.lane"))).starts_with("Acme_LaneOp")
    );
}

#[test]
fn a_project_can_add_ops_to_one_of_mlirs_dialects() {
    let (project, text) = (Project::new(SETTINGS), "transform.acme.tile\narith.addx // WANT: is unknown");
    let definition =
        "include \"mlir/Dialect/Transform/IR/TransformDialect.td\"\ndef Tile : Op<Transform_Dialect, \"acme.tile\">;";
    project.write("include/Extension.td", definition);
    assert_wanted(text, &project.check(&[], text).0);
}

#[test]
fn changes_are_loaded_whether_the_client_reports_them_or_not() {
    let project = Project::new(SETTINGS);
    let (mut client, uri) = project.open(KERNEL);
    client.diagnostics_of(&uri, 0);
    project.edit(OPS, "\"lane\"", "\"thread\"");
    assert!(client.diagnostics_of(&uri, 1)[0]["message"].as_str().unwrap().contains("'acme.lane' is unknown"));

    project.write(
        "include/more/Lane.td",
        "include \"acme/AcmeDialect.td\"\ndef L : Op<Acme_Dialect, \"lane\"> { let summary = \"Back\"; }",
    );
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({"changes": [{"uri": project.uri("include/more/Lane.td"), "type": 1}]}),
    );
    assert!(hover(&mut client, &uri, "acme.lane").contains("Back"));
    client.diagnostics_of(&uri, 0);
}

#[test]
fn a_file_that_does_not_load_gives_one_message_and_no_false_error() {
    for (old, new, line, words, keeps_widen) in [
        ("I32:$result", "NewerInteger:$result", 24, "Variable not defined: 'NewerInteger'; the rest is loaded", true),
        ("Acme_Op<\"lane\">", "Acme_Op<\"lane\", [NewerTrait]>", 18, "'NewerTrait'; the rest is loaded", true),
        (
            "Acme_Op<\"lane\">",
            "Newer_Op<\"lane\">",
            18,
            "Couldn't find class 'Newer_Op'; that definition is left out",
            true,
        ),
        ("this lane\";", "this lane\"", 20, "; that definition is left out", true),
        (
            "mlir/Interfaces/InferTypeOpInterface.td",
            "mlir/Newer.td",
            3,
            "could not find include file 'mlir/Newer.td'",
            true,
        ),
        ("mlir/Interfaces/InferTypeOpInterface.td", "/dev/zero", 3, "could not find include file", true),
        ("#endif", "", 0, "; the file is not loaded", false),
    ] {
        let project = Project::new(SETTINGS);
        project.edit(OPS, old, new);
        let (found, errors) = project.check(&[], &format!("{KERNEL}\narith.addx"));
        assert!(found.len() == 1 && found[0].contains("arith.addx"), "{new}: {found:?}");
        let place = if line == 0 { "AcmeOps.td".into() } else { format!("AcmeOps.td:{line}: ") };
        assert!(errors.lines().count() == 1 && errors.contains(&place) && errors.contains(words), "{new}: {errors}");
        let (mut client, uri) = project.open(KERNEL);
        assert!(client.next("window/showMessage")["message"].as_str().unwrap().contains(words));
        assert_eq!(hover(&mut client, &uri, "acme.widen").contains("Converts"), keeps_widen, "{new}");
    }
}

#[test]
fn ops_that_a_broken_file_elsewhere_may_define_are_not_unknown() {
    for (include, end, words) in [("acme/AcmeDialect.td", "{", "More.td:"), ("acme/Misspelt.td", ";", "Misspelt.td")] {
        let project = Project::new(SETTINGS);
        project.write(
            "include/more/More.td",
            &format!("include \"{include}\"\ndef More : Op<Acme_Dialect, \"more\">{end}"),
        );
        let (found, errors) = project.check(&[], "acme.more");
        assert!(found.is_empty() && errors.lines().count() == 1 && errors.contains(words), "{found:?} {errors}");
    }
}

#[test]
fn a_problem_is_shown_on_its_file_until_it_is_mended() {
    let project = Project::new(SETTINGS);
    project.edit(OPS, "I32:", "I33:");
    let (mut client, _) = project.open(KERNEL);
    let count = |wanted: usize| {
        let uri = project.uri(OPS);
        move |published: &std::collections::HashMap<String, Value>| {
            published.get(&uri).is_some_and(|own| own["diagnostics"].as_array().unwrap().len() == wanted)
        }
    };
    client.wait(count(1));
    project.edit(OPS, "I33:", "Index:");
    client.wait(count(0));
}

#[test]
fn settings_that_lead_nowhere_say_so() {
    for (settings, file, words) in [
        ("tablegen = 'missing.td'", "", "missing.td: cannot read it: No such file"),
        ("tablegen = 'include'\ninclude = 'nowhere'", "", "nowhere: there is no such folder"),
        ("tablegen = 'test'", "", "there are no .td files in it"),
        ("compile-commands = 'x'", "--- !FileInfo:\n  filepath: \"/gone/Ops.td\"\n", "configure the build again"),
        ("compile-commands = 'x'", "a: [", "it is not loaded"),
        ("compile-commands = 'x'", "a: &a [1, 1]\nb: [*a, *a]", "YAML alias"),
        ("tablegen = 'x'", "include \"x\"", "x"),
        ("tablegen = 3", "", "'tablegen' must be a path or a list of paths, not 3"),
        ("tablgen = []", "", "did you mean 'tablegen'?"),
    ] {
        let project = Project::new(&format!("[dialects]\n{settings}"));
        project.write("x", file);
        let (_, errors) = project.check(&[], "");
        assert!(errors.lines().count() == 1 && errors.contains(words), "{settings}: {errors}");
    }
}

#[test]
fn a_description_cannot_load_or_run_anything() {
    let project = Project::new(SETTINGS);
    let text = "![a](https://a.invalid/x) [b](command:c) <img src=x> [d](https://d.invalid) `<kept>`";
    project.edit(OPS, "Lanes count", text);
    let (mut client, uri) = project.open(KERNEL);
    let page = hover(&mut client, &uri, "acme.lane");
    assert!(
        page.contains(r"!\[a](https://a.invalid/x) \[b](command:c) \<img src=x> [d](https://d.invalid) `<kept>`"),
        "{page}"
    );
}

#[test]
fn fields_arguments_and_types_of_a_later_mlir_cost_no_op() {
    let project = Project::new(SETTINGS);
    let dialect = crate::support::read("tests/cases/project/include/acme/AcmeDialect.td");
    let fields = "let name = \"acme\";\n  let laterFlag = 0;\n  let laterCode = [{\n    for (a in b) c;\n  }];";
    let later = "def Memory : Resource<\"m\",\n  [{ a->b() }]>;\ndef Narrow : TypeAlias<F3E1M1>;\n\
                 def Any : AnyTypeOf<[F3E1M1, Narrow]>;\ndefvar reads = [MemRead<Memory>];\ndef Acme_Buffer";
    let later = format!("include \"mlir/Interfaces/SideEffectInterfaces.td\"\n{later}");
    let dialect = dialect.replace("let name = \"acme\";", fields).replace("def Acme_Buffer", &later);
    project.write("include/acme/AcmeDialect.td", &dialect);
    let text = "%0 = acme.lane row\n%1 = acme.lan row // WANT: did you mean 'acme.lane'?";
    let (found, errors) = project.check(&[], text);
    assert_wanted(text, &found);
    assert!(errors.contains("'laterFlag' unknown!; the rest is loaded"), "{errors}");
}
