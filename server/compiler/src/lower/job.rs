//! One request to the back end: its text, its options, and the problems found so far.

use std::cell::RefCell;
use std::ops::Range;

use ir::{Emit, Lowering, Problem, Stage};

use crate::isolate;
use crate::mlir::{self, Block, Context, Module, Operation, Value};
use crate::parse::Text;

const TRANSLATION_FAILED: &str = "LLVM Translation failed for operation";
const MAX_PROBLEMS: usize = 50;

/// A step that fails records an error here and returns `None`.
pub struct Job<'a> {
    pub context: &'a Context,
    pub text: &'a Text,
    pub options: &'a Lowering,
    pub problems: RefCell<Vec<Problem>>,
}

impl<'a> Job<'a> {
    pub fn is_report(&self) -> bool {
        self.options.emit == Emit::Report
    }

    /// Where `op` stands in the text, or else the nearest op around it that does.
    pub fn offset(&self, op: Operation) -> Option<usize> {
        std::iter::successors(Some(op), |op| op.parent()).find_map(|op| self.text.offset_of(op.location()))
    }

    pub fn add(&self, problem: Problem) {
        let mut problems = self.problems.borrow_mut();
        let is_room = problems.iter().filter(|known| known.is_error == problem.is_error).count() < MAX_PROBLEMS;
        if is_room && !problems.contains(&problem) {
            problems.push(problem);
        }
    }

    pub fn fail<T>(&self, problem: Problem) -> Option<T> {
        self.add(problem);
        None
    }

    pub fn refuse<T>(&self, op: Operation, message: impl Into<String>) -> Option<T> {
        self.fail(Problem::error(Stage::Lowering, self.offset(op), message))
    }

    pub fn has_errors(&self) -> bool {
        self.problems.borrow().iter().any(|problem| problem.is_error)
    }

    /// Runs a piece of MLIR, here called `what`, on `op`, and records its errors.
    pub fn attempt<T>(&self, op: Operation, what: &str, work: impl FnOnce() -> Option<T>) -> Option<T> {
        let around = self.offset(op);
        isolate::doing(Problem::error(Stage::Lowering, around, what));
        let mut errors = Vec::new();
        let mut handler =
            |diagnostic: mlir::Diagnostic| errors.push(self.text.convert(diagnostic, ir::Phase::Verifier));
        if let Some(result) = self.context.handling(&mut handler, work) {
            return Some(result);
        }
        // Translation follows each error with one that says no more, for the op and for those around it.
        errors.retain(|diagnostic| diagnostic.is_error);
        let has_reason = errors.iter().any(|error| !error.message.starts_with(TRANSLATION_FAILED));
        errors.retain(|error| !(has_reason && error.message.starts_with(TRANSLATION_FAILED)));
        if errors.is_empty() {
            self.add(Problem::error(Stage::Lowering, around, format!("{what} failed without saying why")));
        }
        for error in errors {
            let message = match error.message.strip_prefix("failed to legalize operation '") {
                Some(rest) => {
                    super::leftovers::unlowered(rest.split('\'').next().unwrap_or(rest), op.name() == "gpu.module")
                }
                None => error.message,
            };
            self.add(Problem {
                notes: error.notes,
                ..Problem::error(Stage::Lowering, error.offset.or(around), message)
            });
        }
        None
    }

    pub fn run_passes(&self, op: Operation, passes: &str) -> Option<()> {
        let run = || self.context.run_passes(op, passes, false).expect("the passes exist").then_some(());
        self.attempt(op, &format!("MLIR's {passes}"), run)
    }

    pub fn verify(&self, op: Operation) -> Option<()> {
        self.attempt(op, "MLIR's verifier", || op.verify().then_some(()))
    }

    /// Parses ops of our own making, and puts them at `origin`'s location.
    pub fn parse(&self, origin: Operation, text: String) -> Option<Module<'a>> {
        let module = Module::new(self.context);
        let parse = || Text::new(text).parse_into(self.context, &module, std::ptr::null_mut());
        if !self.context.handling(&mut |_| {}, parse) {
            return self.refuse(origin, format!("'{}' cannot be lowered for these types", origin.name()));
        }
        module.op().walk().into_iter().for_each(|op| op.set_location(origin.location()));
        Some(module)
    }

    /// Puts the ops in `text` before `op`, with `%0`, `%1` and so on standing for `inputs`. Returns the last of them.
    pub fn insert<'b>(&self, op: Operation<'b>, inputs: &[Value], text: &str) -> Option<Operation<'b>> {
        let arguments: Vec<_> =
            inputs.iter().enumerate().map(|(at, input)| format!("%{at}: {}", input.type_text())).collect();
        let wrapped = format!("\"analyzer.snippet\"() ({{ ^entry({}):\n{text}\n}}) : () -> ()", arguments.join(", "));
        let module = self.parse(op, wrapped)?;
        let body = module.body().ops().next()?.body()?;
        body.arguments().zip(inputs).for_each(|(argument, &input)| argument.replace_with(input));
        let mut last = None;
        while let Some(new) = body.ops().next() {
            last = Some(new.move_before(op));
        }
        last
    }

    /// As [`Job::insert`], for the first result.
    pub fn compute<'b>(&self, op: Operation<'b>, inputs: &[Value], text: &str) -> Option<Value<'b>> {
        self.insert(op, inputs, text)?.results().next()
    }

    /// Declares a function in the module around `user`, unless that has it.
    pub fn declare(&self, user: Operation, name: &str, signature: &str) -> Option<()> {
        let is_module = |op: &Operation| matches!(op.name(), "gpu.module" | "builtin.module");
        let module = std::iter::successors(Some(user), |op| op.parent()).find(is_module)?;
        if module.children().all(|op| op.symbol().as_deref() != Some(name)) {
            let declaration = self.parse(user, format!("llvm.func @{name}{signature}"))?;
            Block::adopt(module.body()?, declaration.body().ops().next()?);
        }
        Some(())
    }
}

/// The names of some of [`Job::insert`]'s inputs, as a list.
pub fn input_names(numbers: Range<usize>) -> String {
    numbers.map(|number| format!("%{number}")).collect::<Vec<_>>().join(", ")
}
