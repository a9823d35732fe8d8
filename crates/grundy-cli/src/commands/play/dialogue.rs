//! The conversation with the players. With `--json`, each thing said is one object.

use std::fmt::Display;
use std::path::Path;

use grundy::{Error, ErrorKind, Match, Panel, Play, Player, Prospect, Side, SolveOptions};
use serde_json::{Value, json};

use super::saving;
use crate::failure::{Failure, Result};
use crate::prompt::Prompt;
use crate::session::Session;

const MOVES_LISTED: usize = 40;

/// A larger board would not fit a terminal.
const LONGEST_SIDE: u64 = 100;

const HELP: &str = "\
Type a move in your own words, or as the position that it leaves.
  moves      list the moves; then a number picks one, and #3 always picks the third
  hint       show the best move
  why        explain who is winning
  undo       take back your last move
  save FILE  save the game, for `grundy play --resume FILE`
  quit       stop";

struct Dialogue<'a> {
    session: &'a mut Session,
    game: Match,
    /// Whether the numbered list for this position has been shown.
    listed: bool,
}

pub fn run(session: &mut Session, game: Match) -> Result {
    let (mut dialogue, mut prompt) = (Dialogue { session, game, listed: false }, Prompt::new());
    dialogue.welcome()?;
    loop {
        if dialogue.game.is_over(&mut dialogue.session.solver)? {
            return dialogue.conclude();
        }
        let side = dialogue.game.to_move();
        let result = if dialogue.game.computer() == Some(side) {
            match dialogue.game.play_computer(&mut dialogue.session.solver) {
                Ok(_) => dialogue.announce_move(),
                Err(error) => dialogue.computer_gives_up(error),
            }
        } else {
            let name =
                if dialogue.game.computer().is_some() { "Your move" } else { dialogue.name(side) };
            match prompt.ask(dialogue.session, &format!("{name}> "))? {
                Some(Err(error)) => dialogue.refuse("Not read", &error),
                Some(Ok(line))
                    if !["quit", "exit", "q"].contains(&line.to_lowercase().as_str()) =>
                {
                    dialogue.obey(&line)
                }
                _ => {
                    return dialogue.say(json!({"event": "quit"}), "The game was left unfinished.");
                }
            }
        };
        result?;
    }
}

impl Dialogue<'_> {
    fn say(&mut self, event: Value, text: impl Display) -> Result {
        self.session.answer(&event, text)
    }

    fn name(&self, side: Side) -> &'static str {
        match (self.game.computer(), side) {
            (None, _) if self.game.player(side) == Some(Player::Left) => "Left",
            (None, _) if self.game.player(side) == Some(Player::Right) => "Right",
            (Some(computer), _) if computer == side => "The computer",
            (Some(_), _) => "You",
            (None, Side::First) => "Player 1",
            (None, Side::Second) => "Player 2",
        }
    }

    fn welcome(&mut self) -> Result {
        let play = self.game.convention();
        let endings = self.game.position().has_endings();
        let rule = match play {
            Play::Normal if endings => "Normal play, with the game's own endings.",
            Play::Misere if endings => "Misère play: won and lost are exchanged.",
            Play::Normal => "Normal play: whoever moves last wins.",
            Play::Misere => "Misère play: whoever moves last loses.",
        };
        let person = self.game.computer().map(Side::opponent);
        let role = person.and_then(|side| self.game.player(side));
        let you = role.map(|role| format!(" You are {role}.")).unwrap_or_default();
        let moves = self.session.solver.moves(self.game.position(), MOVES_LISTED)?;
        let whose = role.or(self.game.player(self.game.to_move()));
        let example = moves
            .iter()
            .find(|(listed, _)| listed.player.is_none() || listed.player == whose)
            .map(|(listed, _)| format!("Type a move, such as `{:.60}`, or `help`.", listed.label));
        self.say(
            json!({"event": "start", "play": play, "you": role}),
            format!("{rule}{you} {}", example.unwrap_or_default()).trim_end(),
        )?;
        self.show_position()
    }

    fn show_position(&mut self) -> Result {
        self.listed = false;
        let position = self.game.position();
        let event = json!({"event": "position", "position": format!("{position:.10000}"), "to_move": self.game.to_move(), "player": self.game.player(self.game.to_move())});
        // A position too large to draw can still be played by its notation.
        let fits = |panel: &Panel| panel.scene.columns.max(panel.scene.rows) <= LONGEST_SIDE;
        let picture = self.session.solver.picture(position, None).ok();
        let picture = picture
            .filter(|picture| picture.panels.iter().all(fits))
            .map(|picture| picture.to_string())
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| format!("  {position:.400}"));
        self.say(event, format_args!("\n{picture}\n"))
    }

    fn announce_move(&mut self) -> Result {
        if let Some(turn) = self.game.turns().last() {
            let text = format!("{} played: {}", self.name(turn.side), turn.label);
            self.say(json!({"event": "move", "side": turn.side, "player": turn.player, "move": turn.label}), text)?;
        }
        self.show_position()
    }

    /// Mid-game, the person gets the turn back so that the game can still be saved.
    fn computer_gives_up(&mut self, error: Error) -> Result {
        if error.kind() == ErrorKind::Interrupted
            || self.game.turns().len() < 2
            || !self.game.undo()
        {
            return Err(error
                .with_hint("`--level random` and `--two-players` need no solving")
                .into());
        }
        self.refuse("The computer found no reply, so your move is taken back", &error)?;
        self.show_position()
    }

    fn refuse(&mut self, what: &str, error: &Error) -> Result {
        let hint = error.hint().map(|hint| format!(" ({hint})")).unwrap_or_default();
        let event = json!({"event": "refused", "reason": error.message(), "hint": error.hint()});
        self.say(event, format_args!("{what}: {}{hint}.", error.message()))
    }

    /// Carries out a line. Whatever goes wrong with it, the player gets another try.
    fn obey(&mut self, line: &str) -> Result {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (what, result) = match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => return Ok(()),
            ("help" | "?", "") => return self.say(json!({"event": "help", "text": HELP}), HELP),
            ("moves" | "list", "") => ("No list", self.list_moves()),
            ("hint", "") => ("No hint", self.hint()),
            ("why", "") => ("No explanation", self.explain()),
            ("undo", "") => ("Not undone", self.undo()),
            ("save", file) => ("Not saved", self.save(file.trim_matches('"'))),
            _ => ("Not a legal move", self.make_move(line)),
        };
        match result {
            Err(Failure::Refused(error)) if error.kind() != ErrorKind::Interrupted => {
                self.refuse(what, &error)
            }
            result => result,
        }
    }

    fn list_moves(&mut self) -> Result {
        let moves = self.game.moves(&mut self.session.solver, MOVES_LISTED + 1)?;
        let shown: Vec<_> = moves.iter().take(MOVES_LISTED).collect();
        let mut lines: Vec<String> = shown
            .iter()
            .zip(1..)
            .map(|(listed, n)| format!("{n:4}. {:.200}", listed.label))
            .collect();
        lines.extend(
            (moves.len() > MOVES_LISTED)
                .then(|| "      ... and more, which can be typed in full.".to_owned()),
        );
        self.listed = true;
        let event =
            json!({"event": "moves", "moves": shown, "complete": moves.len() <= MOVES_LISTED});
        self.say(
            event,
            format_args!("{}\nType a number from the list, or a move.", lines.join("\n")),
        )
    }

    fn hint(&mut self) -> Result {
        let options = SolveOptions::new(self.game.convention()).max_moves(0);
        let (solver, position) = (&mut self.session.solver, self.game.position());
        let mover = self.game.player(self.game.to_move()).unwrap_or(Player::Left);
        let prospect = solver.solve_for(position, mover, options.clone())?.prospect();
        // Only a program is told the outcome, which takes a search for the other starter too.
        let outcome = self.session.json.then(|| solver.solve(position, options)).transpose()?;
        let best = self.game.hint(solver)?;
        let lead = match prospect {
            Prospect::Win => "A winning move",
            Prospect::Loss => "Every move loses to perfect play. To hold out",
            _ => "No move wins, but this one keeps the draw",
        };
        self.say(
            json!({"event": "hint", "outcome": outcome.map(|it| it.outcome), "move": best}),
            format_args!("{lead}: {best}"),
        )
    }

    fn explain(&mut self) -> Result {
        let options = SolveOptions::new(self.game.convention()).max_moves(3).explain(true);
        let solution = self.session.solver.solve(self.game.position(), options)?;
        let text = solution.explanation.as_ref().map(ToString::to_string).unwrap_or_default();
        self.say(json!({"event": "why", "solution": solution}), text)
    }

    fn undo(&mut self) -> Result {
        if !self.game.undo() {
            return Err(Error::input("there is no move to take back").into());
        }
        self.show_position()
    }

    fn save(&mut self, file: &str) -> Result {
        if file.is_empty() {
            return Err(Error::input("no file was named")
                .with_hint("type `save game.json`")
                .into());
        }
        saving::save(&self.game, &self.session.solver, Path::new(file))?;
        self.say(
            json!({"event": "saved", "file": file}),
            format_args!("Saved. To go on later: grundy play --resume \"{file}\""),
        )
    }

    fn make_move(&mut self, line: &str) -> Result {
        let text = self.picked(line)?.unwrap_or_else(|| line.to_owned());
        self.game.play(&mut self.session.solver, &text)?;
        self.announce_move()
    }

    /// The move that `line` picks from the numbered list, if it does.
    fn picked(&mut self, line: &str) -> Result<Option<String>> {
        let (digits, marked) =
            line.strip_prefix('#').map_or((line, false), |digits| (digits.trim(), true));
        let Some(number) = digits.parse::<usize>().ok().filter(|_| marked || self.listed) else {
            return Ok(None);
        };
        let moves = self.game.moves(&mut self.session.solver, MOVES_LISTED)?;
        let mut trial = Match::new(self.game.position().clone(), self.game.convention())
            .with_first(self.game.player(self.game.to_move()).unwrap_or(Player::Left));
        let as_amount = if marked { None } else { trial.play(&mut self.session.solver, line).ok() };
        match (moves.get(number.wrapping_sub(1)), as_amount) {
            (Some(listed), Some(turn)) if turn.label != listed.label => {
                let error = Error::input(format!(
                    "{number} could be `{}` or `{}`",
                    listed.label, turn.label
                ));
                Err(error.with_hint(format!("type `#{number}` or the whole move")).into())
            }
            (Some(listed), _) => Ok(Some(listed.label.clone())),
            (None, Some(_)) => Ok(None),
            (None, None) => {
                Err(Error::input(format!("the list runs from 1 to {}", moves.len())).into())
            }
        }
    }

    fn conclude(&mut self) -> Result {
        let winner = self.game.winner(&mut self.session.solver)?;
        let why =
            if self.game.position().has_endings() { "The game is over" } else { "No move is left" };
        let mut lines = vec![match winner.map(|winner| self.name(winner)) {
            Some("You") => format!("{why}. You win."),
            Some(name) => format!("{why}. {name} wins."),
            None => format!("{why}. It is a draw."),
        }];
        let points = self.game.turning_points(&mut self.session.solver);
        match &points {
            Err(_) => lines.push("The game is too large to review.".into()),
            Ok(points) if points.is_empty() && winner.is_none() => {
                lines.push("Neither side could ever force a win.".into());
            }
            Ok(points) if points.is_empty() => lines.push("The win never changed hands.".into()),
            Ok(points) => lines.extend(points.iter().map(|point| {
                let turn = &self.game.turns()[point.turn];
                let change = match (point.winner_before, point.winner_after) {
                    (Some(_), Some(_)) => "The win changed hands",
                    (Some(_), None) => "A win became a draw",
                    (None, _) => "A draw was lost",
                };
                let who = self.name(turn.side).replace("You", "you").replace("The", "the");
                format!(
                    "{change} at move {}: {who} played `{}` instead of `{}`.",
                    point.turn + 1,
                    turn.label,
                    point.better
                )
            })),
        }
        let moves: Option<Vec<usize>> =
            points.ok().map(|points| points.iter().map(|point| point.turn + 1).collect());
        self.say(
            json!({"event": "end", "winner": winner, "turning_points": moves}),
            lines.join("\n"),
        )
    }
}
