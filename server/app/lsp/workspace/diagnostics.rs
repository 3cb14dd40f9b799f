//! When a document's units and examinations go out, and when its diagnostics are published.

use std::time::{Duration, Instant};

use analysis::{Fingerprint, Outcome, Ticket, Unit, Verdict};
use tower_lsp_server::gen_lsp_types::Uri;

use super::{News, Workspace, survive};
use crate::lsp::convert::View;

/// Diagnostics are published as soon as all verdicts are in. While some are slow, news is published this often.
const INTERIM_PERIOD: Duration = Duration::from_millis(150);
/// A large function is verified whole once it has not been edited for this long.
const PAUSE: Duration = Duration::from_millis(75);
const RULES_GRACE: Duration = Duration::from_millis(10);
/// An edit's own outcomes come first. The many that an open brings are published together.
const PROMPT_OUTCOMES: usize = 4;

impl Workspace {
    pub fn record(&mut self, uri: &Uri, unit: Fingerprint, verdict: Verdict) {
        if let Some(open) = self.documents.get_mut(uri).filter(|open| open.document.is_waiting_for(unit)) {
            let is_first_error = verdict.has_errors() && std::mem::take(&mut open.awaits_first_error);
            open.document.record(unit, verdict);
            let was_latest = !open.document.is_waiting_for(unit) && open.latest_units.remove(&unit);
            if is_first_error || (was_latest && open.latest_units.is_empty()) || open.document.is_settled() {
                open.due = Some(Instant::now());
            }
        }
    }

    pub fn record_outcome(&mut self, uri: &Uri, ticket: Ticket, outcome: Outcome) {
        let Some(open) = self.documents.get_mut(uri) else { return };
        if open.document.record_outcome(ticket, outcome) && open.prompt_outcomes > 0 && open.latest_units.is_empty() {
            open.prompt_outcomes -= 1;
            open.due = Some(Instant::now());
        }
    }

    pub(super) fn schedule(&mut self, uri: &Uri) {
        let Some(open) = self.documents.get_mut(uri) else { return };
        let units = open.document.take_quick_units();
        open.whole_due = open.document.has_deferred_units().then(|| Instant::now() + PAUSE);
        open.latest_units = units.iter().map(|unit| unit.fingerprint).collect();
        open.prompt_outcomes = PROMPT_OUTCOMES;
        open.awaits_first_error = Unit::are_many(&units);
        let latest = Instant::now() + if units.is_empty() { Duration::ZERO } else { INTERIM_PERIOD };
        open.due = Some(open.due.map_or(latest, |due| due.min(latest)));
        self.scheduler.update(uri, units, |unit| open.document.is_waiting_for(unit));
        self.scheduler.examine(uri, Vec::new(), |ticket| open.document.is_waiting_for_outcome(ticket));
    }

    pub(super) fn prepare_wholes(&mut self) {
        for (uri, open) in &mut self.documents {
            if open.whole_due.take_if(|due| *due <= Instant::now()).is_some() {
                let (prepare, tasks, uri) = (open.document.preparation(), self.tasks.clone(), uri.clone());
                std::thread::spawn(move || {
                    if survive(prepare) != Some(false) {
                        let _ = tasks.send(Box::new(move |workspace| workspace.schedule_wholes(&uri)));
                    }
                });
            }
        }
    }

    fn schedule_wholes(&mut self, uri: &Uri) {
        let Some(open) = self.documents.get_mut(uri).filter(|open| open.whole_due.is_none()) else { return };
        let units = open.document.take_units();
        open.latest_units.retain(|&unit| open.document.is_waiting_for(unit));
        open.due = Some(Instant::now());
        self.scheduler.update(uri, units, |unit| open.document.is_waiting_for(unit));
    }

    /// The rules start once the verifier's errors are out.
    pub(super) fn examine_due(&mut self) {
        for (uri, open) in self.documents.iter_mut().filter(|(_, open)| open.latest_units.is_empty()) {
            let examinations = open.document.take_examinations();
            if !examinations.is_empty() {
                self.scheduler.examine(uri, examinations, |ticket| open.document.is_waiting_for_outcome(ticket));
            }
        }
    }

    pub(super) fn publish_due(&mut self) {
        let now = Instant::now();
        for (uri, open) in &mut self.documents {
            let is_verified = open.document.is_settled();
            let is_settled = is_verified && open.document.is_examined();
            if open.due.take_if(|due| is_settled || *due <= now).is_none() {
                continue;
            }
            let view = View { uri, document: &open.document, preferences: self.preferences };
            let diagnostics: Vec<_> =
                open.document.diagnostics().into_iter().map(|found| view.diagnostic(found)).collect();
            // Where the verifier has nothing new to say, the rules get a moment, so that one publication may do.
            let has_waited = is_verified && std::mem::replace(&mut open.has_given_way, true);
            if ((is_settled || has_waited) && !open.is_published) || diagnostics != open.published {
                open.is_published = true;
                open.published.clone_from(&diagnostics);
                let _ = self.publisher.send(News::Diagnostics {
                    uri: uri.clone(),
                    version: Some(open.version),
                    diagnostics,
                });
            }
            open.due = (!is_settled)
                .then(|| now + if is_verified && !open.is_published { RULES_GRACE } else { INTERIM_PERIOD });
        }
    }
}
