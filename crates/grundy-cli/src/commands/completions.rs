use clap::{Args, CommandFactory};
use clap_complete::Shell;
use serde_json::json;

use crate::Cli;
use crate::failure::Result;
use crate::session::Session;

/// Print the script with which a shell completes commands and flags
#[derive(Args)]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn run(&self, session: &mut Session) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "grundy", &mut script);
        let script = String::from_utf8_lossy(&script);
        session.answer(&json!({"script": script}), script.trim_end())
    }
}
