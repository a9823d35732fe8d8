//! Games with endings, against a brute force that knows nothing of the rule language.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use fastrand::Rng;
use grundy::Prospect::{Draw, Loss, Win};
use grundy::{
    Budget, Claim, ErrorKind, Game, Level, Match, Move, Outcome, Play, Player, Position, Prospect,
    Ruleset, Side, SolveOptions, Solver, Visit, Visitor,
};

use crate::BOTH_PLAYS;
use crate::partizan_reference::PLAYERS;
use crate::rules::solve;

/// What the player to move gets and after how many moves, by position and player.
type Labels<S> = HashMap<(S, Player), (Prospect, u64)>;

fn opposite(prospect: Prospect) -> Prospect {
    match prospect {
        Win => Loss,
        Loss => Win,
        Draw => Draw,
    }
}

/// Labels in round `n` the turns that are decided in `n` moves. `ending` speaks for the player who
/// has just moved.
fn label<S: Clone + Eq + Hash>(
    all: &[S],
    play: Play,
    options: impl Fn(&S, Player) -> Vec<S>,
    ending: impl Fn(&S) -> Option<Prospect>,
) -> Labels<S> {
    let turns = || all.iter().flat_map(|state| PLAYERS.map(|mover| (state.clone(), mover)));
    let mut labels = Labels::new();
    for (state, mover) in turns() {
        if let Some(result) = ending(&state).or(options(&state, mover).is_empty().then_some(Win)) {
            let result = if play == Play::Normal { opposite(result) } else { result };
            labels.insert((state, mover), (result, 0));
        }
    }
    for round in 1.. {
        let decided = turns().filter(|turn| !labels.contains_key(turn)).filter_map(|turn| {
            let after = options(&turn.0, turn.1).into_iter();
            let after: Vec<_> =
                after.map(|next| labels.get(&(next, turn.1.opponent())).map(|it| it.0)).collect();
            let loses = after.iter().all(|&it| it == Some(Win));
            let result = after.contains(&Some(Loss)).then_some(Win).or(loses.then_some(Loss))?;
            Some((turn, (result, round)))
        });
        let decided: Vec<_> = decided.collect();
        if decided.is_empty() {
            break;
        }
        labels.extend(decided);
    }
    turns().for_each(|turn| _ = labels.entry(turn).or_insert((Draw, 0)));
    labels
}

/// Checks the answer for `state` against its labels, and gives the results of the two starters.
fn check<S: Clone + Eq + Hash>(
    solver: &mut Solver,
    (state, play, labels): (&S, Play, &Labels<S>),
    options: impl Fn(&S, Player) -> Vec<S>,
    text: impl Fn(&S) -> String,
    context: &str,
) -> [Prospect; 2] {
    let position = solver.parse(&text(state)).unwrap();
    let context = format!("{position} under {play:?} play in\n{context}");
    let starts = PLAYERS.map(|mover| labels[&(state.clone(), mover)]);
    let solution = solver.solve(&position, play).unwrap_or_else(|e| panic!("{e}: {context}"));
    assert_eq!(
        [solution.left_first, solution.right_first],
        starts.map(|it| Some(it.0)),
        "{context}"
    );
    let outcome = match starts.map(|it| it.0) {
        [Win, Win] => Outcome::N,
        [Loss, Loss] => Outcome::P,
        [Win, Loss] => Outcome::L,
        [Loss, Win] => Outcome::R,
        _ => Outcome::D,
    };
    assert_eq!((solution.outcome, &solution.value), (outcome, &None), "{context}");
    assert!(solution.winning_moves_complete, "{context}");
    for mover in PLAYERS {
        let mut winning = options(state, mover);
        winning.retain(|next| labels[&(next.clone(), mover.opponent())].0 == Loss);
        let expected = winning.iter().map(|next| solver.parse(&text(next)).unwrap().to_string());
        let own = solution.winning_moves.iter().filter(|it| it.player.is_none_or(|it| it == mover));
        let found: BTreeSet<_> = own.map(|it| it.to.clone().unwrap()).collect();
        assert_eq!(found, expected.collect(), "{mover} in {context}");
    }
    let [left, right] = starts.map(|(result, length)| (result != Draw).then_some(length));
    let timed = solver.solve(&position, SolveOptions::new(play).remoteness(true));
    assert_eq!(timed.ok().map(|it| it.remoteness), (left == right).then_some(left), "{context}");
    starts.map(|it| it.0)
}

/// Checks a registered game. Only its moves and its endings are taken on trust.
pub fn check_by_its_moves(solver: &mut Solver, start: &Position) {
    let (mut all, mut moves, mut endings) = (vec![start.clone()], HashMap::new(), HashMap::new());
    while let Some(next) = all.get(moves.len()).cloned() {
        let own = solver.moves(&next, usize::MAX).unwrap();
        for (_, after) in &own {
            if !all.contains(after) {
                all.push(after.clone());
            }
        }
        if own.is_empty() {
            let winner = Match::new(next.clone(), Play::Normal).winner(solver).unwrap();
            endings.insert(
                next.clone(),
                winner.map_or(Draw, |it| [Win, Loss][usize::from(it == Side::First)]),
            );
        }
        moves.insert(next, own);
    }
    let options = |from: &Position, mover| {
        let own = moves[from].iter().filter(|it| it.0.player.is_none_or(|it| it == mover));
        own.map(|it| it.1.clone()).collect()
    };
    for play in BOTH_PLAYS {
        let labels = label(&all, play, options, |it| endings.get(it).copied());
        check(solver, (start, play, &labels), options, Position::to_string, "the registry");
    }
}

/// A random game on numbered places. Those from `ordinary` on belong to a game without endings.
struct Maze {
    arcs: Vec<(Option<Player>, usize, usize)>,
    /// A modulus, a remainder, and the result where they fit.
    endings: Vec<(usize, usize, Prospect)>,
    ordinary: usize,
}

impl Maze {
    const ORDINARY_PLACES: usize = 4;

    fn random(rng: &mut Rng, places: usize, partizan: bool, cycles: bool) -> Maze {
        let (ordinary, exits) = (places, rng.bool());
        let mut arcs = vec![(None, 1, 0)];
        for _ in 0..rng.usize(places..3 * places) {
            let owner = [None, Some(Player::Left), Some(Player::Right)][rng.usize(..3)];
            let from = rng.usize(1..places);
            let to = match () {
                () if exits && rng.u8(..10) == 0 => ordinary + rng.usize(..Maze::ORDINARY_PLACES),
                () if cycles => rng.usize(..places),
                () => rng.usize(from.saturating_sub(8)..from),
            };
            arcs.push((owner.filter(|_| partizan), from, to));
        }
        let ending = |_| (rng.usize(5..15), rng.usize(..5), [Win, Loss, Draw][rng.usize(..3)]);
        Maze { arcs, endings: (0..3).map(ending).collect(), ordinary }
    }

    fn text(&self, &place: &usize) -> String {
        place.checked_sub(self.ordinary).map_or(format!("g({place})"), |heap| format!("h({heap})"))
    }

    fn rules(&self) -> String {
        let moves = self.arcs.iter().map(|(owner, from, to)| {
            let owner = owner.map_or(String::new(), |it| it.to_string().to_lowercase());
            format!("{owner} g({from}) -> {}\n", self.text(to))
        });
        let endings = self.endings.iter().map(|(modulus, rest, result)| {
            let word = match result {
                Win => "won",
                Loss => "lost",
                Draw => "drawn",
            };
            format!("g(n) is {word} if n % {modulus} == {rest}\n")
        });
        moves.chain(endings).collect::<String>() + "h(n) -> h(n - 1); h(n) -> h(n - 2)"
    }

    fn ending(&self, &place: &usize) -> Option<Prospect> {
        let first = self.endings.iter().find(|(modulus, rest, _)| place % modulus == *rest);
        first.filter(|_| place < self.ordinary).map(|it| it.2)
    }

    fn options(&self, &place: &usize, mover: Player) -> Vec<usize> {
        if place >= self.ordinary {
            return (self.ordinary.max(place.saturating_sub(2))..place).collect();
        }
        let open =
            |it: &&(Option<Player>, _, _)| it.1 == place && it.0.is_none_or(|it| it == mover);
        let over = self.ending(&place).is_some();
        self.arcs.iter().filter(open).filter(|_| !over).map(|it| it.2).collect()
    }

    fn labels(&self, play: Play) -> Labels<usize> {
        let all: Vec<_> = (0..self.ordinary + Maze::ORDINARY_PLACES).collect();
        label(&all, play, |it, mover| self.options(it, mover), |it| self.ending(it))
    }
}

fn with_rules(rules: &str) -> Solver {
    let mut solver = Solver::new();
    solver.add_rules([rules]).unwrap_or_else(|error| panic!("{error} in\n{rules}"));
    solver
}

#[test]
fn random_games_agree_with_brute_force() {
    let mut seen = std::collections::HashSet::new();
    for seed in 0..124 {
        let rng = &mut Rng::with_seed(seed);
        let places = if seed < 120 { rng.usize(3..25) } else { 700 };
        let maze = Maze::random(rng, places, seed & 1 == 1, seed & 2 == 2);
        let rules = maze.rules();
        let mut solver = with_rules(&rules);
        for play in BOTH_PLAYS {
            let labels = maze.labels(play);
            for _ in 0..12 {
                let start = (&rng.usize(places / 3..places), play, &labels);
                let options = |place: &usize, mover| maze.options(place, mover);
                seen.insert(check(&mut solver, start, options, |it| maze.text(it), &rules));
            }
        }
    }
    assert_eq!(seen.len(), 9, "every pair of results occurs");
}

#[test]
fn the_perfect_opponent_gets_what_can_be_forced_as_soon_as_it_can() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let maze = Maze::random(rng, 16, seed & 1 == 1, seed & 2 == 2);
        let (rules, play) = (maze.rules(), BOTH_PLAYS[rng.usize(..2)]);
        let (mut solver, labels) = (with_rules(&rules), maze.labels(play));
        for (place, first) in (8..16).flat_map(|place| PLAYERS.map(|first| (place, first))) {
            let start = solver.parse(&maze.text(&place)).unwrap();
            let mut game = Match::new(start, play).with_first(first).with_level(Level::Perfect);
            while !game.is_over(&mut solver).unwrap() && game.turns().len() < 40 {
                game.play_computer(&mut solver).unwrap();
            }
            let context = format!("{first} at g({place}) under {play:?} play in\n{rules}");
            let (result, length) = labels[&(place, first)];
            let winner =
                (result != Draw).then_some([Side::Second, Side::First][usize::from(result == Win)]);
            assert_eq!(game.winner(&mut solver).unwrap(), winner, "{context}");
            assert_eq!(game.turning_points(&mut solver).unwrap(), [], "{context}");
            if result != Draw && maze.arcs.iter().all(|arc| arc.2 < maze.ordinary) {
                assert_eq!(game.turns().len() as u64, length, "{context}");
            }
        }
    }
}

#[test]
fn tic_tac_toe_agrees_with_brute_force() {
    const LINES: [[usize; 2]; 8] = [[0, 1], [3, 1], [6, 1], [0, 3], [1, 3], [2, 3], [0, 4], [2, 2]];
    let board =
        |code: u32| std::array::from_fn(|at| b".xo"[(code / 3u32.pow(at as u32) % 3) as usize]);
    let all: Vec<[u8; 9]> = (0..3u32.pow(9)).map(board).collect();
    let ending = |it: &[u8; 9]| {
        let is_line = |&[at, step]: &[usize; 2]| {
            it[at] != b'.' && it[at] == it[at + step] && it[at] == it[at + 2 * step]
        };
        LINES.iter().any(is_line).then_some(Win).or((!it.contains(&b'.')).then_some(Draw))
    };
    let options = |it: &[u8; 9], mover| {
        let mark = if mover == Player::Left { b'x' } else { b'o' };
        let empty = (0..9).filter(|&at| it[at] == b'.' && ending(it).is_none());
        empty
            .map(|at| std::array::from_fn(|other| if other == at { mark } else { it[other] }))
            .collect()
    };
    let text = |it: &[u8; 9]| {
        let rows: Vec<_> = it.chunks(3).map(String::from_utf8_lossy).collect();
        format!("tictactoe(\"{}\")", rows.join("|"))
    };
    let rng = &mut Rng::with_seed(1);
    for play in BOTH_PLAYS {
        let (labels, mut solver) = (label(&all, play, options, ending), Solver::new());
        assert_eq!(check(&mut solver, (&all[0], play, &labels), options, text, ""), [Draw; 2]);
        for _ in 0..200 {
            let state = std::array::from_fn(|_| b"....xo"[rng.usize(..6)]);
            check(&mut solver, (&state, play, &labels), options, text, "");
        }
    }
}

#[test]
fn a_quick_win_is_found_in_a_game_that_is_too_large_to_list() {
    let mut solver = Solver::new();
    let position = solver.parse("tictactoe(4x4)").unwrap();
    let options = SolveOptions::new(Play::Normal).remoteness(true).max_moves(1);
    let solution = solver.solve(&position, options).unwrap();
    assert_eq!((solution.outcome, solution.remoteness), (Outcome::N, Some(5)));
}

#[test]
fn a_board_is_turned_only_if_its_endings_cannot_tell() {
    let endings = [
        r#"b[cells(b)[0]] == "x""#,
        r#"any(b[c] == "x" and row(c) == row(cells(b)[0]) for c in cells(b))"#,
    ];
    for (ending, expected) in endings.into_iter().zip(["PNNN", "PPNN"]) {
        let mut solver = with_rules(&format!(r#"g: "." -> "x"; g(board b) is won if {ending}"#));
        let outcomes = ["x.|..", ".x|..", "..|x.", "..|.x"].map(|board| {
            let position = solver.parse(&format!(r#"g("{board}")"#)).unwrap();
            solver.solve(&position, Play::Normal).unwrap().outcome.to_string()
        });
        assert_eq!(outcomes.concat(), expected, "{ending}");
    }
}

#[test]
fn a_game_that_grows_for_ever_meets_the_budget() {
    let mut solver = Solver::with_budget(Budget::new().memory(4 << 20));
    solver.add_rules(["up(n) -> up(n + k) for k in 1..2; up(n) is won if n == 9"]).unwrap();
    let [near, beyond] = ["up(8)", "up(10)"].map(|text| solver.parse(text).unwrap());
    assert_eq!(solver.solve(&beyond, Play::Normal).unwrap_err().kind(), ErrorKind::Limit);
    let solution = solver.solve(&near, SolveOptions::new(Play::Normal).max_moves(0)).unwrap();
    assert_eq!(solution.outcome, Outcome::N);
}

const RACE: &str = "race(n) -> race(n + k) for k in 1..6; race(n) is lost if n > 31
    take(n) -> take(n - k) for k in 1..2; take(n) is lost if n == 0
    pair(a, b) -> pair(a - k, b) for k in 1..a; pair(a, b) -> pair(a, b - k) for k in 1..b
    pair(a, b) is lost if a + b == 0
    gate(n) -> gate(n - 1); gate(0) -> take(1)";

#[test]
fn no_engine_for_whole_numbers_overlooks_an_ending() {
    let mut solver = with_rules(RACE);
    for (family, claim, misere) in [
        ("race(n) for n in 0..31", "n % 7 == 3", None),
        ("take(n) for n in 0..3000", "n % 3 == 1", Some("n % 3 == 0")),
        ("gate(n) for n in 0..3000", "n % 2 == 1", Some("n % 2 == 0")),
        (
            "pair(a,b) for a in 0..60 for b in 0..60",
            "a == b and a > 1 or a + b == 1",
            Some("a == b"),
        ),
    ] {
        let family = solver.family(family).unwrap();
        for (play, claim) in BOTH_PLAYS.into_iter().zip([Some(claim), misere].into_iter().flatten())
        {
            let check = solver.check(&family, Claim::PPositions(claim), play).unwrap();
            assert!(check.holds, "{claim}: {check}");
        }
    }
}

fn assert_refused<T>(result: grundy::Result<T>, why: &str) {
    let error = result.err().unwrap_or_else(|| panic!("an answer, where `{why}` was due"));
    assert!(error.message().contains(why) && error.kind() != ErrorKind::Limit, "{error}");
}

#[test]
fn a_game_with_endings_is_in_no_sum_and_has_no_value() {
    let mut solver = with_rules(RACE);
    for sum in ["race(1) + nim(2)", "race(1,2)", "1 + gate(3)", "tictactoe(3x3) - tictactoe(3x3)"] {
        assert_refused(solver.parse(sum), "cannot be part of a sum");
    }
    for rule in ["take(1) + g(n - 1)", "take(1, 2)", "tictactoe(2x2) + nim(1)"] {
        let rules = format!("{RACE}\ng(n) -> {rule}");
        assert_refused(Solver::new().add_rules([&*rules]), "cannot be part of a sum");
    }
    let [race, nim] = ["race(1)", "nim(1)"].map(|text| solver.parse(text).unwrap());
    for play in BOTH_PLAYS {
        let sum = race.clone() + nim.clone();
        assert_refused(solver.solve(&sum, play), "cannot be part of a sum");
        assert_refused(Match::new(sum, play).play_computer(&mut solver), "cannot be part of a sum");
        assert_refused(solver.value(&race, play), "has no value");
        let family = solver.family("take(n) for n in 0..99").unwrap();
        assert_refused(solver.check(&family, Claim::Nimber("n % 3"), play), "has no value");
    }
    assert_refused(solver.compare(&race, &Position::default()), "has no value");
    assert_refused(solver.thermograph(&race), "has no value");
    assert_refused(solver.parse("{race(1)|0}"), "has no value");
    let family = solver.family("nim(n) for n in 0..3").unwrap();
    let claim = Claim::Nimber("nimber(take(n))");
    assert_refused(solver.check(&family, claim, Play::Normal), "has no value");
}

#[test]
fn a_ruleset_that_leads_to_endings_unannounced_is_refused() {
    struct Door(Position);
    impl Ruleset for Door {
        type Position = ();

        fn name(&self) -> &str {
            "door"
        }

        fn moves(&self, (): &(), visit: &mut impl Visitor<()>) -> Visit {
            visit(Move::to_sum(&[]).and(&self.0))
        }
    }
    let mut solver = with_rules(RACE);
    for (text, play) in
        ["take(0)", "take(4)"].into_iter().flat_map(|it| BOTH_PLAYS.map(|p| (it, p)))
    {
        let door = Game::new(Door(solver.parse(text).unwrap())).at(());
        assert_refused(solver.solve(&door, play), "has endings");
    }
}

/// An ending that never applies changes no result, but makes `g` a game with endings.
#[test]
fn play_goes_on_in_a_partizan_game_with_cycles() {
    let rules = "left f(0) -> g(0); f(1) is won; left g(0) -> g(0); right g(0) -> 0";
    assert_eq!(solve(&mut with_rules(rules), "f(0)", Play::Normal).outcome, Outcome::P);
    // In this sum Left passes for as long as Right has moves, unless Right can take the pass away.
    let rules = "right f(0) -> g(0) + g(2); f(1) is won; left g(0) -> g(0); right g(2) -> g(3)";
    for (more, outcome) in [("", Outcome::P), ("; right g(0) -> 0", Outcome::R)] {
        let solver = &mut with_rules(&format!("{rules}{more}"));
        assert_eq!(solve(solver, "f(0)", Play::Normal).outcome, outcome);
    }
    let mut rng = Rng::with_seed(5);
    for _ in 0..100 {
        let arc = |_| {
            format!(
                "{}g({}) -> g({})\n",
                rng.choice(["left ", "right ", ""]).unwrap(),
                rng.u8(..5),
                rng.u8(..5)
            )
        };
        let rules = format!(
            "f(0) -> g(0); f(1) is won; left g(9) -> 0\n{}",
            (0..7).map(arc).collect::<String>()
        );
        let mut solvers = [with_rules(&rules), with_rules(&format!("{rules}g(8) is won"))];
        for play in BOTH_PLAYS {
            let [plain, ending] = solvers.each_mut().map(|solver| solve(solver, "f(0)", play));
            assert_eq!(
                (plain.left_first, plain.right_first),
                (ending.left_first, ending.right_first),
                "{rules}"
            );
        }
    }
}
