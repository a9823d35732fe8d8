//! `--rules` and `--rule`: games of one's own.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use grundy::{Decoded, Error, RuleText};

use crate::failure::Result;
use crate::session::Session;

/// A little more than the longest text that the library parses, in UTF-16.
const LONGEST_FILE: u64 = 130 << 20;

#[derive(Args)]
#[command(next_help_heading = "Games of your own")]
pub struct RuleFlags {
    /// A rule, such as "take(n) -> take(n - k) for k in [1,3,4]"; may be repeated
    #[arg(long, global = true, value_name = "TEXT")]
    rule: Vec<String>,
    /// A .game file of rules; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    rules: Vec<PathBuf>,
}

impl RuleFlags {
    pub fn are_given(&self) -> bool {
        !self.rule.is_empty() || !self.rules.is_empty()
    }

    pub fn load(&self, session: &mut Session) -> Result {
        let mut texts = Vec::new();
        for path in &self.rules {
            let bytes =
                session.interrupt.waiting(|| read(path)).map_err(|e| unreadable(path, &e))?;
            let name = path.to_string_lossy();
            let text = Decoded::rules(&bytes).map_err(|error| error.in_file(&name))?;
            texts.push(RuleText::from_file(&name, &text));
        }
        for (text, number) in self.rule.iter().zip(1..) {
            texts.push(match self.rule.len() {
                1 => text.as_str().into(),
                _ => RuleText::from_file(&format!("--rule {number}"), text),
            });
        }
        Ok(session.solver.add_rules(texts).map_err(|error| {
            match self.rule.iter().find(|text| text.ends_with(".game") && !text.contains('(')) {
                Some(file) => error.with_hint(format!("to read a file, write `--rules {file}`")),
                None => error,
            }
        })?)
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LONGEST_FILE).read_to_end(&mut bytes).map(|_| bytes)
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    let error = Error::input(format!("{} could not be read: {cause}", path.display()));
    match path.to_string_lossy().contains("->") {
        true => error.with_hint("`--rules` takes a file; give the text of a rule with `--rule`"),
        false => error,
    }
}
