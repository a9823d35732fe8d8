//! Many surveys at once, a thread each, with their findings handed over in order.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::Builder;
use std::time::Duration;

use super::rules::HeapRules;
use super::survey::{Findings, Plan, survey};
use crate::budget::meter::Meter;
use crate::error::{ErrorKind, Result};

/// Surveys that are under way. Dropping this stops them.
pub(crate) struct Surveys<'a> {
    jobs: &'a [HeapRules],
    plan: Plan<'a>,
    meter: &'a Meter,
    stop: Arc<AtomicBool>,
    /// Absent if each job is done on this thread, when its turn comes.
    finished: Option<Receiver<(usize, Result<Findings>)>>,
    /// Findings that came before their turn.
    early: BTreeMap<usize, Result<Findings>>,
    next: usize,
}

impl Surveys<'_> {
    /// Surveys `jobs` for as long as `read` runs.
    pub(crate) fn run<T>(
        jobs: &[HeapRules],
        plan: Plan<'_>,
        meter: &Meter,
        read: impl FnOnce(&mut Surveys<'_>) -> T,
    ) -> T {
        let (stop, taken) = (Arc::new(AtomicBool::new(false)), AtomicUsize::new(0));
        let early = BTreeMap::new();
        let mut surveys =
            Surveys { jobs, plan, meter, stop: Arc::clone(&stop), finished: None, early, next: 0 };
        let workers = meter.threads().min(jobs.len());
        if workers < 2 {
            return read(&mut surveys);
        }
        let work = &|sender: Sender<_>| {
            while !stop.load(Relaxed) {
                let index = taken.fetch_add(1, Relaxed);
                let meter = meter.fork(meter.threads() / workers, Some(Arc::clone(&stop)));
                sender.send((index, survey(jobs.get(index)?, plan, &meter))).ok()?;
            }
            Some(())
        };
        std::thread::scope(move |scope| {
            let (sender, finished) = channel();
            for sender in vec![sender; workers] {
                // The jobs of a thread that cannot start fall to the others, or to this one.
                let _ = Builder::new().spawn_scoped(scope, move || work(sender));
            }
            surveys.finished = Some(finished);
            read(&mut { surveys })
        })
    }

    /// Waits for the findings of the next job.
    pub(crate) fn next_findings(&mut self) -> Result<Findings> {
        let index = self.next;
        self.next += 1;
        while let Some(finished) = &self.finished {
            if let Some(findings) = self.early.remove(&index) {
                return findings;
            }
            if self.meter.check().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
                self.stop.store(true, Relaxed);
            }
            match finished.recv_timeout(Duration::from_millis(50)) {
                Ok((index, findings)) => drop(self.early.insert(index, findings)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        survey(&self.jobs[index], self.plan, &self.meter.fork(self.meter.threads(), None))
    }
}

impl Drop for Surveys<'_> {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}
