//! Pictures of a position and of its game graph.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap};
use serde::Serialize;

use super::moves::{MoveNamer, first_moves, first_winning};
use super::solver::Solver;
use super::value::value;
use crate::engine::verdict::judge;
use crate::error::{Error, Result};
use crate::position::{Component, Position, abridged};
use crate::render::diagram::{Arc, Border, Diagram, Vertex};
use crate::render::solution::owned;
use crate::ruleset::context::Context;
use crate::ruleset::scene::{Figure, Scene};
use crate::value::{Outcome, Play, Player};

const MOST_PANELS: usize = 50;
const MOST_ROWS: u64 = 200;
const MOST_MARKS: usize = 30;
const MOST_CARDS: usize = 10;
const MOST_VERTICES: usize = 1000;
const MOST_ARCS: usize = 20_000;

/// The picture of a position. It prints as text for a terminal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Picture {
    /// The position, cut short if it is long.
    pub title: String,
    /// One for each component, from the top down.
    pub panels: Vec<Panel>,
    /// Who wins, if the winning moves were asked for.
    pub caption: Option<String>,
    /// The winning moves that are marked, in the order of their numbers.
    pub marks: Vec<Mark>,
}

/// One component in a [`Picture`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Panel {
    /// What moves call it, such as `heap 2`; empty if it is the only one.
    pub name: String,
    /// Its notation, cut short if it is long.
    pub position: String,
    /// Its shapes.
    pub scene: Scene,
}

/// A winning move in a [`Picture`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The move, as `play` accepts it.
    #[serde(rename = "move")]
    pub label: String,
    /// Who wins with it; `None` in an impartial game.
    pub player: Option<Player>,
    /// The index of the panel that it is made in.
    pub panel: usize,
    /// Its index among the moves of that panel's scene, if it has a place there.
    pub placed: Option<usize>,
}

/// Every position that can follow one, with its value and the moves between them.
#[derive(Clone, Debug)]
pub struct GameGraph(pub(crate) Diagram);

impl Solver {
    /// Draws `position`. With a convention, its winning moves under that convention are marked.
    pub fn picture(&mut self, position: &Position, winning: Option<Play>) -> Result<Picture> {
        self.request(|cx| {
            let mut picture = picture(position, cx)?;
            if let Some(play) = winning {
                mark(&mut picture, position, play, cx)?;
            }
            Ok(picture)
        })
    }

    /// Lays out the game graph of `position`. The order of a sum's components is ignored.
    pub fn game_graph(&mut self, position: &Position, play: Play) -> Result<GameGraph> {
        self.request(|cx| game_graph(position, play, cx)).map(GameGraph)
    }
}

fn picture(position: &Position, cx: &mut Context) -> Result<Picture> {
    let (components, noun) = (position.components(), position.noun());
    if components.len() > MOST_PANELS {
        let count = components.len();
        return Err(Error::limit(format!(
            "a picture shows at most {MOST_PANELS} heaps or parts, and this has {count}"
        )));
    }
    let mut panels = Vec::new();
    for (index, component) in components.iter().enumerate() {
        let name =
            if components.len() > 1 { format!("{noun} {}", index + 1) } else { String::new() };
        let scene = component.scene()?.map_or_else(|| cards(component, cx), Ok)?;
        panels.push(Panel { name, position: Position::from(component.clone()).brief(30), scene });
    }
    let rows: u64 = panels.iter().map(|panel| panel.scene.rows).sum();
    if rows > MOST_ROWS {
        return Err(Error::limit(format!(
            "this picture would be {rows} cells high, and the limit is {MOST_ROWS}"
        )));
    }
    Ok(Picture { title: abridged(position, 100), panels, caption: None, marks: Vec::new() })
}

/// The picture of a game that has none of its own: its notation, and a card for each first move.
fn cards(component: &Component, cx: &mut Context) -> Result<Scene> {
    let moves = first_moves(&component.clone().into(), MOST_CARDS + 1, cx)?;
    let mut texts = vec![component.brief()];
    texts.extend(
        moves
            .iter()
            .take(MOST_CARDS)
            .map(|choice| abridged(&owned(choice.player, &choice.label), 60)),
    );
    texts.extend((moves.len() > MOST_CARDS).then(|| "...".to_owned()));
    let width = texts.iter().map(|text| text.chars().count() as u64).max().unwrap_or(0) / 3 + 2;
    let mut scene = Scene::new(width + 1, texts.len() as u64)?;
    for (row, text) in texts.into_iter().enumerate() {
        let centre = (width - 1) as f64 / 2.0 + if row == 0 { 0.0 } else { 1.0 };
        scene.add(Figure::Card(width as f64), [centre, row as f64], text);
    }
    for (choice, shape) in moves.into_iter().take(MOST_CARDS).zip(1..) {
        scene.place_by(choice.player, choice.label, shape, []);
    }
    scene.words = Some(String::new());
    Ok(scene)
}

fn mark(picture: &mut Picture, position: &Position, play: Play, cx: &mut Context) -> Result<()> {
    let (verdict, namer) = (judge(position, play, cx)?, MoveNamer::new(position));
    let (choices, all) = first_winning(position, &verdict, MOST_MARKS, cx)?;
    for choice in choices {
        let placed = picture.panels[choice.index].scene.moves.iter().position(|placed| {
            placed.label == choice.label
                && (placed.player.is_none() || placed.player == choice.player)
        });
        let (label, player) = (namer.label(&choice), choice.player);
        picture.marks.push(Mark { label, player, panel: choice.index, placed });
    }
    let some = if all { "" } else { " Not every winning move is marked." };
    picture.caption = Some(crate::render::solution::headline(verdict.outcome, play) + some);
    Ok(())
}

fn game_graph(start: &Position, play: Play, cx: &mut Context) -> Result<Diagram> {
    let order = DefaultHashBuilder::default();
    let key = |position: &Position| -> Result<Vec<Component>> {
        let mut live = Vec::new();
        for component in position.components() {
            live.extend(component.has_moves()?.then(|| component.clone()));
        }
        let mut key = if live.is_empty() && position.noun() != "heap" {
            position.components().to_vec()
        } else {
            live
        };
        key.sort_by_cached_key(|component| order.hash_one(component));
        Ok(key)
    };
    let too_large = || {
        Error::limit(format!(
            "a game graph is drawn with at most {MOST_VERTICES} positions and {MOST_ARCS} moves, and this has more"
        ))
    };
    if start.components().len() > MOST_VERTICES {
        return Err(too_large());
    }
    let mut positions = vec![start.clone()];
    let mut known = HashMap::<_, _>::from([(key(start)?, 0)]);
    let mut arcs = Vec::new();
    let mut from = 0;
    while let Some(position) = positions.get(from).cloned() {
        let first = arcs.len();
        for choice in first_moves(&position, MOST_ARCS + 1, cx)? {
            let after = position.replacing(choice.index, &choice.parts);
            cx.tick(after.components().len() as u64)?;
            let to = *known.entry(key(&after)?).or_insert(positions.len());
            if to == positions.len() {
                positions.push(after);
            }
            if !arcs[first..].contains(&(from, to, choice.player)) {
                arcs.push((from, to, choice.player));
            }
            if positions.len() > MOST_VERTICES || arcs.len() > MOST_ARCS {
                return Err(too_large());
            }
        }
        from += 1;
    }
    let labelled = positions.iter().map(|position| vertex(position, play, cx));
    let (vertices, outcomes): (Vec<Vertex>, Vec<Outcome>) = labelled.collect::<Result<_>>()?;
    // Beside one player's moves, a move that is open to both is drawn once for each.
    let partizan = start.is_partizan();
    let owners = |player| match player {
        None if partizan => vec![Some(Player::Left), Some(Player::Right)],
        player => vec![player],
    };
    let arcs = arcs.into_iter().flat_map(|(from, to, player)| {
        owners(player).into_iter().map(move |owner| (from, to, owner))
    });
    let arc = |(from, to, player): (usize, usize, Option<Player>)| {
        let wins = |mover: Player| {
            mover.may_make(player) && outcomes[to].winner(mover.opponent()) == Some(mover)
        };
        Arc { from, to, player, winning: wins(Player::Left) || wins(Player::Right) }
    };
    let arcs = arcs.map(arc).collect();
    let title = format!(
        "The game graph of {} ({})",
        abridged(start, 100),
        crate::render::solution::convention(play)
    );
    Ok(Diagram { title, vertices, arcs })
}

fn vertex(position: &Position, play: Play, cx: &mut Context) -> Result<(Vertex, Outcome)> {
    let outcome = judge(position, play, cx)?.outcome;
    let sublabel = match play {
        Play::Normal => format!("{} ({outcome})", abridged(&value(position, cx)?, 60)),
        Play::Misere => format!("{outcome} (misère)"),
    };
    let border = Border::of(outcome);
    Ok((Vertex { label: position.brief(60), sublabel, border }, outcome))
}
