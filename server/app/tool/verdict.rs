//! Gets the tool's diagnostics for a document.

use std::sync::atomic::{AtomicBool, Ordering};

use analysis::tool::{Message, Question};
use analysis::{Contents, Diagnostic, Document};
use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::{Fault, Trusted};

/// What the tool has said of each chunk's text.
#[derive(Default)]
pub struct Answers(Mutex<FxHashMap<(u128, bool), Vec<Message>>>);

pub struct Verdict {
    diagnostics: Vec<Diagnostic>,
    /// It takes the place of the built-in verifier's.
    is_final: bool,
    complaint: Option<String>,
}

impl Verdict {
    /// `document` is or was `contents`. Returns why the tool could not be used, if it could not.
    pub fn record(self, contents: &Contents, document: &mut Document) -> Option<String> {
        document.record_tool(contents, self.diagnostics);
        document.leave_verdict_to_tool(self.is_final);
        self.complaint
    }
}

impl Answers {
    pub fn count(&self) -> usize {
        self.0.lock().len()
    }
}

impl Trusted {
    /// `None` if it was cancelled.
    pub fn verdict(&self, contents: &Contents, known: &Answers, cancelled: &AtomicBool) -> Option<Verdict> {
        let (questions, is_given_up) = (contents.questions_for_tool(), AtomicBool::new(false));
        let is_cancelled = || cancelled.load(Ordering::Relaxed) || is_given_up.load(Ordering::Relaxed);
        let answer = |question: &Question| {
            let key = (xxh3_128(question.text.as_bytes()), question.allows_unregistered);
            if let Some(messages) = known.0.lock().get(&key) {
                return Ok(messages.clone());
            }
            let found =
                if is_cancelled() { Err(Fault::Cancelled) } else { self.ask(contents, question, &is_cancelled) };
            is_given_up.fetch_or(matches!(found, Err(Fault::Unusable(_) | Fault::Endless(_))), Ordering::Relaxed);
            found.inspect(|messages| _ = known.0.lock().insert(key, messages.clone()))
        };
        let answers: Vec<_> = questions.par_iter().map(answer).collect();
        let is_final = self.replaces_verifier()
            && !is_given_up.into_inner()
            && (answers.is_empty() || answers.iter().any(Result::is_ok));
        let (mut verdict, mut failure) = (Verdict { diagnostics: Vec::new(), is_final, complaint: None }, None);
        for (question, answer) in questions.iter().zip(answers) {
            match answer {
                Ok(messages) => {
                    verdict.diagnostics.extend(messages.iter().map(|own| contents.tool_diagnostic(question, own)))
                }
                Err(Fault::Unusable(reason)) => verdict.complaint = Some(reason),
                Err(Fault::Cancelled) => {}
                Err(fault) => {
                    let diagnostic = contents.tool_diagnostic(question, &Message::error(fault.to_string()));
                    // Where its word is final, no chunk may pass unjudged. Otherwise one message is enough.
                    if is_final { verdict.diagnostics.push(diagnostic) } else { _ = failure.get_or_insert(diagnostic) }
                }
            }
        }
        verdict.diagnostics.extend(failure);
        (!cancelled.load(Ordering::Relaxed)).then_some(verdict)
    }

    fn ask(
        &self,
        contents: &Contents,
        question: &Question,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Vec<Message>, Fault> {
        const ALLOW: &str = "allow-unregistered-dialect";
        let is_missing = question.allows_unregistered && !self.tool.command.iter().any(|word| word.ends_with(ALLOW));
        let flag = format!("--{ALLOW}");
        let flags = Vec::from_iter(is_missing.then_some(flag.as_str()));
        let (_, messages) = self.run(&question.text, &flags, is_cancelled)?;
        // Some verifiers read locations, so the verdict is taken with them, and only the places without.
        let is_elsewhere = messages.iter().any(|message| message.offset.is_none());
        let Some(bare) = is_elsewhere.then(|| contents.without_locations(question)).flatten() else {
            return Ok(messages);
        };
        let placed = self.run(&bare, &flags, is_cancelled).map_or(Vec::new(), |(_, placed)| placed);
        let place = |(number, message): (usize, Message)| {
            let gist = |own: &Message| own.text.split(" (at ").next().unwrap_or_default().to_owned();
            placed.get(number).filter(|twin| gist(twin) == gist(&message)).cloned().unwrap_or(message)
        };
        Ok(messages.into_iter().enumerate().map(place).collect())
    }
}
