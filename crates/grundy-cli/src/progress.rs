//! A progress bar on the terminal, for work that takes more than a second.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grundy::Progress;
use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const WITH_TOTAL: &str = "{prefix} [{bar:20}] {percent}% {human_pos}, {elapsed} {wide_msg}";
const OPEN_ENDED: &str = "{spinner} {prefix}: {human_pos}, {elapsed} {wide_msg}";

pub struct Indicator(Mutex<State>);

struct State {
    quiet_since: Instant,
    bar: Option<ProgressBar>,
}

impl Indicator {
    pub fn new() -> Indicator {
        Indicator(Mutex::new(State { quiet_since: Instant::now(), bar: None }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Shows progress, unless standard error is not a terminal.
    pub fn update(&self, progress: Progress<'_>) {
        let mut state = self.state();
        let elapsed = state.quiet_since.elapsed();
        if elapsed < PATIENCE {
            return;
        }
        let bar = state.bar.get_or_insert_with(|| ProgressBar::no_length().with_elapsed(elapsed));
        let template = if progress.total.is_some() { WITH_TOTAL } else { OPEN_ENDED };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.update(|shown| {
            shown.set_len(progress.total.unwrap_or(u64::MAX));
            shown.set_pos(progress.done);
        });
        bar.set_prefix(progress.task.to_owned());
        bar.set_message(progress.detail.to_owned());
    }

    /// Removes the bar, before anything else is written to the terminal.
    pub fn clear(&self) {
        let mut state = self.state();
        if let Some(bar) = state.bar.take() {
            bar.finish_and_clear();
        }
        state.quiet_since = Instant::now();
    }
}
