//! What a reader assumed, for the user to check.

use std::cell::RefCell;

/// The first note on each topic.
#[derive(Default)]
pub(super) struct Notes(RefCell<Vec<(&'static str, String)>>);

impl Notes {
    pub(super) fn add(&self, topic: &'static str, note: impl FnOnce() -> String) {
        if self.0.borrow().iter().all(|(known, _)| *known != topic) {
            self.0.borrow_mut().push((topic, note()));
        }
    }

    pub(super) fn take(&self) -> Vec<String> {
        self.0.take().into_iter().map(|(_, note)| note).collect()
    }
}
