//! Ctrl-C: asks the engines to stop, so that they can say how far they got.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub struct Interrupt {
    pub requested: Arc<AtomicBool>,
    waiting: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn install() -> Interrupt {
        let interrupt = Interrupt { requested: Arc::default(), waiting: Arc::default() };
        let (requested, waiting) = (interrupt.requested.clone(), interrupt.waiting.clone());
        // Without a handler Ctrl-C still ends the process, so failing to set one is no error.
        let _ = ctrlc::set_handler(move || {
            if requested.swap(true, SeqCst) || waiting.load(SeqCst) {
                std::process::exit(130);
            }
        });
        interrupt
    }

    /// Runs a blocking read, during which no engine would notice Ctrl-C, so it exits at once.
    pub fn waiting<T>(&self, read: impl FnOnce() -> T) -> T {
        self.waiting.store(true, SeqCst);
        if self.requested.load(SeqCst) {
            std::process::exit(130);
        }
        let result = read();
        self.waiting.store(false, SeqCst);
        result
    }
}
