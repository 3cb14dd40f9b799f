//! Which units an edit sends to MLIR again. The worker here accepts everything and counts.

use ir::{Failure, Request, Response};
use syntax::TextRange;

use crate::{Code, Document, Goal, Judge, Worker};

const PROGRAM: &str = r#"!buffer = memref<8xf32>
#unused = affine_map<(d0) -> (d0)>
module attributes {gpu.container_module} {
  memref.global @table : memref<4xi32> = dense<1>
  gpu.module @kernels [#nvvm.target<chip = "sm_80">] {
    gpu.func @fill(%out: !buffer) kernel {
      %t = gpu.thread_id x
      gpu.return
    }
    gpu.func @idle() kernel {
      gpu.return
    }
  }
  // Between functions.
  func.func @scale(%x: i32) -> i32 {
    %y = arith.addi %x, %x : i32
    return %y : i32
  }
  func.func @caller(%x: i32) {
    %y = call @scale(%x) : (i32) -> i32
    return
  }
  func.func @reader() {
    %t = memref.get_global @table : memref<4xi32>
    return
  }
  func.func @launcher(%n: index, %out: memref<8xf32>) {
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%out : memref<8xf32>)
    return
  }
}
// -----
func.func @other_chunk(%x: !buffer) {
  call @scale() : () -> ()
  return
}
"#;

/// Dies on any text with `poison` in it.
#[derive(Default)]
struct CountingWorker {
    crashes: usize,
    last_text: String,
}

impl Worker for CountingWorker {
    fn ask(&mut self, request: &Request) -> Result<Response, Failure> {
        self.last_text.clone_from(&request.text);
        if request.text.contains("poison") {
            self.crashes += 1;
            return Err(Failure::Crashed("poisoned".into()));
        }
        Ok(Response::default())
    }

    fn is_cancelled(&self) -> bool {
        false
    }
}

struct Session {
    document: Document,
    judge: Judge,
    worker: CountingWorker,
}

impl Session {
    fn open(text: &str) -> Self {
        let mut session =
            Self { document: Document::new(text.into()), judge: Judge::default(), worker: CountingWorker::default() };
        session.verify();
        session
    }

    /// The titles of the units that needed it.
    fn verify(&mut self) -> Vec<String> {
        let units = self.document.take_units();
        for unit in &units {
            self.document.record(
                unit.fingerprint,
                self.judge.verdict(unit, Goal::Verdict, &mut self.worker, &mut drop).unwrap(),
            );
        }
        assert!(self.document.is_settled());
        units.iter().map(|unit| unit.title().into()).collect()
    }

    fn edit(&mut self, old: &str, new: &str) {
        let start = String::from(self.document.rope()).find(old).unwrap();
        self.document.replace(TextRange::new(start, start + old.len()), new);
        self.document.commit();
    }

    fn replace(&mut self, old: &str, new: &str) -> Vec<String> {
        self.edit(old, new);
        self.verify()
    }
}

#[track_caller]
fn check_reverified(old: &str, new: &str, expected: &[&str]) {
    assert_eq!(Session::open(PROGRAM).replace(old, new), expected);
}

#[test]
fn a_body_reverifies_only_its_function() {
    check_reverified("arith.addi", "arith.muli", &["@scale"]);
    check_reverified("thread_id x", "thread_id y", &["@fill"]);
}

#[test]
fn a_signature_reverifies_its_users() {
    check_reverified("@scale(%x: i32)", "@scale(%x: i64)", &["@scale", "@caller"]);
    check_reverified("@fill(%out: !buffer)", "@fill()", &["@fill", "@launcher"]);
    check_reverified("func.func @scale", "func.func @renamed", &["@renamed", "@caller"]);
}

#[test]
fn a_global_reverifies_its_readers() {
    check_reverified("@table : memref<4xi32> =", "@table : memref<8xi32> =", &["@table", "@reader"]);
}

#[test]
fn an_alias_reverifies_what_mentions_it_even_through_a_signature() {
    check_reverified("= memref<8xf32>", "= memref<9xf32>", &["!buffer", "@fill", "@launcher"]);
    check_reverified("-> (d0)", "-> (d0 + 1)", &["#unused"]);
}

#[test]
fn a_target_reverifies_its_kernels_and_their_launches() {
    check_reverified("sm_80", "sm_90", &["@kernels", "@fill", "@idle", "@launcher"]);
}

#[test]
fn moving_text_reverifies_nothing() {
    check_reverified("Between functions.", "Other\n\n// words.", &[]);
    check_reverified("!buffer =", "\n\n!buffer =", &[]);
    check_reverified("  // Between", "  func.func private @new()\n  // Between", &["@new"]);
}

#[test]
fn an_unclosed_brace_reverifies_only_its_function() {
    check_reverified("    return %y", "    scf.if %x {\n    return %y", &["@scale"]);
    check_reverified("      gpu.return\n    }\n  }", "      gpu.return\n  }", &["@idle"]);
}

#[test]
fn an_undo_reverifies_nothing() {
    let mut session = Session::open(PROGRAM);
    session.replace("arith.addi", "arith.muli");
    assert!(session.replace("arith.muli", "arith.addi").is_empty());
}

#[test]
fn overtaken_units_are_never_handed_out() {
    let mut session = Session::open(PROGRAM);
    session.edit("arith.addi", "arith.m");
    session.edit("arith.m", "arith.mu");
    assert_eq!(session.replace("arith.mu", "arith.muli"), ["@scale"]);
}

#[test]
fn a_crash_is_reported_once_and_not_retried() {
    let mut session = Session::open(PROGRAM);
    session.replace("@scale(%x: i32)", "@scale(%x: poison)");
    let found = session.document.diagnostics();
    assert_eq!(found.iter().map(|found| found.code).collect::<Vec<_>>(), [Code::VerifierCrash]);
    assert_eq!(session.document.rope().byte_slice(found[0].range.start..found[0].range.end), "func.func @scale");

    let crashes = session.worker.crashes;
    assert_eq!(session.replace("%y = call", "%z = call"), ["@caller"]);
    assert_eq!(session.worker.crashes, crashes);
}

#[test]
fn a_diagnostic_follows_its_text_until_the_next_verdict() {
    let mut session = Session::open("func.func @f() {\n  acme.op\n  return\n}");
    session.edit("@f()", "@longer()");
    let range = session.document.diagnostics()[0].range;
    assert_eq!(session.document.rope().byte_slice(range.start..range.end), "acme");
}

#[test]
fn random_edits_leave_the_units_of_a_fresh_open() {
    let lines: Vec<_> = PROGRAM.split_inclusive('\n').collect();
    let fingerprints = |document: &Document| document.ledger.fingerprints().collect::<std::collections::HashSet<_>>();
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut session = Session::open(PROGRAM);
        for _ in 0..20 {
            let rope = session.document.rope();
            let line = random.usize(..rope.len_lines());
            let (start, end) = (rope.line_to_byte(line), rope.line_to_byte(line + 1));
            let (range, text) = match random.u8(..3) {
                0 => (TextRange::new(start, end), ""),
                1 => (TextRange::empty(start), lines[random.usize(..lines.len())]),
                _ => (TextRange::empty(random.usize(start..=end)), ["x", "{", "}", "\"", "%v = "][random.usize(..5)]),
            };
            session.document.replace(range, text);
            session.document.commit();
            session.verify();
            let fresh = Session::open(&String::from(session.document.rope())).document;
            assert_eq!(fingerprints(&session.document), fingerprints(&fresh), "seed {seed}");
            assert_eq!(session.document.diagnostics(), fresh.diagnostics(), "seed {seed}");
        }
    }
}

/// The names of the functions that the rules look at again after the edit.
fn reexamined(old: &str, new: &str) -> Vec<String> {
    let mut session = Session::open(PROGRAM);
    for examination in session.document.take_examinations() {
        let outcome = examination.run(&session.judge, &mut session.worker).unwrap();
        session.document.record_outcome(examination.ticket, outcome);
    }
    assert!(session.document.is_examined());
    session.edit(old, new);
    session.document.take_examinations().iter().map(|examination| examination.title().into()).collect()
}

#[test]
fn the_rules_look_again_only_at_what_an_edit_can_reach() {
    assert_eq!(reexamined("thread_id x", "thread_id y"), ["@fill", "@launcher"]);
    assert_eq!(reexamined("(%n, %n, %n) args", "(%n,%n,%n) args"), ["@launcher"]);
    assert_eq!(reexamined("arith.addi", "arith.muli"), ["@scale", "@caller"]);
    assert_eq!(reexamined("sm_80", "sm_90"), ["@kernels", "@fill", "@launcher", "@idle"]);
    assert_eq!(reexamined("Between functions", "Between two functions"), [""; 0]);
    assert_eq!(reexamined("@other_chunk(%x", "@other_chunk(%y"), [""; 0]);
}

fn large_function() -> String {
    let line = |number| format!("  %v{} = arith.addi %v{number}, %x : i32\n", number + 1);
    format!("func.func @large(%v0: i32, %x: i32) {{\n{}  return\n}}\n", (0..8000).map(line).collect::<String>())
}

#[test]
fn a_window_has_the_edited_op_its_definers_and_its_users() {
    let mut session = Session::open(&large_function());
    session.edit("addi %v500,", "muli %v7,");
    let [window] = &session.document.take_quick_units()[..] else { panic!("one window is wanted") };
    let results: Vec<_> =
        window.text().lines().filter_map(|line| Some(line.split_once(" = ")?.0.trim().to_owned())).collect();
    assert_eq!(results, ["%v7", "%v501", "%v502"]);
    assert!(!session.document.is_settled());
    assert_eq!(session.verify(), ["@large"]);
}

#[test]
fn after_an_open_a_window_has_one_op_of_each_shape() {
    let mut document = Document::new(large_function().replace("addi %v500,", "muli %v500,"));
    let text = document.take_quick_units()[0].text();
    assert!(text.contains("muli %v500,") && text.lines().count() < 10, "{text}");
}

#[test]
fn valid_weights_are_not_sent() {
    let text = format!("%0 = arith.constant dense<\"0x{}\"> : tensor<8192xf16>", "3C".repeat(2 * 8192));
    let mut session = Session::open(&text);
    assert_eq!(session.worker.last_text, "%0 = arith.constant dense<\"0x3C3C\"> : tensor<8192xf16>\n");
    session.replace("3C", "3G");
    assert_eq!(session.worker.last_text.len(), text.len() + 1);
}
