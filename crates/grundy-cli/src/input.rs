//! Standard input, a line at a time.

use std::io::{self, BufRead, BufReader, StdinLock};

use grundy::{Decoded, Error};

use crate::failure::Result;
use crate::lines::Lines;
use crate::session::Session;

pub enum Line {
    Whole(Decoded<'static>),
    /// Its end may never come, so it is not looked for.
    TooLong,
}

pub struct Input {
    bytes: BufReader<StdinLock<'static>>,
    /// `None` once the input has ended.
    lines: Option<Lines>,
}

impl Input {
    pub fn new() -> Input {
        let bytes = BufReader::with_capacity(1 << 16, io::stdin().lock());
        Input { bytes, lines: Some(Lines::new()) }
    }

    /// The next line, if it has fewer than `most` bytes, or `None` at the end of input.
    pub fn line(&mut self, session: &mut Session, most: usize) -> Result<Option<Line>> {
        let mut length = 0;
        while let Some(lines) = &mut self.lines {
            // A program that waits for each answer before it asks again must get that answer.
            if self.bytes.buffer().is_empty() {
                session.flush()?;
            }
            let bytes = match session.interrupt.waiting(|| self.bytes.fill_buf()) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read.map_err(unreadable)?,
            };
            let (taken, line) = lines.feed(bytes);
            if bytes.is_empty() {
                self.lines = None;
            }
            self.bytes.consume(taken);
            length += taken;
            if length >= most {
                return Ok(Some(Line::TooLong));
            } else if line.is_some() {
                return Ok(line.map(Line::Whole));
            }
        }
        Ok(None)
    }
}

fn unreadable(error: io::Error) -> Error {
    Error::input(format!("standard input could not be read: {error}"))
}
