//! What a game's entry builds a position from.

use super::{Made, Registry};
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::games::arguments::Arguments;
use crate::graph::{Graph, Kind};
use crate::position::{Game, Position};
use crate::ruleset::Ruleset;

/// How many games on graphs a solver remembers.
const GRAPHS_KEPT: usize = 256;

/// One use of a game's name, for its entry to build.
pub(crate) struct Call<'a> {
    pub(crate) parameters: Arguments,
    pub(crate) arguments: Arguments,
    pub(crate) meter: &'a Meter,
    pub(super) name: &'a str,
    /// A position of the game, for hints.
    pub(super) example: &'a str,
    pub(crate) registry: &'a Registry,
}

impl Call<'_> {
    /// The solver's one copy of `ruleset`. Its name must spell out every parameter.
    pub(crate) fn game<R: Ruleset>(&mut self, ruleset: R) -> Game<R> {
        self.registry.game(ruleset)
    }

    /// The graph that is typed between quotes, or is in the file named there.
    pub(crate) fn graph(&self, quoted: &str, kind: Kind) -> Result<Graph> {
        self.registry.graphs.read(quoted, kind, self.meter)
    }

    /// The solver's one copy of the game called `name`, which `make` builds from a quoted graph.
    /// The graph is read again only if its file has changed.
    pub(crate) fn graph_game<R: Ruleset>(
        &mut self,
        name: &str,
        quoted: &str,
        kind: Kind,
        make: impl FnOnce(Graph) -> Result<R>,
    ) -> Result<Game<R>> {
        let edition = self.registry.graphs.edition(quoted);
        let Made { games, editions } = &mut *self.registry.made();
        let known = games.get(name).and_then(Game::of_owner);
        if let Some(game) = known.filter(|_| editions.get(name) == Some(&edition)) {
            return Ok(game);
        }
        let game = Game::new(make(self.graph(quoted, kind)?)?);
        // Positions keep their own games alive, so this only frees graphs that a batch has left behind.
        if editions.len() >= GRAPHS_KEPT {
            editions.drain().for_each(|(name, _)| drop(games.remove(&name)));
        }
        games.insert(name.to_owned(), game.owner());
        editions.insert(name.to_owned(), edition);
        Ok(game)
    }

    /// The error for a list of the wrong shape: "`rook` takes {wanted}".
    pub(crate) fn misuse(&self, list: &Arguments, wanted: &str) -> Error {
        Error::input(format!("`{}` takes {wanted}", self.name))
            .at(list.span.clone())
            .with_hint(format!("for example, `{}`", self.example))
    }

    pub(crate) fn no_parameters(&self) -> Result<()> {
        match self.parameters.typed {
            true => Err(self.misuse(&self.parameters, "round brackets only")),
            false => Ok(()),
        }
    }

    /// Exactly `N` numbers from `list`; `wanted` describes them all and `what` each.
    pub(crate) fn exactly<const N: usize>(
        &self,
        list: &Arguments,
        wanted: &str,
        what: &str,
    ) -> Result<[u64; N]> {
        list.naturals(what)?.try_into().map_err(|_| self.misuse(list, wanted))
    }

    /// The arguments as any number of numbers, which have to be there even if there are none.
    pub(crate) fn numbers(&self, what: &str) -> Result<Vec<u64>> {
        if !self.arguments.typed {
            return Err(self.misuse(&self.arguments, "a position in round brackets"));
        }
        self.arguments.naturals(what)
    }

    /// The sum of one heap of `ruleset` for each argument.
    pub(crate) fn heaps<R: Ruleset<Position = u64>>(&mut self, ruleset: R) -> Result<Position> {
        let (sizes, game) = (self.numbers("a heap")?, self.game(ruleset));
        Ok(Position::listing(sizes.into_iter().map(|size| game.component(size)).collect()))
    }
}
