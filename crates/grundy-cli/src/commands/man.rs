use std::path::PathBuf;

use clap::{Args, CommandFactory};
use grundy::Error;
use serde_json::json;

use crate::Cli;
use crate::failure::Result;
use crate::session::Session;

/// Print the man page
#[derive(Args)]
pub struct Man {
    /// Write grundy.1, and a page for each command, into this folder instead
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

impl Man {
    pub fn run(&self, session: &mut Session) -> Result {
        let command = Cli::command().disable_help_subcommand(true);
        let Some(dir) = &self.dir else {
            let mut page = Vec::new();
            clap_mangen::Man::new(command).render(&mut page)?;
            let page = String::from_utf8_lossy(&page);
            return session.answer(&json!({"page": page}), page.trim_end());
        };
        std::fs::create_dir_all(dir)
            .and_then(|()| clap_mangen::generate_to(command, dir))
            .map_err(|error| {
                Error::input(format!("{} could not be written: {error}", dir.display()))
            })?;
        let dir = dir.to_string_lossy();
        session.answer(&json!({"dir": dir}), format_args!("The man pages are in {dir}."))
    }
}
