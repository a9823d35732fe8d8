//! Why an engine gave no answer.

use crate::budget::meter::within_reach;
use crate::error::{Error, ErrorKind};
use crate::ruleset::context::Context;
use crate::ruleset::moves::Halt;

/// The planner goes on to another engine after the first two. Anywhere else, `?` makes a refusal.
#[derive(Debug)]
pub(crate) enum Stop {
    /// Play can cycle. This holds the refusal to give if no engine takes that.
    Cycles(Error),
    /// The engine cannot take this position, which no declared fact could have told.
    Unsuited,
    Failed(Error),
}

pub(crate) type Tried<T> = Result<T, Stop>;

impl Stop {
    /// Play can cycle along the given line.
    pub(crate) fn cycle(line: &str) -> Stop {
        let message = format!("this needs a game that always ends, and play can cycle: {line}");
        Stop::Cycles(Error::unsupported(message))
    }

    /// Adds to the error of a failure.
    pub(crate) fn map(self, change: impl FnOnce(Error) -> Error) -> Stop {
        match self {
            Stop::Failed(error) => Stop::Failed(change(error)),
            other => other,
        }
    }
}

/// Separates a failure from the results that a caller may act on.
pub(crate) fn unless_failed<T>(tried: Tried<T>) -> Result<Tried<T>, Error> {
    match tried {
        Err(Stop::Failed(error)) => Err(error),
        other => Ok(other),
    }
}

/// For a search of everything, where another that stops at its first win is still to come. That one
/// may never meet the limit or the faulty rule, and reports them if it does.
pub(super) fn exhaustive<T>(tried: Tried<T>) -> Tried<T> {
    match tried {
        Err(Stop::Failed(error)) if error.kind() != ErrorKind::Input => {
            within_reach(Err(error))?.map_err(|_| Stop::Unsuited)
        }
        Err(Stop::Failed(_)) => Err(Stop::Unsuited),
        other => other,
    }
}

/// [`Context::attempt`], for work that may stop.
pub(super) fn attempt<T>(
    steps: u64,
    cx: &mut Context,
    work: impl FnOnce(&mut Context) -> Tried<T>,
) -> Tried<Option<T>> {
    let found = cx.meter.attempt(steps, || unless_failed(cx.based(work)))?.transpose()?;
    Ok(found.map(|(found, _)| found))
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

#[doc(hidden)]
impl From<Stop> for Error {
    fn from(stop: Stop) -> Error {
        match stop {
            Stop::Cycles(error) | Stop::Failed(error) => error,
            Stop::Unsuited => Error::unsupported("no engine answers this question here"),
        }
    }
}

#[doc(hidden)]
impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Error::from(stop).into()
    }
}
