//! Finds games by name, and builds their positions.

mod call;
mod signature;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;
use serde::Serialize;

pub(crate) use call::Call;
pub(crate) use signature::{Signature, Slot, spell};

use super::BUILT_IN;
use super::arguments::{Argument, Arguments, Given};
use super::files::{Edition, GraphSources};
use crate::budget::meter::Meter;
use crate::dice::Dice;
use crate::error::{Error, Remedy, Result};
use crate::position::{Component, Game, Position};
use crate::ruleset::Ruleset;
use crate::ruleset::context::Owner;
use crate::syntax::tree::Name;
use crate::text::{did_you_mean, shorten};

/// A built-in game's line in the registry.
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    /// Each way to write a position.
    pub(crate) takes: &'static [Signature],
    pub(crate) rules: &'static str,
    pub(crate) example: &'static str,
    /// Whether the players can have different moves.
    pub(crate) partizan: bool,
    /// A random position, small enough to solve by brute force.
    pub(crate) sample: fn(&mut Dice) -> String,
    pub(crate) build: fn(&mut Call) -> Result<Position>,
}

impl Entry {
    fn usage(&self) -> String {
        let usage = |&way| spell(self.name, way, |slot| Some(slot.to_string()));
        self.takes.iter().filter_map(usage).collect::<Vec<_>>().join(" or ")
    }
}

/// A game that the notation knows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameInfo {
    /// The name that positions start with.
    pub name: String,
    /// What the game is called in books.
    pub title: String,
    /// The notation, with capitals for what the user fills in.
    pub usage: String,
    /// How it is played.
    pub rules: String,
    /// A position to try.
    pub example: String,
    /// Whether the players can have different moves.
    pub partizan: bool,
    #[serde(skip)]
    pub(crate) takes: &'static [Signature],
    #[serde(skip)]
    sample: Option<fn(&mut Dice) -> String>,
}

impl GameInfo {
    /// A small position to practise on; the example, for a game that is not built in.
    pub fn random_position(&self, seed: u64) -> String {
        self.sample
            .map_or_else(|| self.example.clone(), |sample| sample(&mut Dice::with_seed(seed)))
    }

    /// Whether the game takes a board's size, a code and a named graph, which have no quotes.
    #[doc(hidden)]
    pub fn takes_unquoted(&self) -> [bool; 3] {
        [Slot::Size, Slot::Code, Slot::Family].map(|wanted| self.slots().any(|slot| slot == wanted))
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> {
        self.takes.iter().flat_map(|&(parameters, arguments)| [parameters, arguments].concat())
    }

    /// Describes a game that is not built in.
    pub(crate) fn custom(name: &str, rules: &str, example: String) -> GameInfo {
        let (name, rules) = (name.to_owned(), rules.to_owned());
        GameInfo {
            title: name.clone(),
            usage: format!("{name}(...)"),
            name,
            rules,
            example,
            partizan: false,
            takes: &[],
            sample: None,
        }
    }
}

pub(crate) type Build = dyn Fn(&mut Call) -> Result<Position> + Send + Sync;

/// The games that one solver can read. A clone builds the very same games, with the same tables.
#[derive(Clone, Default)]
pub(crate) struct Registry {
    /// Games written in Rust.
    custom: Vec<(GameInfo, Arc<Build>)>,
    /// Games written as rules.
    rules: Arc<Written>,
    pub(crate) graphs: GraphSources,
    made: Arc<Mutex<Made>>,
}

/// A rule file may define very many games, so they are shared, and found by their names in lower case.
#[derive(Default)]
struct Written {
    games: Vec<(GameInfo, Arc<Build>)>,
    places: HashMap<String, usize>,
}

#[derive(Default)]
struct Made {
    /// Each ruleset once, by its printed name, so that all its positions share their tables.
    games: HashMap<String, Owner>,
    /// For each game that was built from a graph, what was read.
    editions: HashMap<String, Edition>,
}

impl Registry {
    pub(crate) fn list(&self) -> Vec<GameInfo> {
        let built_in = BUILT_IN.iter().map(|entry| GameInfo {
            name: entry.name.into(),
            title: entry.title.into(),
            usage: entry.usage(),
            takes: entry.takes,
            rules: entry.rules.into(),
            example: entry.example.into(),
            partizan: entry.partizan,
            sample: Some(entry.sample),
        });
        built_in.chain(self.added().map(|(info, _)| info.clone())).collect()
    }

    pub(crate) fn add(&mut self, info: GameInfo, build: Arc<Build>) -> Result<()> {
        if self.find(&info.name).is_some() {
            let error = Error::input(format!("there is already a game called `{}`", info.name));
            return Err(error.with_hint("choose another name"));
        }
        self.custom.push((info, build));
        Ok(())
    }

    /// Replaces the games that are written as rules.
    pub(crate) fn set_rules(&mut self, games: Vec<(GameInfo, Arc<Build>)>) {
        let places =
            games.iter().map(|(info, _)| info.name.to_ascii_lowercase()).zip(0..).collect();
        self.rules = Arc::new(Written { games, places });
    }

    /// A clone for rules to keep, which must not keep them alive in turn.
    pub(crate) fn without_rules(&self) -> Registry {
        Registry { rules: Arc::default(), ..self.clone() }
    }

    pub(crate) fn is_written_as_rules(&self, name: &str) -> bool {
        self.rules.places.contains_key(&name.to_ascii_lowercase())
    }

    /// Whether `name` is a game in which the players can have different moves.
    pub(crate) fn is_partizan(&self, name: &Name) -> bool {
        self.find(&name.text).is_some_and(|index| match self.added_at(index) {
            Some((info, _)) => info.partizan,
            None => BUILT_IN[index].partizan,
        })
    }

    /// Records that the game which was added last is partizan.
    pub(crate) fn mark_last_partizan(&mut self) {
        self.custom.iter_mut().rev().take(1).for_each(|(info, _)| info.partizan = true);
    }

    fn added(&self) -> impl Iterator<Item = &(GameInfo, Arc<Build>)> {
        self.custom.iter().chain(&self.rules.games)
    }

    fn added_at(&self, index: usize) -> Option<&(GameInfo, Arc<Build>)> {
        self.added().nth(index.checked_sub(BUILT_IN.len())?)
    }

    fn made(&self) -> MutexGuard<'_, Made> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let custom = self.added().map(|(info, _)| info.name.as_str());
        BUILT_IN.iter().map(|entry| entry.name).chain(custom)
    }

    /// The index of a game among the built-in ones and then the custom ones.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        let in_rust = BUILT_IN.len() + self.custom.len();
        let written = |name: &str| Some(in_rust + self.rules.places.get(name)?);
        let is_named = |known: &str| known.eq_ignore_ascii_case(name);
        written(name)
            .or_else(|| BUILT_IN.iter().position(|entry| is_named(entry.name)))
            .or_else(|| self.names().take(in_rust).position(is_named))
            .or_else(|| written(&name.to_ascii_lowercase()))
    }

    /// As [`find`](Self::find), with a suggestion for a name that is unknown.
    pub(crate) fn require(&self, name: &Name) -> Result<usize> {
        self.find(&name.text).ok_or_else(|| {
            let hint = match name.text.to_ascii_lowercase().as_str() {
                "up" | "down" | "star" => {
                    Some("up, down and star are written `^`, `v` and `*`".into())
                }
                "v" => Some("a computed number of downs is written `-^(n)`".into()),
                _ => did_you_mean(&name.text, self.names()),
            };
            let error = Error::input(format!("unknown game `{}`", shorten(&name.text, 60)));
            let error = error.at(name.span.clone()).with_remedy("{}", [Remedy::Games]);
            hint.into_iter().fold(error, Error::with_hint)
        })
    }

    pub(crate) fn build(
        &self,
        name: &Name,
        parameters: Arguments,
        arguments: Arguments,
        meter: &Meter,
    ) -> Result<Position> {
        let index = self.require(name)?;
        let (build, example): (&Build, &str) = match self.added_at(index) {
            Some((info, build)) => (&**build, &info.example),
            None => (&BUILT_IN[index].build, BUILT_IN[index].example),
        };
        let name = &name.text;
        build(&mut Call { parameters, arguments, meter, name, example, registry: self })
    }

    /// The heap of size 0 in the named game, or `None` if the game is not played on one heap.
    pub(crate) fn empty_heap(
        &self,
        name: &Name,
        parameters: Arguments,
        meter: &Meter,
    ) -> Result<Option<Component>> {
        // No text stands behind this argument, which tells its errors from the parameters'.
        const NOWHERE: std::ops::Range<usize> = usize::MAX..usize::MAX;
        let zero = Argument { given: Given::Number(0), span: NOWHERE };
        let arguments = Arguments { items: vec![zero], span: NOWHERE, typed: true };
        match self.build(name, parameters, arguments, meter) {
            Ok(position) => Ok(position.components().first().and_then(|first| first.heap(0))),
            Err(error) if error.span() == Some(NOWHERE) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// `*size`.
    pub(crate) fn star(&self, size: &Argument) -> Result<Position> {
        size.natural("a nimber").map(super::nim::star)
    }

    fn game<R: Ruleset>(&self, ruleset: R) -> Game<R> {
        const ALWAYS_KEPT: usize = 1024;
        let Made { games, editions } = &mut *self.made();
        if let Some(game) = games.get(ruleset.name()).and_then(Game::of_owner) {
            return game;
        }
        // An endless batch may name ever more rulesets, so those with no position or table go.
        if games.len() >= games.capacity().max(ALWAYS_KEPT) {
            games.retain(|name, game| Arc::strong_count(game) > 1 || editions.contains_key(name));
            games.reserve(games.len());
        }
        let game = Game::new(ruleset);
        games.insert(game.ruleset().name().to_owned(), game.owner());
        game
    }
}
