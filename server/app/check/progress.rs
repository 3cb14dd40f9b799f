use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A run shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(400);

/// A bar on standard error, if that is a terminal. It is cleared when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(bytes: u64) -> Self {
        let style =
            ProgressStyle::with_template("checking {wide_bar} {percent:>3}% {elapsed}").expect("a valid template");
        let bar = ProgressBar::with_draw_target(Some(bytes), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        if std::io::stderr().is_terminal() {
            let weak = bar.downgrade();
            std::thread::spawn(move || {
                std::thread::sleep(DELAY);
                if let Some(bar) = weak.upgrade() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(DELAY / 2);
                }
            });
        }
        Self(bar)
    }

    pub fn advance(&self, bytes: u64) {
        self.0.inc(bytes);
    }

    /// Hides the bar while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
