//! Visits JSON values as slices of the text, which keeps their places and builds no tree.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::{Error, Result};

/// The values of an object's keys, each of which has several spellings.
pub(super) fn fields<'a, const N: usize>(
    object: &'a str,
    keys: [&[&str]; N],
) -> Result<[Option<&'a str>; N]> {
    let mut values = [None; N];
    each(object, |key, value| {
        let key = key.trim_matches('"');
        let spelt = |spellings: &&[&str]| spellings.iter().any(|s| s.eq_ignore_ascii_case(key));
        if let Some(at) = keys.iter().position(spelt) {
            values[at] = Some(value);
        }
        Ok(())
    })?;
    Ok(values)
}

/// Visits each key and value of an object, or each item of a list with an empty key.
pub(super) fn each<'a>(
    json: &'a str,
    visit: impl FnMut(&'a str, &'a str) -> Result<()>,
) -> Result<()> {
    let mut failure = None;
    let visitor = Each { visit, failure: &mut failure };
    serde_json::Deserializer::from_str(json)
        .deserialize_any(visitor)
        .map_err(|_| failure.unwrap_or_else(|| Error::input("expected a JSON object or list")))
}

struct Each<'f, F> {
    visit: F,
    failure: &'f mut Option<Error>,
}

impl<'a, F: FnMut(&'a str, &'a str) -> Result<()>> Each<'_, F> {
    fn call<E: de::Error>(&mut self, key: &'a str, value: &'a RawValue) -> Result<(), E> {
        (self.visit)(key, value.get()).map_err(|error| {
            *self.failure = Some(error);
            E::custom("stopped")
        })
    }
}

impl<'a, F: FnMut(&'a str, &'a str) -> Result<()>> Visitor<'a> for Each<'_, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.call("", item)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut entries: A) -> Result<(), A::Error> {
        while let Some((key, value)) = entries.next_entry::<&RawValue, _>()? {
            self.call(key.get(), value)?;
        }
        Ok(())
    }
}
