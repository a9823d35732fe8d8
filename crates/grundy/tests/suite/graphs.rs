//! Tokens and cycles, against retrograde analysis of the explicit product graph.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use fastrand::Rng;
use grundy::{
    Budget, ErrorKind, Files, Game, Match, Move, Outcome, Play, Player, Position, Ruleset,
    SolveOptions, Solver, Visit, Visitor,
};

/// The vertex of each token.
type State = Vec<usize>;

/// A game graph, and a ruleset that plays on it without the `token` game's help.
#[derive(Clone)]
struct Arcs(Vec<BTreeSet<usize>>);

impl Ruleset for Arcs {
    type Position = usize;

    fn name(&self) -> &str {
        "arcs"
    }

    fn moves(&self, &vertex: &usize, visit: &mut impl Visitor<usize>) -> Visit {
        self.0[vertex]
            .iter()
            .try_for_each(|next| visit(Move::to(next).label(&|| format!("to {next}"))))
    }
}

impl Arcs {
    fn random(rng: &mut Rng) -> Arcs {
        let count = rng.usize(2..=7);
        let uphill = [0.0, 0.08, 0.15, 0.3][rng.usize(..4)];
        let row = |from| {
            (0..count).filter(|&to| rng.f64() < if to < from { 0.5 } else { uphill }).collect()
        };
        Arcs((0..count).map(row).collect())
    }

    fn text(&self) -> String {
        let vertices = (0..self.0.len()).map(|vertex| vertex.to_string());
        let rows = self.0.iter().enumerate();
        let arcs = rows.flat_map(|(from, row)| row.iter().map(move |to| format!("{from}>{to}")));
        vertices.chain(arcs).collect::<Vec<_>>().join(",")
    }

    fn tokens(&self, state: &State) -> String {
        let vertices: Vec<_> = state.iter().map(usize::to_string).collect();
        format!("token[\"{}\"]({})", self.text(), vertices.join(","))
    }

    fn options(&self, state: &State) -> Vec<State> {
        let moved =
            |token: usize, to: usize| [&state[..token], &[to], &state[token + 1..]].concat();
        (0..state.len())
            .flat_map(|t| self.0[state[t]].iter().map(move |&to| moved(t, to)))
            .collect()
    }

    /// The outcome and remoteness of each placing of some tokens, found one length after another.
    fn product(&self, tokens: usize, play: Play) -> BTreeMap<State, (Outcome, Option<u64>)> {
        let count = self.0.len();
        let state = |code: usize| (0..tokens).map(|t| code / count.pow(t as u32) % count).collect();
        let mut known: BTreeMap<State, _> =
            (0..count.pow(tokens as u32)).map(|code| (state(code), (Outcome::D, None))).collect();
        for length in 0.. {
            let before = known.clone();
            for (state, label) in known.iter_mut().filter(|(_, label)| label.0 == Outcome::D) {
                let next: Vec<_> = self.options(state).iter().map(|next| before[next].0).collect();
                if next.is_empty() {
                    *label = (Outcome::from_mover_wins(play == Play::Misere), Some(0));
                } else if next.contains(&Outcome::P) || !next.contains(&Outcome::D) {
                    *label = (Outcome::from_mover_wins(next.contains(&Outcome::P)), Some(length));
                }
            }
            if known == before {
                break;
            }
        }
        known
    }
}

/// The state after a move such as `token 2: to 5`.
fn after(state: &State, label: &str) -> State {
    let numbers: Vec<usize> =
        label.split([' ', ':']).filter_map(|word| word.parse().ok()).collect();
    let mut next = state.clone();
    next[if numbers.len() == 2 { numbers[0] - 1 } else { 0 }] = numbers[numbers.len() - 1];
    next
}

/// Checks every placing of the tokens, and that always taking the first winning move ends the game.
fn check(arcs: &Arcs, tokens: usize, play: Play, as_token: bool, fresh_solvers: bool) {
    let reference = arcs.product(tokens, play);
    let (game, mut solver) = (Game::new(arcs.clone()), Solver::new());
    let mut first_moves = BTreeMap::new();
    for (state, &(outcome, remoteness)) in &reference {
        if fresh_solvers {
            solver = Solver::new();
        }
        let position: Position = match as_token {
            true => solver.parse(&arcs.tokens(state)).unwrap(),
            false => state.iter().map(|&vertex| game.at(vertex)).sum(),
        };
        let what = format!("{} {play:?} {as_token}", arcs.tokens(state));
        let answer = solver.solve(&position, SolveOptions::new(play).remoteness(true)).unwrap();
        assert_eq!((answer.outcome, answer.remoteness), (outcome, remoteness), "{what}");

        let listed: Vec<State> =
            answer.winning_moves.iter().map(|m| after(state, &m.label)).collect();
        let mut winning = arcs.options(state);
        winning.retain(|next| reference[next].0 == Outcome::P);
        assert_eq!(BTreeSet::from_iter(&listed), BTreeSet::from_iter(&winning), "{what}");
        assert!(answer.winning_moves_complete && listed.len() == winning.len(), "{what}");
        if as_token && tokens == 1 {
            assert!(listed.is_sorted_by_key(|next| reference[next].1), "{what}");
        }
        first_moves.extend(listed.into_iter().next().map(|first| (state.clone(), first)));
    }
    // Peel off the won positions from which every reply leads to one already peeled.
    while !first_moves.is_empty() {
        let open = first_moves.clone();
        first_moves
            .retain(|_, next| arcs.options(next).iter().any(|reply| open.contains_key(reply)));
        assert!(first_moves.len() < open.len(), "{} circles from {open:?} {play:?}", arcs.text());
    }
}

#[test]
fn tokens_agree_with_the_product_graph_and_make_progress() {
    let mut rng = Rng::with_seed(51);
    for round in 0..240 {
        let (arcs, tokens) = (Arcs::random(&mut rng), [1, 2, 2, 2, 2, 3][round % 6]);
        check(&arcs, tokens, Play::Normal, true, false);
        check(&arcs, tokens, Play::Misere, true, false);
    }
}

#[test]
fn any_ruleset_with_cycles_does_the_same() {
    let mut rng = Rng::with_seed(52);
    for round in 0..240 {
        let (arcs, tokens) = (Arcs::random(&mut rng), [1, 2, 2, 2, 3][round % 5]);
        let fresh_solvers = round % 2 == 0 && tokens < 3;
        check(&arcs, tokens, Play::Normal, false, fresh_solvers);
        check(&arcs, tokens, Play::Misere, false, fresh_solvers);
    }
}

#[test]
fn values_predict_sums_with_nim_and_match_the_graph_command() {
    let mut rng = Rng::with_seed(53);
    for _ in 0..150 {
        let (mut arcs, mut solver) = (Arcs::random(&mut rng), Solver::new());
        let rows = serde_json::to_string(&BTreeMap::from_iter(arcs.0.iter().enumerate())).unwrap();
        let graph = solver.label_graph(rows.as_bytes(), "g", Play::Normal).unwrap();
        let (small, heap) = (arcs.clone(), arcs.0.len());
        arcs.0.extend((heap..heap + 5).map(|top| (heap..top).collect()));
        let (alone, pairs) = (arcs.product(1, Play::Normal), arcs.product(2, Play::Normal));
        for labels in graph.vertices() {
            let vertex: usize = labels.name.parse().unwrap();
            assert_eq!((labels.outcome, labels.remoteness), alone[&vec![vertex]]);
            let token = small.tokens(&vec![vertex]);
            let position = solver.parse(&token).unwrap();
            assert_eq!(solver.value(&position, Play::Normal).unwrap().value, labels.value);
            for size in 0..5 {
                let sum = solver.parse(&format!("nim({size}) + {token}")).unwrap();
                let outcome = solver.solve(&sum, Play::Normal).unwrap().outcome;
                assert_eq!(outcome, pairs[&vec![vertex, heap + size]].0, "{sum}");
                assert_eq!(outcome == Outcome::P, labels.nimber == Some(size as u64));
            }
        }
    }
}

#[test]
fn infinite_values_add_without_the_product_graph() {
    let mut solver = Solver::new();
    let graph = r#"token["x>x,x>zero,x>two,two>one,two>zero,one>zero"]"#;
    let mut value = |tokens: &str| {
        let position = solver.parse(&format!("{graph}{tokens}")).unwrap();
        let answer = solver.solve(&position, Play::Normal).unwrap();
        assert_eq!(answer.nimber, None);
        format!("{} {}", answer.outcome, answer.value.unwrap())
    };
    assert_eq!(value(r#"("x")"#), "N inf{0,2}");
    assert_eq!(value(r#"("x","one")"#), "D inf{1,3}");
    assert_eq!(value(r#"("x","x")"#), "D inf{}");
    assert_eq!(value(r#"("x") + nim(10**18, 10**18 + 2)"#), "N inf{0,2}");
}

/// A heap may be left as it is, or split in two, so a cycle and a sum meet in one game.
struct Dawdle {
    left_only: bool,
}

impl Ruleset for Dawdle {
    type Position = u64;

    fn name(&self) -> &str {
        "dawdle"
    }

    fn moves(&self, &heap: &u64, visit: &mut impl Visitor<u64>) -> Visit {
        if heap == 3 {
            visit(Move::to(&3))?;
        }
        (1..heap).try_for_each(|part| {
            let parts = [part, heap - part];
            let split = Move::to_sum(&parts);
            visit(if self.left_only { split.by(Player::Left) } else { split })
        })
    }
}

#[test]
fn a_game_may_both_split_and_cycle() {
    let (game, mut solver) = (Game::new(Dawdle { left_only: false }), Solver::new());
    // Heaps 1 and 2 are 0 and *. Heap 3 reaches itself and *.
    // Heap 4 reaches 0 and heap 3, from which a move leads back to *.
    let values = [3, 4].map(|heap| solver.value(&game.at(heap), Play::Normal).unwrap().to_string());
    assert_eq!(values, ["inf{1}", "*"]);
    let answer = solver.solve(&game.at(4), Play::Normal).unwrap();
    assert_eq!(answer.winning_moves.len(), 1);
    assert_eq!(answer.winning_moves[0].to.as_deref(), Some("dawdle(2) + dawdle(2)"));
}

#[test]
fn cycles_with_partizan_moves_are_refused() {
    let position = Game::new(Dawdle { left_only: true }).at(3);
    for play in [Play::Normal, Play::Misere] {
        let error = Solver::new().solve(&position, play).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
    }
}

#[test]
fn endlessly_many_positions_reach_the_memory_limit() {
    struct Grow;
    impl Ruleset for Grow {
        type Position = u64;
        fn name(&self) -> &str {
            "grow"
        }
        fn moves(&self, &n: &u64, visit: &mut impl Visitor<u64>) -> Visit {
            [n + 1, n].iter().try_for_each(|next| visit(Move::to(next)))
        }
    }
    let mut solver = Solver::with_budget(Budget::new().memory(4 << 20));
    let error = solver.solve(&Game::new(Grow).at(0), Play::Normal).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}

#[test]
fn a_file_is_read_again_only_when_it_has_changed() {
    /// The text of the one file, its age, and how often it was opened.
    struct OneFile(Arc<Mutex<(&'static str, u64, usize)>>);
    impl Files for OneFile {
        fn open(&self, _: &str) -> std::io::Result<Box<dyn Read + '_>> {
            let mut file = self.0.lock().unwrap();
            file.2 += 1;
            Ok(Box::new(file.0.as_bytes()))
        }
        fn modified(&self, _: &str) -> Option<SystemTime> {
            Some(SystemTime::UNIX_EPOCH + Duration::from_secs(self.0.lock().unwrap().1))
        }
    }
    let text = r#"token["game.txt"]("a")"#;
    let mut solver = Solver::new();
    assert_eq!(solver.parse(text).unwrap_err().kind(), ErrorKind::Unsupported);

    let file = Arc::new(Mutex::new(("a b\n", 0, 0)));
    solver.set_files(OneFile(Arc::clone(&file)));
    let mut outcome = || {
        let position = solver.parse(text).unwrap();
        solver.solve(&position, Play::Normal).unwrap().outcome
    };
    assert_eq!([outcome(), outcome()], [Outcome::N; 2]);
    assert_eq!(file.lock().unwrap().2, 1);
    *file.lock().unwrap() = ("b a\n", 1, 0);
    assert_eq!(outcome(), Outcome::P);
}

#[test]
fn names_print_as_they_read_and_a_wrong_one_gets_a_suggestion() {
    let mut solver = Solver::new();
    let text = r#"token["start>\"say \"\"hi\"\"\",start>7"]("say \"hi\"","7")"#;
    assert_eq!(solver.parse(text).unwrap().to_string(), text);
    let error = solver.parse(r#"token["start>end"]("end", "strat")"#).unwrap_err();
    assert_eq!((error.hint(), error.place().unwrap().column), (Some("did you mean `start`?"), 27));
}

#[test]
fn the_computer_finishes_a_won_game_and_holds_a_draw() {
    let mut rng = Rng::with_seed(54);
    for round in 0..300 {
        let (arcs, mut solver) = (Arcs::random(&mut rng), Solver::new());
        let play = [Play::Normal, Play::Misere][round % 2];
        let mut state: State = (0..rng.usize(1..=2)).map(|_| rng.usize(..arcs.0.len())).collect();
        let reference = arcs.product(state.len(), play);
        let position = solver.parse(&arcs.tokens(&state)).unwrap();
        let (mut game, start) = (Match::new(position, play), reference[&state].0);
        let mut seen = BTreeSet::new();
        while start != Outcome::P && !arcs.options(&state).is_empty() && game.turns().len() < 40 {
            assert!(seen.insert(state.clone()) || start == Outcome::D, "{} circles", arcs.text());
            let hint = game.hint(&mut solver).unwrap();
            game.play(&mut solver, &hint).unwrap();
            state = after(&state, &hint);
            assert_eq!(reference[&state].0, if start == Outcome::N { Outcome::P } else { start });

            // The other player drags the game out, and never gives up a draw.
            let mut replies = solver.moves(game.position(), 100).unwrap();
            let label = |reply: &str| reference[&after(&state, reply)];
            replies.retain(|(reply, _)| label(&reply.label).0 == start);
            let slowest = replies.iter().max_by_key(|(reply, _)| label(&reply.label).1);
            let Some((reply, _)) = slowest else { break };
            game.play(&mut solver, &reply.label).unwrap();
            state = after(&state, &reply.label);
        }
    }
}

#[test]
fn a_vertex_named_by_spaces_does_not_spoil_the_notation() {
    let mut solver = Solver::new();
    for name in [" ", " a", "a "] {
        let text =
            format!(r#"nodekayles('{{"{name}": ["b"], "b": ["a"], "a": ["d"], "d": ["e"]}}')"#);
        let position = solver.parse(&text).unwrap();
        let reread = solver.parse(&position.to_string()).unwrap();
        assert_eq!(
            solver.moves(&reread, 9).unwrap().len(),
            solver.moves(&position, 9).unwrap().len()
        );
    }
}
