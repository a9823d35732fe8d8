//! Lines from the player: with editing and history on a terminal, and plain from a script.

use std::io::{self, IsTerminal};

use grundy::{Error, ErrorKind};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::failure::Result;
use crate::input::{Input, Line};
use crate::session::Session;

const LONGEST_LINE: usize = 1 << 20;

pub enum Prompt {
    Terminal(Box<DefaultEditor>),
    Script(Input),
}

impl Prompt {
    pub fn new() -> Prompt {
        let interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        let editor = interactive.then(DefaultEditor::new).and_then(|editor| editor.ok());
        editor
            .map_or_else(|| Prompt::Script(Input::new()), |editor| Prompt::Terminal(editor.into()))
    }

    /// The next line or why it is not text, or `None` at the end of input.
    pub fn ask(
        &mut self,
        session: &mut Session,
        prompt: &str,
    ) -> Result<Option<grundy::Result<String>>> {
        session.flush()?;
        let unreadable = |error: &dyn std::fmt::Display| {
            Error::input(format!("the input could not be read: {error}"))
        };
        let editor = match self {
            Prompt::Terminal(editor) => editor,
            Prompt::Script(input) => return scripted(input, session, prompt),
        };
        match editor.readline(prompt) {
            Ok(line) => {
                editor.add_history_entry(&line).map_err(|error| unreadable(&error))?;
                Ok(Some(Ok(line.trim().to_owned())))
            }
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => {
                Err(Error::new(ErrorKind::Interrupted, "interrupted").into())
            }
            Err(error) => Err(unreadable(&error).into()),
        }
    }
}

fn scripted(
    input: &mut Input,
    session: &mut Session,
    prompt: &str,
) -> Result<Option<grundy::Result<String>>> {
    let line = match input.line(session, LONGEST_LINE)? {
        None => return Ok(None),
        Some(Line::TooLong) => return Err(Error::limit("a move is at most 1 MiB long").into()),
        // Scripts that were joined end to end have a byte-order mark each.
        Some(Line::Whole(line)) => {
            line.text().map(|line| line.trim_start_matches('\u{feff}').trim().to_owned())
        }
    };
    // The echo makes a script's output read like a game at the keyboard.
    if !session.json {
        session.print(format_args!("{prompt}{}", line.as_deref().unwrap_or_default()))?;
    }
    Ok(Some(line))
}
