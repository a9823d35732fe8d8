//! A proof as a course would write it. Every statement in it has been decided by automata.

use super::formulas::{SHORT, WinningReply, letters};
use super::model::Model;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::logic::{Automaton, Decider, Expr};
use crate::proof::describe::listed;
use crate::proof::{Stage, Theorem};
use crate::ruleset::lesson::{Grid, Step, cell, marked};
use crate::text::shorten;
use crate::value::Play;

/// The most rows of a table, and the most points of a list.
const MOST_CLASSES: usize = 32;
const MOST_STATES: usize = 48;
const MOST_ITEMS: usize = 8;

const STEPS_FOR_TABLE: u64 = 10_000_000;

/// An automaton as a table, without its dead state, if it is small enough to read.
pub(crate) fn drawn(set: &Automaton, names: &[String]) -> Option<Grid> {
    let dead = set.sink(false);
    let live: Vec<u32> = (0..set.states() as u32).filter(|&state| Some(state) != dead).collect();
    let label = |state: u32| {
        live.iter().position(|&it| it == state).map_or("-".into(), |it| it.to_string())
    };
    let letter = |letter| set.digits(letter).map(|digit| digit.to_string()).collect::<String>();
    let mut letters: Vec<(String, usize)> = (0..set.letters).map(|it| (letter(it), it)).collect();
    letters.retain(|it| live.iter().any(|&state| Some(set.row(state)[it.1]) != dead));
    letters.sort();
    (live.len() <= MOST_STATES && letters.len() <= 16).then_some(())?;
    let row = |&state: &u32| {
        let next = letters.iter().map(|letter| cell(label(set.row(state)[letter.1])));
        [marked(label(state), set.accepts[state as usize])].into_iter().chain(next).collect()
    };
    let corner = format!("state \\ {}", names.join(","));
    let header: Vec<&str> = [&*corner].into_iter().chain(letters.iter().map(|it| &*it.0)).collect();
    Some(Grid::new(&header, live.iter().map(row).collect()))
}

/// How to read a drawing of an automaton that accepts `what`.
pub(crate) fn reading(set: &Automaton, names: &[String], what: &str) -> String {
    let (numbers, numeration) = (listed(names, "and"), set.numeration);
    let padded = if names.len() > 1 { ", padded with zeros to one length" } else { "" };
    let numeration = if matches!(numeration, crate::logic::Numeration::Base(_)) {
        numeration.to_string()
    } else {
        format!("{numeration} numeration")
    };
    format!(
        "Write {numbers} in {numeration}{padded}. Start in state 0, and read from the highest digit. {what} \
         exactly if that ends in a marked state; a dash means that it cannot."
    )
}

impl Model {
    /// Why play ends, as a clause.
    pub(crate) fn descent(&self, names: &[String]) -> String {
        let places = &self.ground.arena.places;
        let widest = (0..places.len()).rev().max_by_key(|&place| places[place].arity).unwrap_or(0);
        let own = if widest == 0 { names.to_vec() } else { letters(places[widest].arity) };
        let (stages, mut text) =
            (self.ground.descent.as_deref().unwrap_or_default(), String::from("every move"));
        for (index, stage) in stages.iter().enumerate() {
            text += match index.checked_sub(1).map(|before| &stages[before]) {
                Some(Stage::Ranks(_)) => ", or else ",
                Some(Stage::Falls { .. }) => ", or else keeps that and ",
                None => " ",
            };
            text += &match stage {
                Stage::Ranks(_) => "leaves its kind of position for good".into(),
                Stage::Falls { measure, floor } => {
                    format!("lowers {}", measure.text(&own, if *floor < 0 { 1 - floor } else { 0 }))
                }
            };
        }
        let within =
            if own == names { String::new() } else { format!(" in {}", self.spell(widest, &own)) };
        let is_natural = |stage: &Stage| match stage {
            Stage::Falls { measure, .. } => measure.of(&Expr::variables(own.len())).is_natural(),
            Stage::Ranks(_) => true,
        };
        let is_natural = stages.iter().all(is_natural);
        match stages.iter().filter(|stage| matches!(stage, Stage::Falls { .. })).count() {
            _ if stages.is_empty() => "there is no move".into(),
            0 => text,
            1 if is_natural => format!("{text}{within}, which is never negative"),
            _ if is_natural => format!("{text}{within}; none of these is ever negative"),
            1 => format!("{text}{within}, which cannot fall once it is negative"),
            _ => format!("{text}{within}; none of these can fall once it is negative"),
        }
    }

    /// The proof of a theorem about outcomes, whose first place has numbers with these names.
    pub(crate) fn argument(
        &self,
        theorem: &Theorem,
        names: &[String],
        meter: &Meter,
    ) -> Result<Vec<Step>> {
        let places = &self.ground.arena.places;
        let names_at = |place: usize| {
            if places[place].arity == names.len() {
                names.to_vec()
            } else {
                letters(places[place].arity)
            }
        };
        let (mut steps, mut cases, mut replies) = (Vec::new(), Vec::new(), Vec::new());
        let reached = (0..places.len()).filter(|&place| self.ground.zones[place].is_some());
        for place in reached.clone().take(MOST_ITEMS) {
            let names = names_at(place);
            let phrase = self.describing((theorem, place), &names, meter, |members, sets| {
                if place == 0 && !self.is_partizan() {
                    replies = members.replies(self, theorem, sets[1], meter)?;
                }
                members.parting(sets, SHORT, meter)
            })?;
            let bounds = self.ground.zones[place]
                .iter()
                .flat_map(|zone| zone.texts(&names))
                .collect::<Vec<_>>();
            let bounds = if bounds.is_empty() {
                String::new()
            } else {
                format!(", where {},", listed(&bounds, "and"))
            };
            let (title, set) = (self.title(place, &names), &theorem.losing()[place]);
            cases.push(match &phrase {
                Some(phrase) if ["always", "never"].contains(&&*phrase.words) => {
                    format!("{title}{bounds} {} losing", phrase.words)
                }
                Some(phrase) => format!("{title}{bounds} losing if {}", phrase.words),
                None => format!(
                    "{title}{bounds} losing if an automaton of {} states accepts it",
                    set.states()
                ),
            });
            if let Some(table) = drawn(set, &names).filter(|_| phrase.is_none()) {
                steps.push(
                    Step::new("automaton", reading(set, &names, &format!("{title} is losing")))
                        .with_table(table),
                );
            }
        }
        cases.extend((reached.count() > MOST_ITEMS).then(|| "...".to_owned()));
        let aim = "Call every other position winning. We show that these names are deserved.";
        steps.insert(
            0,
            match &cases[..] {
                [only] => Step::new("claim", format!("Call {only}. {aim}")),
                _ => Step::new(
                    "claim",
                    "Play passes through several kinds of position. We show that these names are deserved, if every \
                     other position is called winning. Call:",
                )
                .with_items(cases),
            },
        );
        steps.push(Step::new("descent", format!("Play ends, because {}.", self.descent(names))));
        let ended = match (self.has_endings(), self.play) {
            (true, _) => {
                "Where play has ended, the position is called losing exactly if the player to move has lost."
            }
            (_, Play::Normal) => {
                "Every position with no move is called losing, as it should be under normal play."
            }
            (_, Play::Misere) => {
                "Every position with no move is called winning, as it should be under misère play."
            }
        };
        steps.push(Step::new("end", ended));
        steps.push(self.no_move_keeps(theorem, names, meter)?);
        steps.push(some_move_restores(&replies));
        steps.push(Step::new(
            "induction",
            "So whoever is at a winning position can hand over a losing one, and is handed back a winning one \
             whatever the reply. Play ends, and so that player wins.",
        ));
        steps.push(checked(theorem));
        Ok(steps)
    }

    /// The proof of a theorem about nimbers.
    pub(crate) fn mex_argument(
        &self,
        theorem: &Theorem,
        names: &[String],
        formula: &str,
    ) -> Vec<Step> {
        let (position, ended) =
            (self.spell(0, names), if self.play == Play::Misere { 1 } else { 0 });
        vec![
            Step::new(
                "claim",
                format!("Give {position} the value {formula}. We show that it is the nimber."),
            ),
            Step::new("descent", format!("Play ends, because {}.", self.descent(names))),
            Step::new("end", format!("Every position with no move has the value {ended}.")),
            Step::new("keep", "No move leads from a position to another of the same value.")
                .with_items(self.rules()),
            Step::new(
                "restore",
                "From any position with a move, each smaller value can be reached in one move.",
            ),
            Step::new(
                "induction",
                "So each value is the least that is missing among those of the options. By induction from the end \
                 of play, it is the nimber.",
            ),
            checked(theorem),
        ]
    }

    /// The rules that make the moves.
    fn rules(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for (node, origins) in self.nodes.iter().zip(&self.origins) {
            for (part, leaving) in origins {
                let (part, book) = (&node.parts[*part], node.parts[*part].book.ruleset());
                let text = book.rules[part.game][leaving.rule].text();
                // A built-in game's rules call it by no name of its own.
                let text = text.replace(
                    &format!("{}(", book.signatures[part.game].name),
                    &format!("{}(", part.name),
                );
                let text = format!("checked for {}", shorten(&text, 120));
                texts.extend(Some(text).filter(|text| !texts.contains(text)));
            }
        }
        texts.truncate(MOST_ITEMS);
        texts
    }

    fn no_move_keeps(&self, theorem: &Theorem, names: &[String], meter: &Meter) -> Result<Step> {
        const KEEPS: &str = "No move leads from a losing position to another.";
        let is_one_place = self.nodes.len() == 1;
        let table = if is_one_place {
            meter.attempt(STEPS_FOR_TABLE, || self.remainders(theorem, names, meter))?
        } else {
            None
        };
        Ok(match table.flatten() {
            Some((modulus, table)) => {
                let text = format!(
                    "{KEEPS} Only the remainders on division by {modulus} matter. These are the losing ones, with all \
                     that a move can turn them into:"
                );
                Step::new("keep", text).with_table(table)
            }
            None => Step::new("keep", KEEPS).with_items(self.rules()),
        })
    }

    /// If the outcome goes by remainders: the modulus, and where moves take the losing ones.
    fn remainders(
        &self,
        theorem: &Theorem,
        names: &[String],
        meter: &Meter,
    ) -> Result<Option<(i128, Grid)>> {
        let (place, losing, inside) =
            (&self.ground.arena.places[0], &theorem.losing()[0], self.ground.inside(0));
        let (decider, numbers) =
            (&mut Decider::new(losing.numeration, meter), Expr::variables(place.arity));
        let is_few = |modulus: &i128| {
            modulus.checked_pow(place.arity as u32).is_some_and(|it| it <= MOST_CLASSES as i128)
        };
        'moduli: for modulus in (2..=MOST_CLASSES as i128).take_while(is_few) {
            let classes = numbers.iter().fold(vec![Vec::new()], |all, _| {
                all.iter()
                    .flat_map(|first| (0..modulus).map(move |next| [first, &[next][..]].concat()))
                    .collect()
            });
            let is_in = |numbers: &[Expr], class: &[i128]| {
                Expr::all(
                    numbers
                        .iter()
                        .zip(class)
                        .map(|(number, &rest)| number.remainder(modulus).equals(&rest.into())),
                )
            };
            let mut lost = Vec::new();
            for class in &classes {
                let members = decider.set(&inside.and(&is_in(&numbers, class)), place.arity)?;
                if !members.and(losing, meter)?.is_empty() {
                    if !members.without(losing, meter)?.is_empty() {
                        continue 'moduli;
                    }
                    lost.push(class);
                }
            }
            let show = |class: &[i128]| match class {
                [only] => only.to_string(),
                _ => format!("({})", crate::text::Commas(class)),
            };
            let mut rows = Vec::new();
            for from in lost {
                let mut reached = Vec::new();
                for to in &classes {
                    let leads = Expr::any(place.moves.iter().map(|next| {
                        next.guard.and(&is_in(&next.arguments, to)).for_some(&next.choices)
                    }));
                    if decider.is_possible(&Expr::all([
                        inside.clone(),
                        is_in(&numbers, from),
                        leads,
                    ]))? {
                        reached.push(show(to));
                    }
                }
                rows.push(vec![
                    cell(show(from)),
                    cell(if reached.is_empty() { "nothing".into() } else { reached.join(", ") }),
                ]);
            }
            let heading =
                if let [only] = names { only.clone() } else { format!("({})", names.join(",")) };
            return Ok(Some((modulus, Grid::new(&[&heading, "a move can leave"], rows)))
                .filter(|it| !it.1.rows.is_empty()));
        }
        Ok(None)
    }
}

impl WinningReply {
    /// The replies as the items of a list.
    pub(crate) fn items(replies: &[WinningReply]) -> Vec<String> {
        let item = |(index, reply): (usize, &WinningReply)| {
            let otherwise = if index > 0 { "otherwise " } else { "" };
            match &reply.when {
                Some(when) => format!("{otherwise}to {} if {when}", reply.to),
                None if index + 1 == replies.len() => format!("{otherwise}to {}", reply.to),
                None => format!(
                    "{otherwise}to {} if that is a move, and to a losing position",
                    reply.to
                ),
            }
        };
        replies.iter().enumerate().map(item).collect()
    }
}

fn some_move_restores(replies: &[WinningReply]) -> Step {
    const RESTORES: &str =
        "From every winning position at which play goes on, some move leads to a losing one";
    match replies {
        [] => Step::new("restore", format!("{RESTORES}.")),
        _ => Step::new("restore", format!("{RESTORES}. Move:"))
            .with_items(WinningReply::items(replies)),
    }
}

fn checked(theorem: &Theorem) -> Step {
    let text = format!(
        "Each step is a statement about all whole numbers. It was decided exactly, by automata that read the numbers' \
         digits ({}), and not by trying cases.",
        theorem.numeration()
    );
    Step::new("method", text)
}
