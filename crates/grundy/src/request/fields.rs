//! Reads the fields of a request.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::str::FromStr;
use std::sync::Arc;
use std::time::SystemTime;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::games::files::Files;
use crate::graph::{GraphOptions, is_file};
use crate::position::Position;
use crate::query::check::Claim;
use crate::rules::RuleText;
use crate::solver::Solver;
use crate::text::{choose, did_you_mean, shorten, within};
use crate::value::{Outcome, Play};

/// The fields that every request may have.
const COMMON: [&str; 6] = ["ask", "play", "rules", "files", "graph_format", "first_line"];

/// What errors call the text of the rules. No graph has this name, as it has no extension.
pub(super) const RULES: &str = "rules";

/// The longest position, in characters. Most answers repeat theirs.
const LONGEST_POSITION: usize = 1 << 20;

pub(super) struct Request(Map<String, Value>);

impl Request {
    pub(super) fn read(text: &str) -> Result<Request> {
        let malformed = |error: serde_json::Error| {
            let cause = shorten(&error.to_string(), 200);
            Error::input(format!("the request is not a JSON object: {cause}"))
        };
        serde_json::from_str(text).map(Request).map_err(malformed)
    }

    /// A misspelt field, if ignored, would get the answer to another question.
    pub(super) fn refuse_other_fields(&self, own: &[&str]) -> Result<()> {
        let known = [own, &COMMON].concat();
        let Some(other) = self.0.keys().find(|name| !known.contains(&name.as_str())) else {
            return Ok(());
        };
        let hint = did_you_mean(other, known.iter().copied());
        Err(Error::input(format!("this request has no field `{}`", shorten(other, 60)))
            .with_hint(hint.unwrap_or_else(|| format!("its fields are {}", known.join(", ")))))
    }

    /// A field that may be absent or `null`.
    pub(super) fn get<'a, T: Deserialize<'a>>(&'a self, name: &str) -> Result<Option<T>> {
        let value = self.0.get(name).filter(|value| !value.is_null());
        value.map(T::deserialize).transpose().map_err(|error| wrong(name, &error.to_string()))
    }

    pub(super) fn text(&self, name: &str) -> Result<&str> {
        self.get(name)?.ok_or_else(|| missing(name))
    }

    /// A field that holds one of a few words.
    pub(super) fn word<T: Copy>(&self, name: &str, words: &[(&str, T)]) -> Result<Option<T>> {
        let meaning = self.get(name)?.map(|given| choose(given, words));
        meaning.transpose().map_err(|cause| wrong(name, &cause))
    }

    /// A field that holds the name of an option.
    pub(super) fn named<T: FromStr<Err = Error>>(&self, name: &str) -> Result<Option<T>> {
        let meaning = self.get(name)?.map(T::from_str);
        meaning.transpose().map_err(|error| wrong(name, error.message()))
    }

    pub(super) fn play(&self) -> Result<Play> {
        Ok(self.named("play")?.unwrap_or_default())
    }

    /// The conjecture, if there is one.
    pub(super) fn claim(&self) -> Result<Option<Claim<'_>>> {
        let given = [self.get("claim")?, self.get("nimber")?, self.get("value")?];
        Ok(Some(match (given, self.named("outcome")?) {
            ([None, None, None], None) => return Ok(None),
            ([Some(text), None, None], about) => Claim::Outcome(about.unwrap_or(Outcome::P), text),
            ([None, Some(text), None], None) => Claim::Nimber(text),
            ([None, None, Some(text)], None) => Claim::Value(text),
            _ => return Err(not_one_claim()),
        }))
    }

    pub(super) fn position(&self, name: &str, solver: &mut Solver) -> Result<Position> {
        let position = solver.parse(self.text(name)?)?;
        spelt_out(&position).map(|_| position)
    }

    /// The text that `files` holds under `name`.
    pub(super) fn file(&self, name: &str) -> Option<&str> {
        self.0.get("files")?.get(name)?.as_str()
    }

    pub(super) fn sources(&self) -> Result<Sources> {
        let files: BTreeMap<String, String> = self.get("files")?.unwrap_or_default();
        if let Some(name) = files.keys().find(|name| !is_file(name)) {
            let cause = format!("`{}` has no extension", shorten(name, 60));
            return Err(wrong("files", &cause).with_hint("use a name such as `graph.txt`"));
        }
        let options = GraphOptions {
            format: self.named("graph_format")?,
            first_line: self.named("first_line")?,
        };
        let rules = self.get("rules")?.unwrap_or_default();
        Ok(Sources { rules, files: Texts(Arc::new(files)), options })
    }
}

/// The whole notation of a position.
pub(super) fn spelt_out(position: &Position) -> Result<String> {
    within(position, LONGEST_POSITION).map_err(|_| {
        Error::limit("the position takes more than a million characters to write down")
            .with_hint("the `grundy` command takes larger positions")
    })
}

pub(super) fn missing(name: &str) -> Error {
    Error::input(format!("this request needs the field `{name}`"))
}

pub(super) fn not_one_claim() -> Error {
    Error::input("this request needs one of `claim`, `nimber` and `value`")
        .with_hint("`outcome` goes only with `claim`, and `value` only with `check`")
}

fn wrong(name: &str, cause: &str) -> Error {
    Error::input(format!("the field `{name}` is wrong: {}", shorten(cause, 300)))
}

/// All of a request that changes what its positions mean.
#[derive(PartialEq)]
pub(super) struct Sources {
    rules: String,
    files: Texts,
    options: GraphOptions,
}

impl Sources {
    pub(super) fn teach(&self, solver: &mut Solver) -> Result<()> {
        solver.set_files(self.files.clone());
        solver.set_graph_options(self.options.clone());
        let given = !self.rules.trim().is_empty();
        solver.add_rules(given.then(|| RuleText::from_file(RULES, &self.rules)))
    }
}

/// The only files that a request can name: those that came with it.
#[derive(Clone, PartialEq)]
struct Texts(Arc<BTreeMap<String, String>>);

impl Files for Texts {
    fn open(&self, path: &str) -> io::Result<Box<dyn Read + '_>> {
        match self.0.get(path) {
            Some(text) => Ok(Box::new(text.as_bytes())),
            None => Err(io::Error::other("only a graph that was pasted or sent can be named here")),
        }
    }

    fn modified(&self, _: &str) -> Option<SystemTime> {
        None
    }
}
