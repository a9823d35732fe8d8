//! Lines from the player: with editing and history on a terminal, and plain from a script.

use std::io::{self, BufRead, IsTerminal, Read};

use grundy::{Error, ErrorKind};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::failure::Result;
use crate::session::Session;

const LONGEST_LINE: u64 = 1 << 20;

/// Holds the line editor, if there is a terminal to edit on.
pub struct Prompt(Option<DefaultEditor>);

impl Prompt {
    pub fn new() -> Prompt {
        let interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        Prompt(interactive.then(DefaultEditor::new).and_then(|editor| editor.ok()))
    }

    /// The next line, or `None` at the end of input.
    pub fn ask(&mut self, session: &mut Session, prompt: &str) -> Result<Option<String>> {
        session.flush()?;
        let unreadable = |error: &dyn std::fmt::Display| {
            Error::input(format!("the input could not be read: {error}"))
        };
        let Some(editor) = &mut self.0 else {
            let mut bytes = Vec::new();
            let read = session
                .interrupt
                .waiting(|| io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes));
            match read.map_err(|error| unreadable(&error))? as u64 {
                0 => return Ok(None),
                LONGEST_LINE => return Err(Error::limit("a move is at most 1 MiB long").into()),
                _ => {}
            }
            let line =
                String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
            // The echo makes a script's output read like a game at the keyboard.
            if !session.json {
                session.print(format_args!("{prompt}{line}"))?;
            }
            return Ok(Some(line));
        };
        match editor.readline(prompt) {
            Ok(line) => {
                editor.add_history_entry(&line).map_err(|error| unreadable(&error))?;
                Ok(Some(line.trim().to_owned()))
            }
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => {
                Err(Error::new(ErrorKind::Interrupted, "interrupted").into())
            }
            Err(error) => Err(unreadable(&error).into()),
        }
    }
}
