//! Col and Snort: Left colours vertices blue and Right colours them red. In Col neighbours may not
//! have the same colour, and in Snort they may not differ.

mod map;
mod notation;

use std::fmt;
use std::sync::Arc;

use super::network::{layout, random_graph};
use super::registry::{Call, Entry};
use crate::dice::Dice;
use crate::engine::search::bits::Bits;
use crate::error::{Error, Result};
use crate::position::{At, MoveSink, Position, Presented, offers};
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::{Figure, Scene};
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::value::Player;
use map::Map;

pub(super) const COL: Entry = Entry {
    name: "col",
    title: "Col",
    takes: super::network::SIGNATURES,
    rules: "Colour a vertex, Left blue and Right red, so that no neighbours have the same colour. \
            The graph is given as in Node Kayles. After it, `blue(0,3)` and `red(1)` name vertices \
            that are coloured, and `left(2)` and `right(4)` those kept for one player.",
    example: "col(grid(2,3), blue(0))",
    partizan: true,
    sample: |rng| Colouring::Col.sample(rng),
    build: |call| Colouring::Col.build(call),
};

pub(super) const SNORT: Entry = Entry {
    name: "snort",
    title: "Snort",
    takes: super::network::SIGNATURES,
    rules: "Colour a vertex, Left blue and Right red, so that no neighbours have different \
            colours. The graph and its colours are given as in Col.",
    example: "snort(path(5))",
    partizan: true,
    sample: |rng| Colouring::Snort.sample(rng),
    build: |call| Colouring::Snort.build(call),
};

/// Each vertex that can be coloured without touching the others or splitting the graph multiplies
/// the parts met by about this.
const GROWTH: f64 = 2.5;

/// Left and Right, in the order of every pair of sets here.
const PLAYERS: [Player; 2] = [Player::Left, Player::Right];

/// A set of vertices for each player.
type Sides = [u128; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Colouring {
    Col,
    Snort,
}

/// A graph with some of its vertices coloured.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Painting {
    /// The vertices that a player has coloured, or could if no neighbour were coloured. A vertex
    /// that is on neither side is not in the position.
    sides: Sides,
    coloured: u128,
    map: Arc<Map>,
}

impl Painting {
    fn vertices(&self) -> u128 {
        self.sides[0] | self.sides[1]
    }

    fn label(&self, vertex: u32) -> String {
        format!("colour {}", self.map.network.names[vertex as usize])
    }

    #[inline]
    fn colour(&self, side: usize, vertex: u32, visit: &mut impl Visitor<Painting>) -> Visit {
        let mut after = self.clone();
        after.coloured |= 1 << vertex;
        after.sides[1 - side] &= !(1 << vertex);
        visit(Move::to(&after).by(PLAYERS[side]).label(&|| self.label(vertex)))
    }

    /// The one vertex that `words` name, with or without a verb.
    fn typed_vertex(&self, words: &MoveWords) -> Option<u32> {
        const VERBS: [&str; 8] =
            ["", "colour", "color", "paint", "play", "take", "vertex", "colour vertex"];
        let mut named = self.vertices().members().filter(|&vertex| {
            let name = &self.map.network.names[vertex as usize];
            VERBS.iter().any(|verb| MoveWords::new(&format!("{verb} {name}")).as_ref() == Ok(words))
        });
        named.next().filter(|_| named.next().is_none())
    }
}

impl Colouring {
    fn sample(self, rng: &mut Dice) -> String {
        let order = rng.usize(3..=5);
        let graph = random_graph(order, rng);
        match ["", "", "left", "right"][rng.usize(..4)] {
            "" => format!("{}({graph})", self.name()),
            side => format!("{}({graph}, {side}({}))", self.name(), rng.usize(..order)),
        }
    }

    fn build(self, call: &mut Call) -> Result<Position> {
        let painting = notation::read(self, call)?;
        Ok(call.game(self).at(painting))
    }

    /// The side whose colour keeps `side` from the vertices next to it.
    fn barrier(self, side: usize) -> usize {
        if self == Colouring::Col { side } else { 1 - side }
    }

    /// The vertices that each player may colour now.
    #[inline]
    fn open(self, Painting { sides, coloured, map }: &Painting) -> Sides {
        [0, 1].map(|side| {
            sides[side] & !coloured & !map.next_to(sides[self.barrier(side)] & coloured)
        })
    }

    /// The part that holds the first of `among`. An edge joins its ends only while colouring one
    /// can close the other to somebody.
    #[inline]
    fn first_part(self, map: &Map, open: Sides, among: u128) -> u128 {
        let (mut part, mut edge) = (among.lowest(), among.lowest());
        while edge != 0 && part != among {
            let mut reached = 0;
            for vertex in edge.members() {
                let closes = |side: usize| match open[self.barrier(side)] >> vertex & 1 {
                    0 => 0,
                    _ => open[side],
                };
                reached |= map.network.neighbours[vertex as usize] & (closes(0) | closes(1));
            }
            edge = reached & among & !part;
            part |= edge;
        }
        part
    }

    #[inline]
    fn parts(self, map: &Map, open: Sides) -> impl Iterator<Item = u128> {
        let mut rest = open[0] | open[1];
        std::iter::from_fn(move || {
            let part = self.first_part(map, open, rest);
            rest ^= part;
            (part != 0).then_some(part)
        })
    }

    /// How many free vertices of a part, no two of them neighbours or twins, can go and leave it
    /// in one piece.
    fn spare_vertices(self, map: &Map, open: Sides, mut part: u128) -> u32 {
        let (mut count, mut barred) = (0, 0u128);
        for vertex in (part & open[0] & open[1]).members() {
            let rest = part & !(1 << vertex);
            if barred >> vertex & 1 == 0 && self.first_part(map, open, rest) == rest {
                barred |= map.network.neighbours[vertex as usize] | map.twins_of(vertex);
                (part, count) = (rest, count + 1);
            }
        }
        count
    }
}

impl Ruleset for Colouring {
    type Position = Painting;

    fn name(&self) -> &str {
        if *self == Colouring::Col { "col" } else { "snort" }
    }

    fn moves(&self, painting: &Painting, visit: &mut impl Visitor<Painting>) -> Visit {
        self.open(painting).into_iter().enumerate().try_for_each(|(side, open)| {
            open.members().try_for_each(|vertex| painting.colour(side, vertex, visit))
        })
    }

    fn write(&self, painting: &Painting, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        notation::write(painting, f)
    }

    /// Coloured vertices go, and leave their neighbours kept for one player.
    fn simplify(&self, painting: &Painting, part: &mut impl FnMut(&Painting)) {
        let (open, map) = (self.open(painting), &painting.map);
        let mut simplified = Painting { sides: open, coloured: 0, map: Arc::clone(map) };
        for vertices in self.parts(map, open) {
            simplified.sides = map.least_image(open.map(|side| side & vertices));
            part(&simplified);
        }
    }

    fn effort(&self, painting: &Painting) -> Option<Effort> {
        let (open, map) = (self.open(painting), &*painting.map);
        let spare = self.parts(map, open).map(|part| self.spare_vertices(map, open, part)).max();
        spare.map(f64::from).map(|spare| Effort::new(GROWTH.powf(spare), spare))
    }

    fn is_partizan(&self, _: &Painting) -> bool {
        true
    }

    fn negative(&self, painting: &Painting) -> Option<Painting> {
        Some(Painting { sides: [painting.sides[1], painting.sides[0]], ..painting.clone() })
    }

    offers!(Presented);
}

impl Presented for At<Colouring> {
    fn noun(&self) -> &'static str {
        "graph"
    }

    fn scene(&self) -> Result<Option<Scene>> {
        let painting = &self.position;
        let open = self.open(painting);
        let look = |vertex: usize| {
            let has = |set: u128| set >> vertex & 1 == 1;
            match (has(painting.coloured), has(painting.sides[0]), open.map(has)) {
                (true, true, _) => (Figure::Token, Some(Player::Left), " (blue)"),
                (true, false, _) => (Figure::Token, Some(Player::Right), " (red)"),
                (_, _, [true, true]) => (Figure::Vertex, None, ""),
                (_, _, [true, false]) => (Figure::Vertex, Some(Player::Left), " (Left only)"),
                (_, _, [false, true]) => (Figure::Vertex, Some(Player::Right), " (Right only)"),
                (_, _, [false, false]) => (Figure::Blocked, None, " (closed)"),
            }
        };
        let (network, vertices) = (&painting.map.network, painting.vertices());
        let (mut scene, shapes) =
            layout::scene(network, vertices, |vertex| (look(vertex).0, look(vertex).2))?;
        for vertex in vertices.members().map(|vertex| vertex as usize) {
            scene.give(shapes[vertex], look(vertex).1);
        }
        for (player, open) in PLAYERS.into_iter().zip(open) {
            for vertex in open.members() {
                let shape = shapes[vertex as usize];
                scene.place_by(player, painting.label(vertex), shape, [shape]);
            }
        }
        Ok(Some(scene))
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        let painting = &self.position;
        let visit = &mut self.game.erasing(sink);
        let Some(vertex) = painting.typed_vertex(words) else { return Ok(false) };
        let open = self.open(painting).map(|open| open >> vertex & 1 == 1);
        if open == [false; 2] {
            return Err(Error::input(match painting.coloured >> vertex & 1 {
                0 => "neither player may colour that vertex now",
                _ => "that vertex is already coloured",
            })
            .into());
        }
        let mut sides = (0..2).filter(|&side| open[side]);
        sides.try_for_each(|side| painting.colour(side, vertex, visit)).map(|()| true)
    }
}
