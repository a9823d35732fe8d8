//! Each Hackenbush shortcut against plain play on sets of edges.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use grundy::{Match, Outcome, Play, Player, Solution, SolveOptions, Solver};

const GREEN: &[&str] = &[""];
const BLUE_RED: &[&str] = &[" blue", " red"];
const MIXED: &[&str] = &[" blue", " red", ""];
const MOSTLY_GREEN: &[&str] = &[" blue", " red", "", "", "", "", "", ""];
const MOSTLY_BLUE: &[&str] = &[" blue", " blue", " blue", " blue", " blue", " red", ""];

type Edge = (usize, usize, &'static str);

/// A random tree of `order` vertices, each on one of the `reach` before it, and `extra` more edges.
fn graph(
    rng: &mut Rng,
    order: usize,
    reach: usize,
    extra: usize,
    palette: &[&'static str],
) -> Vec<Edge> {
    let below = |rng: &mut Rng, top: usize| rng.usize(top.saturating_sub(reach)..top);
    let mut ends: Vec<_> = (1..order).map(|top| (below(rng, top), top)).collect();
    for _ in 0..extra {
        let top = rng.usize(..order);
        ends.push((rng.usize(top.saturating_sub(4 * reach)..=top), top));
    }
    rng.shuffle(&mut ends);
    let mut names: Vec<usize> = (0..order).collect();
    rng.shuffle(&mut names[1..]);
    let edge = |(a, b): (usize, usize)| {
        let (a, b) = (names[a], names[b]);
        (a.min(b), a.max(b), palette[rng.usize(..palette.len())])
    };
    ends.into_iter().map(edge).collect()
}

fn spelt((a, b, colour): Edge) -> String {
    format!("{a}-{b}{colour}")
}

fn text(edges: &[Edge]) -> String {
    format!("hackenbush(\"{}\")", edges.iter().copied().map(spelt).collect::<Vec<_>>().join(","))
}

fn solved(solver: &mut Solver, text: &str, play: Play) -> Solution {
    let position = solver.parse(text).unwrap_or_else(|error| panic!("{text:.200}: {error}"));
    let solution = solver.solve(&position, SolveOptions::new(play).max_moves(usize::MAX)).unwrap();
    assert!(solution.winning_moves_complete);
    solution
}

fn value(solver: &mut Solver, text: &str) -> String {
    let position = solver.parse(text).unwrap_or_else(|error| panic!("{text:.200}: {error}"));
    solver.value(&position, Play::Normal).unwrap().to_string()
}

/// The winning cuts of `player` in the first part of a sum.
fn cuts(solution: &Solution, player: Player) -> Vec<String> {
    let own = solution.winning_moves.iter().filter(|m| m.player.is_none_or(|p| p == player));
    let mut labels: Vec<String> = own
        .filter_map(|m| match m.label.split_once(": ") {
            Some((part, cut)) => part.ends_with(" 1").then(|| cut.to_owned()),
            None => Some(m.label.clone()),
        })
        .collect();
    labels.sort();
    labels
}

/// Plays on sets of edges, with no theory at all.
struct Brute {
    edges: Vec<Edge>,
    play: Play,
    wins: HashMap<(u32, Player), bool>,
    values: HashMap<u32, String>,
}

impl Brute {
    fn new(edges: Vec<Edge>, play: Play) -> Brute {
        Brute { edges, play, wins: HashMap::new(), values: HashMap::new() }
    }

    fn all(&self) -> u32 {
        (1 << self.edges.len()) - 1
    }

    fn moves(&self, set: u32, player: Player) -> Vec<(usize, u32)> {
        let barred = if player == Player::Left { " red" } else { " blue" };
        let after = |cut: usize| {
            let (mut reached, mut standing) = (1u64, 0);
            loop {
                let before = standing;
                for (edge, &(a, b, _)) in self.edges.iter().enumerate() {
                    if edge != cut && set >> edge & 1 == 1 && reached & (1 << a | 1 << b) != 0 {
                        (reached, standing) = (reached | 1 << a | 1 << b, standing | 1 << edge);
                    }
                }
                if standing == before {
                    return (cut, standing);
                }
            }
        };
        let edges = 0..self.edges.len();
        edges
            .filter(|&edge| set >> edge & 1 == 1 && self.edges[edge].2 != barred)
            .map(after)
            .collect()
    }

    fn wins(&mut self, set: u32, player: Player) -> bool {
        if let Some(&known) = self.wins.get(&(set, player)) {
            return known;
        }
        let moves = self.moves(set, player);
        let wins = (moves.is_empty() && self.play == Play::Misere)
            || moves.iter().any(|&(_, after)| !self.wins(after, other(player)));
        self.wins.insert((set, player), wins);
        wins
    }

    /// The winning cuts among the first `count` edges.
    fn cuts(&mut self, count: usize, player: Player) -> Vec<String> {
        let mut labels = BTreeSet::new();
        for (edge, after) in self.moves(self.all(), player) {
            if edge < count && !self.wins(after, other(player)) {
                labels.insert(format!("cut {}", spelt(self.edges[edge])));
            }
        }
        labels.into_iter().collect()
    }

    /// The value, with the calculator asked only to simplify `{...|...}`.
    fn value(&mut self, set: u32, solver: &mut Solver) -> String {
        if let Some(known) = self.values.get(&set) {
            return known.clone();
        }
        let [left, right] = [Player::Left, Player::Right].map(|player| {
            let moves = self.moves(set, player).into_iter();
            let options: BTreeSet<String> = moves.map(|(_, to)| self.value(to, solver)).collect();
            Vec::from_iter(options).join(",")
        });
        let found = value(solver, &format!("{{{left}|{right}}}"));
        self.values.insert(set, found.clone());
        found
    }
}

fn other(player: Player) -> Player {
    if player == Player::Left { Player::Right } else { Player::Left }
}

/// Checks the outcome of `edges + beside`, and the winning moves in `edges`.
fn check_play(solver: &mut Solver, edges: &[Edge], beside: &[Edge], play: Play) {
    let apart = |vertex| if vertex == 0 { 0 } else { vertex + 30 };
    let moved = beside.iter().map(|&(a, b, colour)| (apart(a), apart(b), colour));
    let mut brute = Brute::new(edges.iter().copied().chain(moved).collect(), play);
    let sum = format!("{} + {}", text(edges), text(beside));
    let solution = solved(solver, &sum, play);
    for (player, alone) in [(Player::Left, Outcome::L), (Player::Right, Outcome::R)] {
        let wins = [Outcome::N, alone].contains(&solution.outcome);
        assert_eq!(wins, brute.wins(brute.all(), player), "{sum} {play:?} {player:?}");
        assert_eq!(
            cuts(&solution, player),
            brute.cuts(edges.len(), player),
            "{sum} {play:?} {player:?}"
        );
    }
}

/// Checks graphs alone, and beside what is left of their own negative, so that the game is close.
fn check_random(seed: u64, rounds: usize, most_extra: usize, palettes: &[&[&'static str]]) {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(seed));
    for round in 0..rounds {
        let palette = palettes[round % palettes.len()];
        let (order, reach, extra) = (rng.usize(2..=7), rng.usize(1..=3), rng.usize(..=most_extra));
        let edges = graph(&mut rng, order, reach, extra, palette);
        let mut brute = Brute::new(edges.clone(), Play::Normal);
        let expected = brute.value(brute.all(), &mut solver);
        assert_eq!(value(&mut solver, &text(&edges)), expected, "{}", text(&edges));
        check_play(&mut solver, &edges, &[], Play::Normal);
        let palette = palettes[rng.usize(..palettes.len())];
        let beside = graph(&mut rng, 4, 2, 0, palette);
        check_play(&mut solver, &edges, &beside, Play::Normal);

        // Beside the negative of one of its options, the winning cuts are those at least as good.
        for player in [Player::Left, Player::Right] {
            let moves = brute.moves(brute.all(), player);
            let Some(&(_, target)) = rng.choice(&moves) else { continue };
            let target = brute.value(target, &mut solver);
            let mut expected = BTreeSet::new();
            for (edge, after) in moves {
                let gap = format!("({}) - ({target})", brute.value(after, &mut solver));
                let ahead = if player == Player::Left { Outcome::L } else { Outcome::R };
                if [Outcome::P, ahead].contains(&solved(&mut solver, &gap, Play::Normal).outcome) {
                    expected.insert(format!("cut {}", spelt(edges[edge])));
                }
            }
            let sum = format!("{} - ({target})", text(&edges));
            let found = cuts(&solved(&mut solver, &sum, Play::Normal), player);
            assert_eq!(found, Vec::from_iter(expected), "{sum} {player:?}");
        }
    }
}

#[test]
fn green_graphs_agree_with_play() {
    check_random(1, 100, 4, &[GREEN]);
}

#[test]
fn blue_red_trees_agree_with_play() {
    check_random(2, 200, 0, &[BLUE_RED]);
}

#[test]
fn mixed_trees_agree_with_play() {
    check_random(3, 150, 0, &[MIXED, MOSTLY_GREEN, MOSTLY_BLUE]);
}

#[test]
fn coloured_graphs_agree_with_play() {
    check_random(4, 160, 3, &[BLUE_RED, MIXED, MOSTLY_GREEN, MOSTLY_BLUE]);
}

#[test]
fn misere_play_uses_no_principle() {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(5));
    for round in 0..150 {
        let palette = [GREEN, GREEN, MIXED][round % 3];
        let (order, reach, extra) = (rng.usize(2..=6), rng.usize(1..=3), rng.usize(..=2));
        let edges = graph(&mut rng, order, reach, extra, palette);
        let beside = graph(&mut rng, 1 + round % 4, 1, 0, GREEN);
        check_play(&mut solver, &edges, &beside, Play::Misere);
    }
}

#[test]
fn the_cuts_of_larger_graphs_agree_with_the_value_of_each_option() {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(6));
    for round in 0..60 {
        let (reach, extra) = (rng.usize(1..=5), rng.usize(..20));
        let edges = match round % 3 {
            0 => graph(&mut rng, 90, reach, 0, BLUE_RED),
            _ => graph(&mut rng, 50, reach, extra, GREEN),
        };
        let position = solver.parse(&text(&edges)).unwrap();
        let options = solver.moves(&position, usize::MAX).unwrap();
        let (chosen, target) = rng.choice(&options).unwrap();
        let player = chosen.player.unwrap_or(Player::Left);
        let target = value(&mut solver, &target.to_string());
        let rest = solver.parse(&format!("-({target})")).unwrap();
        let ahead = if player == Player::Left { Outcome::L } else { Outcome::R };
        let mut expected = Vec::new();
        for (listed, after) in options.iter().filter(|(m, _)| m.player == chosen.player) {
            let options = SolveOptions::new(Play::Normal).max_moves(0);
            let outcome = solver.solve(&(after.clone() + rest.clone()), options).unwrap().outcome;
            expected.extend([Outcome::P, ahead].contains(&outcome).then(|| listed.label.clone()));
        }
        expected.sort();
        let sum = format!("{position} - ({target})");
        assert_eq!(cuts(&solved(&mut solver, &sum, Play::Normal), player), expected, "{sum}");
    }
}

fn path(edges: usize, colour: impl Fn(usize) -> &'static str) -> Vec<Edge> {
    (0..edges).map(|low| (low, low + 1, colour(low))).collect()
}

#[test]
fn a_hundred_thousand_green_edges() {
    const EDGES: usize = 100_000;
    let mut solver = Solver::new();
    let mut edges = path(EDGES, |_| "");
    let solution = solved(&mut solver, &format!("{} + *77777", text(&edges)), Play::Normal);
    assert_eq!(solution.nimber, Some(100_000 ^ 77_777));
    assert_eq!(cuts(&solution, Player::Left), ["cut 77777-77778"]);
    // Beside up, Left wins with any cut but the one to *1.
    let solution = solved(&mut solver, &format!("{} + ^", text(&edges[..3000])), Play::Normal);
    let found = cuts(&solution, Player::Left);
    assert!(found.len() == 2999 && !found.contains(&"cut 1-2".to_owned()));
    // Cutting a ring leaves two stalks, which cancel only if they are equal.
    edges.push((0, EDGES, ""));
    let solution = solved(&mut solver, &text(&edges), Play::Normal);
    assert_eq!(solution.nimber, Some(1));
    assert_eq!(cuts(&solution, Player::Left), ["cut 50000-50001"]);
    let position = solver.parse(&text(&graph(&mut Rng::with_seed(7), 1000, 9, 0, GREEN))).unwrap();
    let refusal = solver.solve(&position, Play::Misere).unwrap_err();
    assert_eq!(refusal.kind(), grundy::ErrorKind::Limit);
}

#[test]
fn tall_blue_red_trees_are_exact() {
    let mut solver = Solver::new();
    let stalk = format!("stalk(\"b{}\")", "r".repeat(99_999));
    let solution = solved(&mut solver, &stalk, Play::Normal);
    assert_eq!(
        (solution.outcome, cuts(&solution, Player::Left)),
        (Outcome::L, vec!["cut edge 1".into()])
    );
    assert_eq!(
        value(&mut solver, &format!("stalk(\"b{}\")", "r".repeat(100))),
        format!("1/{}", 1u128 << 100)
    );
    // A red edge on the ground makes this a tree, which is valued edge by edge.
    let mut rng = Rng::with_seed(8);
    let colours: Vec<&str> = (0..5000).map(|_| BLUE_RED[rng.usize(..2)]).collect();
    let mut edges = path(colours.len(), |low| colours[low]);
    edges.push((0, 9999, " red"));
    let letters: String = colours.iter().map(|colour| &colour[1..2]).collect();
    let gap = format!("{} - stalk(\"{letters}\")", text(&edges));
    assert_eq!(value(&mut solver, &gap), "-1");
}

#[test]
fn what_is_left_reads_back_whatever_the_names() {
    let names = [
        "0", "a", "b", "r", "red", "graph", "source", "target", "x y", "é", "a.b", "-1", "1,2",
        "007", "#", "cut",
    ];
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(9));
    for _ in 0..200 {
        let mut names = names;
        rng.shuffle(&mut names);
        let order = rng.usize(2..5);
        let spelt = |(a, b, colour): Edge| format!("\"{}\"-\"{}\"{colour}", names[a], names[b]);
        let edges: Vec<String> =
            graph(&mut rng, order, 2, 1, MIXED).into_iter().map(spelt).collect();
        let text = format!("hackenbush['{}']('{}')", names[0], edges.join(","));
        let position = solver.parse(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        for (listed, after) in solver.moves(&position, usize::MAX).unwrap() {
            assert_eq!(solver.parse(&after.to_string()), Ok(after.clone()), "{text}");
            let player = listed.player.unwrap_or(Player::Left);
            assert_eq!(after_typing(&text, player, &listed.label), Ok(after.to_string()), "{text}");
        }
    }
}

fn after_typing(text: &str, player: Player, typed: &str) -> Result<String, String> {
    let mut solver = Solver::new();
    let mut game = Match::new(solver.parse(text).unwrap(), Play::Normal).with_first(player);
    game.play(&mut solver, typed).map_err(|error| error.message().to_owned())?;
    Ok(game.position().to_string())
}

#[test]
fn cuts_may_be_typed_loosely() {
    use Player::{Left, Right};
    let graph = r#"hackenbush("0-1,1-2 blue,1-2 red,2-3 red,0-1 blue")"#;
    let named = r#"hackenbush["g"]("g-v1,v1-top")"#;
    for (text, player, typed, after) in [
        (graph, Left, "1 2", Ok(r#"hackenbush("0-1,1-2 red,2-3 red,0-1 blue")"#)),
        (graph, Right, "cut 2-1", Ok(r#"hackenbush("0-1,1-2 blue,2-3 red,0-1 blue")"#)),
        (graph, Left, "0-1", Ok(r#"hackenbush("1-2 blue,1-2 red,2-3 red,0-1 blue")"#)),
        (graph, Left, "Blue 1,0", Ok(r#"hackenbush("0-1,1-2 blue,1-2 red,2-3 red")"#)),
        (graph, Left, "cut 2-3 blue", Err("that edge is red, not blue")),
        (graph, Left, "0 3", Err("no edge stands between 0 and 3")),
        (named, Left, "top v1", Ok(r#"hackenbush["g"]("g-v1")"#)),
        (named, Left, "cut v1-g", Ok(r#"hackenbush["g"]("")"#)),
        (r#"stalk("brg")"#, Right, "2", Ok(r#"stalk("b")"#)),
        (r#"stalk("brg")"#, Left, "cut 2-3", Ok(r#"stalk("br")"#)),
        (
            r#"stalk("b")"#,
            Left,
            "4",
            Err("there is no edge 4; they are numbered 1 to 1, from the ground up"),
        ),
    ] {
        let expected = after.map(str::to_owned).map_err(str::to_owned);
        assert_eq!(after_typing(text, player, typed), expected, "{typed}");
    }
    assert!(after_typing(graph, Left, "2 3").is_err());
}

#[test]
fn errors_name_the_place() {
    for (text, message, underlined) in [
        (r#"hackenbush("0-1,1-2 bleu")"#, "unknown colour `bleu`", "bleu"),
        (r#"hackenbush("0-1,2-3 red,1-4")"#, "the edge 2-3 does not reach the ground", "2-3 red"),
        (r#"hackenbush("1-2,2-3")"#, "there is no vertex `0`", "1-2"),
        (r#"stalk("brxg")"#, "unknown colour `x`", "x"),
        ("stalk(3)", "its colours in quotes", "(3)"),
        (r#"hackenbush[1,2]("1-2")"#, "the ground in square brackets", "[1,2]"),
    ] {
        let error = Solver::new().parse(text).unwrap_err();
        let place = error.place().unwrap();
        assert!(error.message().contains(message), "{error}");
        assert_eq!(&place.excerpt[place.underline.clone()], underlined, "{error}");
    }
}

#[test]
fn a_move_in_the_picture_removes_what_falls() {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(10));
    for round in 0..60 {
        let edges = graph(&mut rng, 2 + round % 12, 3, round % 5, MIXED);
        let position = solver.parse(&text(&edges)).unwrap();
        let mut scene_of =
            |position| solver.picture(position, None).unwrap().panels.remove(0).scene;
        let scene = scene_of(&position);
        assert_eq!(scene.moves.len(), edges.len());
        for (listed, after) in Solver::new().moves(&position, usize::MAX).unwrap() {
            let placed = scene.moves.iter().rfind(|placed| placed.label == listed.label).unwrap();
            assert_eq!(
                (placed.player, scene.shapes[placed.shape].owner),
                (listed.player, listed.player)
            );
            let kept = (0..scene.shapes.len()).filter(|shape| !placed.removes.contains(shape));
            let kept: BTreeSet<_> =
                kept.map(|shape| format!("{:?}", scene.shapes[shape])).collect();
            let shapes = Solver::new().picture(&after, None).unwrap().panels.remove(0).scene.shapes;
            assert_eq!(
                kept,
                shapes.iter().map(|shape| format!("{shape:?}")).collect(),
                "{position}"
            );
        }
    }
}

#[test]
fn lessons_and_text_pictures() {
    let (mut solver, mut shown) = (Solver::new(), String::new());
    for text in [
        r#"hackenbush("0-1,1-2,2-3,3-1,3-4,4-5,2-6,0-7,7-7")"#,
        r#"hackenbush("0-1 blue,1-2 red,1-3 red,3-4 blue,0-5 red")"#,
        r#"hackenbush("0-1,1-2 blue,0-3 red,3-4 blue,4-0")"#,
        r#"stalk("bbrbr")"#,
    ] {
        let position = solver.parse(text).unwrap();
        let solution =
            solver.solve(&position, SolveOptions::new(Play::Normal).explain(true)).unwrap();
        let picture = solver.picture(&position, None).unwrap();
        shown += &format!("{picture}\n\n{}\n\n", solution.explanation.unwrap());
    }
    insta::assert_snapshot!(shown);
}
