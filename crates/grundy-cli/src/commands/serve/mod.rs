//! The page and its API, for a browser on this machine.

mod desks;
mod http;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use grundy::{Budget, Error};
use serde_json::json;

use crate::failure::Result;
use crate::options::Global;
use crate::session::Session;
use desks::{DESKS, Desks};

const DEFAULT_MEMORY: u64 = 4 << 30;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);

/// Show the page, where games are typed, explained and played, to a browser on this machine
///
/// Four requests run at once. They share --memory [default: 4G], and each has --timeout
/// [default: 120].
#[derive(Args)]
pub struct Serve {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 4786)]
    port: u16,
}

impl Serve {
    pub fn run(&self, session: &mut Session, global: &Global) -> Result {
        if global.rules.are_given() || !global.load.is_empty() {
            let error = Error::input("the page reads no rules or values from the command line");
            return Err(error.with_hint("paste rules into the page's editor").into());
        }
        let unusable = |error| {
            Error::input(format!("port {} cannot be used: {error}", self.port))
                .with_hint("`--port 0` picks a free one")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(unusable)?;
        let address = listener.local_addr().map_err(unusable)?;
        let mut budget = Budget::new()
            .memory(global.memory.unwrap_or(DEFAULT_MEMORY) / DESKS as u64)
            .timeout(global.timeout.unwrap_or(DEFAULT_TIMEOUT));
        if let Some(threads) = global.threads {
            budget = budget.threads(threads.get());
        }
        let url = format!("http://{address}/");
        let text = format!("The page is at {url} (Ctrl-C stops it)");
        session.answer(&json!({ "url": url }), text)?;
        session.flush()?;
        // Nothing is unsaved, so Ctrl-C may end the process at once.
        let served =
            session.interrupt.waiting(|| http::run(listener, Arc::new(Desks::new(budget))));
        Ok(served.map_err(|error| Error::limit(format!("the server stopped: {error}")))?)
    }
}
