//! JSON that JavaScript reads without loss.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use serde_json::value::RawValue;

use crate::error::{Error, Result};

pub(super) type Json = Box<RawValue>;

/// The largest integer that JavaScript tells from its neighbours.
const LARGEST_EXACT: u128 = (1 << 53) - 1;

const LONGEST_ANSWER: usize = 64 << 20;

pub(super) fn encode(value: &impl Serialize) -> Result<Json> {
    let mut text = Bounded(Vec::new());
    let too_long = |_| Error::limit("the answer takes more than 64 MiB to write down");
    value.serialize(&mut Serializer::with_formatter(&mut text, Exact)).map_err(too_long)?;
    RawValue::from_string(String::from_utf8_lossy(&text.0).into_owned()).map_err(too_long)
}

/// An object of one field.
pub(super) fn field(name: &str, value: impl Serialize) -> Result<Json> {
    encode(&std::collections::BTreeMap::from([(name, value)]))
}

struct Exact;

impl Formatter for Exact {
    fn write_u64<W: Write + ?Sized>(&mut self, out: &mut W, value: u64) -> io::Result<()> {
        self.write_i128(out, value.into())
    }

    fn write_i64<W: Write + ?Sized>(&mut self, out: &mut W, value: i64) -> io::Result<()> {
        self.write_i128(out, value.into())
    }

    fn write_u128<W: Write + ?Sized>(&mut self, out: &mut W, value: u128) -> io::Result<()> {
        let quote = if value > LARGEST_EXACT { "\"" } else { "" };
        write!(out, "{quote}{value}{quote}")
    }

    fn write_i128<W: Write + ?Sized>(&mut self, out: &mut W, value: i128) -> io::Result<()> {
        let quote = if value.unsigned_abs() > LARGEST_EXACT { "\"" } else { "" };
        write!(out, "{quote}{value}{quote}")
    }
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LONGEST_ANSWER {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
