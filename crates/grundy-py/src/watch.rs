//! Keeps Python in touch with a running request: signals, progress and other threads.
//!
//! Engines read the budget's clock whenever they check for cancellation, and always do some of the
//! work on the calling thread. So the clock is where Python gets its turn, with no thread of ours
//! that a fork could lose.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use grundy::{Budget, Error, ErrorKind, Result};
use pyo3::prelude::*;

use crate::errors::exception;

/// Taking the GIL from a busy thread costs 5 ms, so this bounds the loss at a twentieth.
const TURNS_WITHOUT_GIL: Duration = Duration::from_millis(100);

/// Longer than Python's switch interval, after which a waiting thread is sure to be served.
const TURNS_WITH_GIL: Duration = Duration::from_millis(15);

/// The task, the units done, the units in all, and the findings so far.
type Report = (String, u64, Option<u64>, String);

pub struct Watch {
    origin: Instant,
    timeout: Option<Duration>,
    cancel: Arc<AtomicBool>,
    /// These two are in nanoseconds from `origin`.
    started: AtomicU64,
    next_turn: AtomicU64,
    request: Mutex<Request>,
}

#[derive(Default)]
struct Request {
    caller: Option<ThreadId>,
    holds_gil: bool,
    observer: Option<Arc<Py<PyAny>>>,
    report: Option<Report>,
    raised: Option<PyErr>,
    warnings: BTreeSet<String>,
}

/// Locks a mutex that is never held while Python runs, or is only ever used by one thread.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    pub fn new(timeout: Option<Duration>) -> Arc<Watch> {
        Arc::new(Watch {
            origin: Instant::now(),
            timeout,
            cancel: Arc::default(),
            started: 0.into(),
            next_turn: u64::MAX.into(),
            request: Mutex::default(),
        })
    }

    /// A budget that reports to this watch.
    pub fn budget(self: &Arc<Self>) -> Budget {
        let (timer, listener) = (Arc::clone(self), Arc::clone(self));
        Budget::new()
            // With no timeout at all, the clock would never be read.
            .timeout(self.timeout.unwrap_or(Duration::MAX))
            .cancel_flag(Arc::clone(&self.cancel))
            .clock(move || timer.now())
            .progress(move |progress| {
                let (task, detail) = (progress.task.into(), progress.detail.into());
                lock(&listener.request).report =
                    Some((task, progress.done, progress.total, detail));
            })
    }

    /// Has `observer` called with the latest report, or `None`, on each of Python's turns.
    pub fn observe(&self, observer: Option<Py<PyAny>>) {
        let _earlier = std::mem::replace(&mut lock(&self.request).observer, observer.map(Arc::new));
    }

    pub fn report(&self, task: String, done: u64) {
        lock(&self.request).report = Some((task, done, None, String::new()));
    }

    /// Keeps a warning until the request ends, when Python can be called.
    pub fn warn(&self, warning: &str) {
        lock(&self.request).warnings.insert(warning.into());
    }

    /// Runs one request. Work that calls Python often keeps the GIL, since winning it back from a
    /// busy thread for every position would take far longer than the work.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        holds_gil: bool,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> PyResult<T> {
        let now = self.origin.elapsed();
        self.started.store(now.as_nanos() as u64, Relaxed);
        self.cancel.store(false, Relaxed);
        let mut request = lock(&self.request);
        (request.caller, request.holds_gil) = (Some(thread::current().id()), holds_gil);
        request.report = None;
        drop(request);
        self.schedule(now, holds_gil);

        let result = if holds_gil { work() } else { py.detach(work) };

        self.next_turn.store(u64::MAX, Relaxed);
        let raised = lock(&self.request).raised.take();
        let warnings = std::mem::take(&mut lock(&self.request).warnings);
        for warning in warnings.into_iter().filter(|_| raised.is_none()) {
            py.import("grundy._errors")?.call_method1("warn", (warning,))?;
        }
        raised.map_or_else(|| result.map_err(|error| exception(py, &error)), Err)
    }

    /// Ends the request, which will then raise `raised` whatever the engines make of the error.
    pub fn fail(&self, raised: PyErr) -> Error {
        self.cancel.store(true, Relaxed);
        let mut request = lock(&self.request);
        if request.raised.is_none() {
            request.raised = Some(raised);
        }
        interrupted()
    }

    /// What a meter's check does, for work that no meter counts.
    pub fn check(&self) -> Result<()> {
        let elapsed = self.now().saturating_sub(Duration::from_nanos(self.started.load(Relaxed)));
        match self.timeout {
            _ if self.cancel.load(Relaxed) => Err(interrupted()),
            Some(timeout) if elapsed >= timeout => {
                let seconds = timeout.as_secs_f64();
                Err(Error::timeout(format!("the time limit of {seconds} s was reached")))
            }
            _ => Ok(()),
        }
    }

    /// Runs Python code for the request, unless that has been stopped.
    pub fn in_python<T>(&self, work: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T> {
        self.check()?;
        self.describing(work)
    }

    /// Runs Python code that even a request out of time needs, to say how far it got. Any thread
    /// but the caller's would wait for ever for the GIL that the caller holds.
    pub fn describing<T>(&self, work: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T> {
        if lock(&self.request).caller != Some(thread::current().id()) {
            return Err(Error::unsupported("a Python function cannot run on a solver's threads")
                .with_hint("pass `threads=1`"));
        }
        Python::attach(work).map_err(|raised| self.fail(raised))
    }

    fn now(&self) -> Duration {
        let now = self.origin.elapsed();
        if now.as_nanos() as u64 >= self.next_turn.load(Relaxed) {
            self.give_turn();
        }
        now
    }

    #[cold]
    fn give_turn(&self) {
        let request = lock(&self.request);
        if request.caller != Some(thread::current().id()) || request.raised.is_some() {
            return;
        }
        let (observer, report) = (request.observer.clone(), request.report.clone());
        let holds_gil = request.holds_gil;
        drop(request);
        let turn = Python::attach(|py| {
            if holds_gil {
                py.detach(|| ());
            }
            py.check_signals()?;
            observer.map_or(Ok(()), |observer| observer.call1(py, (report,)).map(drop))
        });
        if let Err(raised) = turn {
            self.fail(raised);
        }
        self.schedule(self.origin.elapsed(), holds_gil);
    }

    fn schedule(&self, now: Duration, holds_gil: bool) {
        let pause = if holds_gil { TURNS_WITH_GIL } else { TURNS_WITHOUT_GIL };
        self.next_turn.store((now + pause).as_nanos() as u64, Relaxed);
    }
}

fn interrupted() -> Error {
    Error::new(ErrorKind::Interrupted, "interrupted")
}
