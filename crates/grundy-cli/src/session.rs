//! One run of the command: its solver, its output and its exit status.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Arc, Mutex};

use grundy::{Budget, Disk, Error, Solver};
use serde::Serialize;

use crate::failure::{self, Failure, Result};
use crate::interrupt::Interrupt;
use crate::options::Global;
use crate::progress::Indicator;

pub fn warn(warning: &str) {
    // If standard error is closed, the answer still stands.
    let _ = writeln!(io::stderr(), "warning: {warning}");
}

pub struct Session {
    pub solver: Solver,
    pub json: bool,
    pub interrupt: Interrupt,
    indicator: Arc<Indicator>,
    out: BufWriter<Stdout>,
    on_terminal: bool,
    status: u8,
}

impl Session {
    pub fn new(global: &Global) -> Session {
        let (interrupt, indicator) = (Interrupt::install(), Arc::new(Indicator::new()));
        let watcher = Arc::clone(&indicator);
        let mut budget = Budget::new()
            .cancel_flag(interrupt.requested.clone())
            .progress(move |progress| watcher.update(progress));
        if let Some(threads) = global.threads {
            budget = budget.threads(threads.get());
        }
        if let Some(bytes) = global.memory {
            budget = budget.memory(bytes);
        }
        if let Some(timeout) = global.timeout {
            budget = budget.timeout(timeout);
        }
        let mut solver = Solver::with_budget(budget);
        solver.set_files(Disk);
        solver.set_graph_options(global.graphs.options());
        // A family reads its graph again for each member.
        let (heard, progress) = (Mutex::new(HashSet::new()), Arc::clone(&indicator));
        solver.on_warning(move |warning| {
            if heard.lock().is_ok_and(|mut heard| heard.insert(warning.to_owned())) {
                progress.clear();
                warn(warning);
            }
        });
        Session {
            solver,
            json: global.json,
            interrupt,
            indicator,
            out: BufWriter::with_capacity(1 << 16, io::stdout()),
            on_terminal: io::stdout().is_terminal(),
            status: 0,
        }
    }

    /// Prints an answer: as JSON if that was asked for, and otherwise as `text`.
    pub fn answer(&mut self, answer: &impl Serialize, text: impl Display) -> Result {
        if self.json { self.print_json(answer) } else { self.print(text) }
    }

    /// Prints `text` and a new line.
    pub fn print(&mut self, text: impl Display) -> Result {
        self.write(|out| writeln!(out, "{text}"))
    }

    /// Prints part of an answer, as it is.
    pub fn print_part(&mut self, text: &str) -> Result {
        self.write(|out| out.write_all(text.as_bytes()))
    }

    fn print_json(&mut self, answer: &impl Serialize) -> Result {
        self.write(|out| {
            serde_json::to_writer(&mut *out, answer)?;
            writeln!(out)
        })
    }

    fn write(&mut self, write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) -> Result {
        self.indicator.clear();
        write(&mut self.out)?;
        if self.on_terminal { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result {
        Ok(self.out.flush()?)
    }

    /// Shows a failure and records its exit status. `line` numbers it within a batch.
    pub fn report(&mut self, failure: Failure, line: Option<usize>) {
        let error = match failure {
            Failure::Refused(error) => error,
            // The reader has what it wanted, as with `| head`.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return,
            Failure::Output(error) => {
                Error::limit(format!("the answer could not be written: {error}"))
            }
        };
        self.status = self.status.max(failure::exit_status(&error));
        // A failure to write is met again, and reported, by the next answer or the last flush.
        if self.json {
            let _ = self.print_json(&failure::as_json(&error, line));
        }
        let _ = self.flush();
        self.indicator.clear();
        failure::print_text(&error, line);
    }

    /// Records that a claim was refuted.
    pub fn refute(&mut self) {
        self.status = self.status.max(1);
    }

    /// Records that a question was neither proved nor refuted.
    pub fn leave_open(&mut self) {
        self.status = self.status.max(3);
    }

    pub fn status(&self) -> u8 {
        self.status
    }
}
