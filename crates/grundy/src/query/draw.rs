//! The picture of a position.

use serde::Serialize;

use crate::choices::{Choice, MoveNamer, first_moves, first_winning};
use crate::engine::plan::judge;
use crate::error::{Error, Result};
use crate::position::{Component, Position};
use crate::ruleset::context::Context;
use crate::ruleset::scene::{Figure, Scene, shows_at_most};
use crate::solver::Solver;
use crate::text::abridged;
use crate::value::wording::{headline, owned};
use crate::value::{Play, Player};

const MOST_PANELS: u64 = 50;
const MOST_ROWS: u64 = 512;
const MOST_MARKS: usize = 30;
const MOST_CARDS: usize = 10;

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
}

fn picture(position: &Position, cx: &mut Context) -> Result<Picture> {
    let (components, namer) = (position.components(), MoveNamer::new(position));
    shows_at_most(MOST_PANELS, "heaps or parts", components.len() as u64)?;
    let (mut panels, mut rows, mut lease) = (Vec::new(), 0, cx.meter.lease());
    for (index, component) in components.iter().enumerate() {
        let scene = component.presented().scene()?.map_or_else(|| cards(component, cx), Ok)?;
        cx.tick(scene.bytes() / 64)?;
        lease.grow(scene.bytes())?;
        rows += scene.rows;
        if rows > MOST_ROWS {
            return Err(Error::limit(format!(
                "this picture would be at least {rows} cells high, and the limit is {MOST_ROWS}"
            )));
        }
        let position = Position::from(component.clone()).brief(30);
        panels.push(Panel { name: namer.component(index), position, scene });
    }
    Ok(Picture { title: abridged(position, 100), panels, caption: None, marks: Vec::new() })
}

/// The picture of a game that has none of its own: its notation, and a card for each first move.
fn cards(component: &Component, cx: &mut Context) -> Result<Scene> {
    let moves = first_moves(&component.clone().into(), MOST_CARDS + 1, cx)?;
    let card = |choice: &Choice| abridged(&owned(choice.player, &choice.label), 60);
    let mut texts = vec![component.brief()];
    texts.extend(moves.iter().take(MOST_CARDS).map(card));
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
    picture.caption = Some(headline(verdict.starts(), verdict.has_endings(), play) + some);
    Ok(())
}
