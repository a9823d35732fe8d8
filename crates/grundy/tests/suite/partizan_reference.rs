//! Partizan games straight from the definitions: whole trees, with nothing simplified or split.

use std::collections::HashMap;

use grundy::{Outcome, Play, Player, Position, Prospect, SolveOptions, Solver};

use crate::BOTH_PLAYS;

pub const PLAYERS: [Player; 2] = [Player::Left, Player::Right];

pub type Tree = usize;

#[derive(Default)]
pub struct Trees {
    solver: Solver,
    /// Left's options and Right's.
    pub options: Vec<[Vec<Tree>; 2]>,
    ids: HashMap<[Vec<Tree>; 2], Tree>,
    of_positions: HashMap<Position, Tree>,
    order: HashMap<(Tree, Tree), bool>,
    wins: HashMap<(Tree, Player, Play), bool>,
}

impl Trees {
    pub fn of(&mut self, position: &Position) -> Tree {
        if let Some(&tree) = self.of_positions.get(position) {
            return tree;
        }
        let sides = PLAYERS.map(|player| {
            let mut side: Vec<Tree> =
                self.moves(position, player).iter().map(|after| self.of(after)).collect();
            side.sort_unstable();
            side.dedup();
            side
        });
        let tree = *self.ids.entry(sides.clone()).or_insert(self.options.len());
        if tree == self.options.len() {
            self.options.push(sides);
        }
        self.of_positions.insert(position.clone(), tree);
        tree
    }

    fn moves(&mut self, position: &Position, player: Player) -> Vec<Position> {
        let moves = self.solver.moves(position, usize::MAX).unwrap().into_iter();
        let own = moves.filter(|(listed, _)| listed.player.is_none_or(|owner| owner == player));
        own.map(|(_, after)| after).collect()
    }

    pub fn at_most(&mut self, a: Tree, b: Tree) -> bool {
        if let Some(&known) = self.order.get(&(a, b)) {
            return known;
        }
        let (lefts, rights) = (self.options[a][0].clone(), self.options[b][1].clone());
        let holds = !lefts.into_iter().any(|left| self.at_most(b, left))
            && !rights.into_iter().any(|right| self.at_most(right, a));
        self.order.insert((a, b), holds);
        holds
    }

    pub fn equal(&mut self, a: Tree, b: Tree) -> bool {
        self.at_most(a, b) && self.at_most(b, a)
    }

    /// Whether no subposition has a dominated or a reversible option.
    pub fn is_canonical(&mut self, tree: Tree) -> bool {
        let (mut seen, mut next) = (vec![tree], 0);
        while let Some(&game) = seen.get(next) {
            for (side, options) in self.options[game].clone().iter().enumerate() {
                let no_worse = |trees: &mut Trees, a, b| match side {
                    0 => trees.at_most(b, a),
                    _ => trees.at_most(a, b),
                };
                for &option in options {
                    let answers = self.options[option][1 - side].clone();
                    if options.iter().any(|&other| other != option && no_worse(self, other, option))
                        || answers.into_iter().any(|answer| no_worse(self, game, answer))
                    {
                        return false;
                    }
                    seen.extend((!seen.contains(&option)).then_some(option));
                }
            }
            next += 1;
        }
        true
    }

    fn wins(&mut self, tree: Tree, mover: Player, play: Play) -> bool {
        if let Some(&known) = self.wins.get(&(tree, mover, play)) {
            return known;
        }
        let options = self.options[tree][mover as usize].clone();
        let wins = options.is_empty() && play == Play::Misere
            || options.into_iter().any(|option| !self.wins(option, mover.opponent(), play));
        self.wins.insert((tree, mover, play), wins);
        wins
    }

    pub fn outcome(&mut self, tree: Tree, play: Play) -> Outcome {
        match PLAYERS.map(|mover| self.wins(tree, mover, play)) {
            [true, true] => Outcome::N,
            [true, false] => Outcome::L,
            [false, true] => Outcome::R,
            [false, false] => Outcome::P,
        }
    }

    /// Checks every claim about a partizan position.
    pub fn check(&mut self, solver: &mut Solver, position: &Position) {
        let tree = self.of(position);
        assert_eq!(
            self.of(&solver.parse(&position.to_string()).unwrap()),
            tree,
            "{position} reads back"
        );
        for play in BOTH_PLAYS {
            let context = format!("{position} under {play:?} play");
            let options = SolveOptions::new(play).max_moves(usize::MAX);
            let solution = solver.solve(position, options).unwrap();
            assert_eq!(solution.outcome, self.outcome(tree, play), "{context}");
            assert!(solution.winning_moves_complete, "{context}");
            assert!(
                solution.winning_moves.iter().all(|listed| listed.player.is_some()),
                "{context}"
            );
            for player in PLAYERS {
                let mut expected = std::collections::BTreeSet::new();
                for after in self.moves(position, player) {
                    let option = self.of(&after);
                    if !self.wins(option, player.opponent(), play) {
                        let reread = solver.parse(&after.to_string()).unwrap();
                        assert_eq!(self.of(&reread), option, "{context}: {after} reads back");
                        expected.insert(after.to_string());
                    }
                }
                let own = solution.winning_moves.iter().filter(|m| m.player == Some(player));
                let listed = own.map(|listed| listed.to.clone().unwrap()).collect();
                assert_eq!(expected, listed, "{context}: {player}'s moves");
                let start = solver.solve_for(position, player, play).unwrap();
                let wins = start.prospect() == Prospect::Win;
                assert_eq!(wins, self.wins(tree, player, play), "{context}: {player} starts");
                let mut named = start.winning_moves().iter().filter_map(|it| it.to.as_ref());
                assert_eq!(start.winning_moves().is_empty(), expected.is_empty(), "{context}");
                assert!(named.all(|to| expected.contains(to)), "{context}: {player} starts");
            }
        }
        let value = solver.value(position, Play::Normal).unwrap().value.unwrap();
        let canonical = self.of(&value.to_position().unwrap());
        assert!(self.equal(canonical, tree), "{position} is not {value}");
        assert!(self.is_canonical(canonical), "{position}: {value} is not canonical");
        let reread = solver.parse(&value.to_string()).unwrap();
        assert_eq!(solver.value(&reread, Play::Normal).unwrap().value, Some(value), "{position}");
    }
}
