//! The request-and-answer API, for JavaScript. `js/` wraps it as a package.

use std::time::Duration;

use grundy::Budget;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Where progress messages go.
    #[wasm_bindgen(typescript_type = "{ report(message: string): void }")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn report(this: &Listener, message: &str);

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

/// [`grundy::Responder`], on JavaScript's clock.
#[wasm_bindgen]
pub struct Responder(grundy::Responder);

#[wasm_bindgen]
impl Responder {
    /// Each request may use `memory` bytes and `timeout` seconds, which may be infinite.
    #[wasm_bindgen(constructor)]
    pub fn new(memory: f64, timeout: f64, listener: Listener) -> Responder {
        let clock = || Duration::from_micros((milliseconds() * 1000.0) as u64);
        let mut budget = Budget::new().memory(memory as u64).clock(clock);
        if let Ok(timeout) = Duration::try_from_secs_f64(timeout) {
            budget = budget.timeout(timeout);
        }
        Responder(grundy::Responder::new(budget).progress(move |message| listener.report(message)))
    }

    /// The last message for a request.
    pub fn respond(&mut self, request: &str) -> String {
        self.0.respond(request)
    }
}
