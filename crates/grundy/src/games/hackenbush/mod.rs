//! Hackenbush: cut an edge, and whatever no longer reaches the ground falls.

mod colon;
mod drawing;
mod green;
mod lesson;
mod numbers;
mod picture;
mod search;
mod standing;
mod tries;
mod typed;
mod walk;
mod winning;
mod worth;

use std::fmt;

use super::arguments::{Argument, Given};
use super::files::quote;
use super::registry::{Call, Entry, Slot};
use crate::dice::Dice;
use crate::engine::heaps::HeapTheory;
use crate::engine::partizan::{Algebra, Form, Goal, PartizanTheory, lend_algebra};
use crate::error::Result;
use crate::explain::STEPS_FOR_DETAIL;
use crate::graph::{Kind, escaped, unescaped};
use crate::position::{At, MoveSink, Position, Presented, offers};
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Lesson, Step};
use crate::ruleset::moves::{Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::value::Play;
use drawing::Drawing;
use standing::Standing;
use walk::charge;

pub(super) const HACKENBUSH: Entry = Entry {
    name: "hackenbush",
    title: "Hackenbush",
    takes: &[
        (&[], &[Slot::Graph(Kind::Coloured)]),
        (&[Slot::Vertex("GROUND")], &[Slot::Graph(Kind::Coloured)]),
    ],
    rules: "Cut an edge; whatever no longer reaches the ground falls. Left cuts blue edges, Right \
            red ones, and either green ones. The graph is a file, or edges such as `0-1,1-2 blue`. \
            An edge with no colour is green, and vertex 0 is the ground unless another is named.",
    example: r#"hackenbush("0-1 blue,1-2 red,1-3,0-4,4-5,5-0")"#,
    partizan: true,
    sample: sample_graph,
    build: build_graph,
};

pub(super) const STALK: Entry = Entry {
    name: "stalk",
    title: "Hackenbush stalks",
    takes: &[(&[], &[Slot::Drawing("COLOURS")])],
    rules: "Hackenbush on one path, given from the ground up by a letter for each edge: b for blue, \
            r for red, g for green. Left cuts blue, Right red, and either green. All above the cut \
            falls.",
    example: r#"stalk("brrb")"#,
    partizan: true,
    sample: sample_stalk,
    build: build_stalk,
};

fn sample_graph(rng: &mut Dice) -> String {
    let palettes: [&[&str]; 3] = [&[""], &[" blue", " red"], &[" blue", " red", ""]];
    let (palette, order) = (palettes[rng.usize(..3)], rng.usize(3..=6));
    let mut ends: Vec<_> = (1..order).map(|top| (rng.usize(..top), top)).collect();
    ends.extend((0..rng.usize(..=2)).map(|_| (rng.usize(..order), rng.usize(..order))));
    let edge = |(a, b)| format!("{a}-{b}{}", palette[rng.usize(..palette.len())]);
    format!("hackenbush(\"{}\")", ends.into_iter().map(edge).collect::<Vec<_>>().join(","))
}

fn sample_stalk(rng: &mut Dice) -> String {
    let colours = rng.usize(2..=3);
    let letters = (0..rng.usize(2..=6)).map(|_| ['b', 'r', 'g'][rng.usize(..colours)]);
    format!("stalk(\"{}\")", String::from_iter(letters))
}

/// The game's name when the ground is the vertex called `ground`.
fn name_with(ground: &str) -> String {
    match ground.parse::<u64>().ok().filter(|number| number.to_string() == ground) {
        Some(0) => "hackenbush".into(),
        Some(number) => format!("hackenbush[{number}]"),
        None => format!("hackenbush[{}]", quote(&escaped(ground))),
    }
}

fn build_graph(call: &mut Call) -> Result<Position> {
    let ground = match &call.parameters.items[..] {
        [] if !call.parameters.typed => "0".to_owned(),
        [Argument { given: Given::Number(number), .. }] => number.to_string(),
        [Argument { given: Given::Text(name), .. }] => unescaped(name).into(),
        _ => {
            let wanted = "the ground in square brackets: a number, or a name in quotes";
            return Err(call.misuse(&call.parameters, wanted));
        }
    };
    let [Argument { given: Given::Text(quoted), span }] = &call.arguments.items[..] else {
        return Err(call.misuse(&call.arguments, "one graph, in quotes"));
    };
    let graph = call.graph(quoted, Kind::Coloured);
    let drawing = graph.and_then(|graph| Drawing::of_graph(graph, &ground, call.meter));
    let drawing = drawing.map_err(|error| error.at(span.clone()))?;
    let name = name_with(&drawing.name(0));
    Ok(call.game(Hackenbush { name }).at(Standing::whole(drawing)))
}

fn build_stalk(call: &mut Call) -> Result<Position> {
    call.no_parameters()?;
    let [Argument { given: Given::Text(letters), span }] = &call.arguments.items[..] else {
        return Err(call.misuse(&call.arguments, "its colours in quotes, from the ground up"));
    };
    let drawing = Drawing::of_stalk(letters, call.meter).map_err(|error| error.at(span.clone()))?;
    Ok(call.game(Hackenbush { name: "stalk".into() }).at(Standing::whole(drawing)))
}

struct Hackenbush {
    name: String,
}

impl Ruleset for Hackenbush {
    type Position = Standing;

    fn name(&self) -> &str {
        &self.name
    }

    fn moves(&self, standing: &Standing, visit: &mut impl Visitor<Standing>) -> Visit {
        let survey = standing.survey();
        survey.cut_each(survey.cuttable(), visit)
    }

    fn write(&self, standing: &Standing, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        standing.drawing.write(standing.indexes(), f)
    }

    fn simplify(&self, standing: &Standing, part: &mut impl FnMut(&Standing)) {
        standing.survey().parts().for_each(|standing| part(&standing));
    }

    fn effort(&self, standing: &Standing) -> Option<Effort> {
        let survey = standing.survey();
        let positions = survey.fewest_followers();
        Some(Effort::new(positions, positions.min(survey.cuttable().count() as f64) / 2.0))
    }

    fn is_partizan(&self, standing: &Standing) -> bool {
        standing.edges().any(|edge| edge.owner.is_some())
    }

    fn negative(&self, standing: &Standing) -> Option<Standing> {
        Some(standing.negative())
    }

    fn normal_nimber(&self, standing: &Standing, cx: &mut Context) -> Result<Option<u64>> {
        let _lease = charge(standing.len(), cx.meter)?;
        Ok((!self.is_partizan(standing)).then(|| green::sums(&standing.survey().walk)[0]))
    }

    fn normal_moves_to(
        &self,
        standing: &Standing,
        nimber: u64,
        cx: &mut Context,
        visit: &mut impl Visitor<Standing>,
    ) -> Shortcut {
        if self.is_partizan(standing) {
            return Ok(false);
        }
        let (_lease, survey) = (charge(standing.len(), cx.meter)?, standing.survey());
        let after = green::nimbers_after(&survey.walk, cx.meter)?;
        survey.cut_each(survey.cuttable().filter(|&edge| after[edge] == nimber), visit)?;
        Ok(true)
    }

    offers!(Presented, PartizanTheory, HeapTheory);
}

impl Presented for At<Hackenbush> {
    fn noun(&self) -> &'static str {
        if self.position.drawing.is_stalk() { "stalk" } else { "graph" }
    }

    fn scene(&self) -> Result<Option<Scene>> {
        picture::scene(&self.position).map(Some)
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        let standing = &self.position;
        let survey = standing.survey();
        let Some(edges) = typed::edges_meant(&survey, words)? else { return Ok(false) };
        survey.cut_each(edges.into_iter(), &mut self.game.erasing(sink)).map(|()| true)
    }

    fn lesson(&self, play: Play, cx: &mut Context) -> Result<Option<Lesson>> {
        let standing = &self.position;
        if play != Play::Normal {
            return Ok(None);
        }
        let (_lease, survey) = (charge(standing.len(), cx.meter)?, standing.survey());
        let steps = match &survey.walk {
            walk if walk.is_green() => Some(lesson::green(&survey)),
            walk if walk.is_stalk() && walk.is_blue_red() => Some(lesson::blue_red_stalk(walk)),
            _ => cx.attempt(STEPS_FOR_DETAIL, |cx| {
                lend_algebra(cx, |algebra, cx| lesson::coloured(&survey, algebra, cx))
            })?,
        };
        Ok(steps.map(Lesson::preface))
    }

    fn nimber_reason(&self, _: &mut Context) -> Result<Option<Step>> {
        Ok(Some(Step::new("colon", lesson::GREEN_RULES)))
    }
}

impl PartizanTheory for At<Hackenbush> {
    fn value(&self, algebra: &mut Algebra, cx: &mut Context) -> Result<Option<Form>> {
        let standing = &self.position;
        let _lease = charge(standing.len(), cx.meter)?;
        search::value(&standing.survey().walk, algebra, cx)?.form(algebra).map(Some)
    }

    fn moves_meeting(
        &self,
        goal: &Goal,
        algebra: &mut Algebra,
        cx: &mut Context,
        sink: &mut MoveSink,
    ) -> Shortcut {
        let standing = &self.position;
        let visit = &mut self.game.erasing(sink);
        let (_lease, survey) = (charge(standing.len(), cx.meter)?, standing.survey());
        let good = winning::good_edges(&survey, goal, algebra, cx)?;
        let is_good = |&edge: &usize| good.binary_search(&survey.indexes[edge]).is_ok();
        survey.cut_each(survey.cuttable().filter(is_good), visit)?;
        Ok(true)
    }
}

impl HeapTheory for At<Hackenbush> {
    fn acts_as_nim_heap(&self) -> bool {
        let standing = &self.position;
        !self.is_partizan(standing) && standing.survey().walk.is_stalk()
    }
}
