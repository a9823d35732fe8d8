//! The few threads on which requests are answered, each with a responder and its tables.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};

use grundy::{Budget, ErrorKind, Responder};
use hyper::body::{Body, Bytes, Frame};
use tokio::sync::{Semaphore, mpsc};

/// How many requests are worked on at once. The others wait their turn.
pub const DESKS: usize = 4;

/// As much as the main thread has, which the library's fixed depths of recursion are sized for.
const STACK_BYTES: usize = 8 << 20;

/// Progress that a slow client has not read is dropped beyond this many messages.
const BACKLOG: usize = 16;

pub struct Desks {
    budget: Budget,
    /// The one that was used last is at the end, as its tables are the likeliest to serve again.
    idle: Mutex<Vec<Desk>>,
    free: Arc<Semaphore>,
}

struct Desk {
    responder: Responder,
    cancel: Arc<AtomicBool>,
    client: Arc<Mutex<Option<mpsc::Sender<Bytes>>>>,
}

impl Desk {
    fn new(budget: &Budget) -> Desk {
        let (cancel, client) = (Arc::<AtomicBool>::default(), Arc::<Mutex<Option<_>>>::default());
        let (budget, listener) = (budget.clone().cancel_flag(cancel.clone()), client.clone());
        let responder = Responder::new(budget).progress(move |message| {
            if let Some::<&mpsc::Sender<Bytes>>(client) = lock(&listener).as_ref() {
                let _ = client.try_send(line(message.into()));
            }
        });
        Desk { responder, cancel, client }
    }
}

impl Desks {
    pub fn new(budget: Budget) -> Desks {
        Desks { budget, idle: Mutex::default(), free: Arc::new(Semaphore::new(DESKS)) }
    }

    /// The messages that answer `request`. Dropping them stops the work.
    pub fn submit(self: Arc<Self>, request: String) -> Messages {
        let (client, messages) = mpsc::channel(BACKLOG);
        tokio::spawn(async move {
            let Ok(turn) = self.free.clone().acquire_owned().await else { return };
            if client.is_closed() {
                return;
            }
            let answer = self.answer(request, &client).await;
            drop(turn);
            let _ = client.send(line(answer)).await;
        });
        Messages(messages)
    }

    async fn answer(&self, request: String, client: &mpsc::Sender<Bytes>) -> String {
        let mut desk = lock(&self.idle).pop().unwrap_or_else(|| Desk::new(&self.budget));
        desk.cancel.store(false, SeqCst);
        *lock(&desk.client) = Some(client.clone());
        let (cancel, watched) = (desk.cancel.clone(), client.clone());
        let watcher = tokio::spawn(async move {
            watched.closed().await;
            cancel.store(true, SeqCst);
        });
        let (done, result) = tokio::sync::oneshot::channel();
        // A thread that does not start, or that panics, drops `done` and its desk.
        let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let answer = desk.responder.respond(&request);
            *lock(&desk.client) = None;
            let _ = done.send((desk, answer));
        });
        let result = result.await;
        // Tasks share one thread, so the watcher cannot go on to cancel the next request.
        watcher.abort();
        match result {
            Ok((desk, answer)) => {
                lock(&self.idle).push(desk);
                answer
            }
            Err(_) => refusal(ErrorKind::Interrupted, "the engine stopped unexpectedly"),
        }
    }
}

/// An error of the server's own, in the form that the API gives its errors.
pub fn refusal(kind: ErrorKind, message: &str) -> String {
    serde_json::json!({"error": {"kind": kind, "message": message, "hint": null, "place": null}})
        .to_string()
}

pub fn line(message: String) -> Bytes {
    (message + "\n").into()
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The body of a response: a message a line.
pub struct Messages(mpsc::Receiver<Bytes>);

impl Body for Messages {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_recv(context).map(|line| line.map(|line| Ok(Frame::data(line))))
    }
}
