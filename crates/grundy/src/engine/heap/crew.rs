//! Runs short jobs on several threads. A thread that cannot start leaves its share to the others.

use std::sync::{Mutex, PoisonError};

use crate::error::Result;

/// Runs `own` on this thread while `work` runs on a thread for each of `members` that can start one.
pub(super) fn alongside<M: Send, R: Send, O>(
    members: &mut [M],
    work: impl Fn(&mut M) -> R + Sync,
    own: impl FnOnce() -> O,
) -> (O, Vec<R>) {
    if members.is_empty() {
        return (own(), Vec::new());
    }
    std::thread::scope(|scope| {
        let work = &work;
        let start = |member| std::thread::Builder::new().spawn_scoped(scope, move || work(member));
        let threads: Vec<_> = members.iter_mut().flat_map(start).collect();
        let own = own();
        let results = threads.into_iter().map(|thread| thread.join());
        (
            own,
            results
                .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect(),
        )
    })
}

/// Does every job, each member taking the next as it comes free. The first works on this thread.
pub(super) fn share_out<M: Send, J>(
    members: &mut [M],
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut M, J) -> Result<()> + Sync,
) -> Result<()> {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let serve = |member: &mut M| std::iter::from_fn(next).try_for_each(|job| work(member, job));
    let (first, others) = members.split_at_mut(1);
    let (own, theirs) = alongside(others, serve, || serve(&mut first[0]));
    theirs.into_iter().try_fold(own?, |(), result| result)
}
