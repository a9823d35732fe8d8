//! What is derived from rules on boards and graphs, against the interpreter with nothing derived.

use fastrand::Rng;
use grundy::{Budget, Outcome, Play, Solver};

use crate::rules::{nimber, solve, with_rules};
use crate::{BOTH_PLAYS, reference};

/// A rule that never moves. It sees where cells are, so nothing is masked, split or turned.
const PLAIN_BOARD: &str = "g(board b) -> g(b) if height(b) < 0";

fn drawing(rows: &[String]) -> String {
    format!("\"{}\"", rows.join("|"))
}

fn pick(letters: &str, rng: &mut Rng) -> char {
    rng.choice(letters.chars().collect::<Vec<_>>()).unwrap()
}

pub fn random_board(letters: &str, [height, width]: [usize; 2], rng: &mut Rng) -> String {
    let rows: Vec<String> =
        (0..height).map(|_| (0..width).map(|_| pick(letters, rng)).collect()).collect();
    format!("g({})", drawing(&rows))
}

/// A picture in `letters`. If it `ends`, its letters change only to later ones.
fn random_picture(letters: &str, ends: bool, rng: &mut Rng) -> String {
    let [height, width] =
        rng.choice([[1, 1], [1, 2], [1, 2], [2, 1], [1, 3], [2, 2], [2, 2], [2, 3]]).unwrap();
    let last = letters.len() - 1;
    loop {
        let mut cell = || {
            let old =
                if rng.u8(..12) == 0 { last } else { rng.usize(..last).min(rng.usize(..last)) };
            let new = rng.usize(if ends { old } else { 0 }..=last);
            let letter = |index: usize| letters.as_bytes()[index] as char;
            match rng.u8(..24) {
                0 => ['?', letter(last)],
                1..=5 => ['?', '?'],
                6..=7 => [letter(old), '?'],
                _ => [letter(old), letter(new)],
            }
        };
        let cells: Vec<[char; 2]> = (0..height * width).map(|_| cell()).collect();
        if cells.iter().any(|&[old, new]| old != new && old != '?' && new != '?') {
            let side = |side: usize| {
                drawing(
                    &cells
                        .chunks(width)
                        .map(|row| row.iter().map(|it| it[side]).collect())
                        .collect::<Vec<_>>(),
                )
            };
            return format!("g: {} -> {}", side(0), side(1));
        }
    }
}

/// Some pictures, each perhaps with its images under one of the groups of turns.
fn random_rules(letters: &str, owners: &[&str], ends: bool, rng: &mut Rng) -> String {
    let turns: &[fn(&str) -> String] =
        &[mirrored, transposed, |it| it.chars().rev().collect(), |it| mirrored(&transposed(it))];
    let (turn, closure) = (rng.choice(turns).unwrap(), rng.u8(..3));
    let mut rules = Vec::new();
    for _ in 0..rng.usize(1..=3) {
        let (owner, mut picture) =
            (rng.choice(owners).unwrap(), random_picture(letters, ends, rng));
        for _ in 0..if closure == 1 { 4 } else { 1 } {
            rules.push(format!("{owner} {picture}{}", if closure == 2 { " turned" } else { "" }));
            let texts: Vec<&str> = picture.split('"').collect();
            picture = format!("g: \"{}\" -> \"{}\"", turn(texts[1]), turn(texts[3]));
        }
    }
    rules.sort();
    rules.dedup();
    rules.join("\n")
}

fn mirrored(picture: &str) -> String {
    picture
        .split('|')
        .map(|row| row.chars().rev().collect::<String>())
        .collect::<Vec<_>>()
        .join("|")
}

fn transposed(picture: &str) -> String {
    let rows: Vec<&[u8]> = picture.split('|').map(str::as_bytes).collect();
    let column = |at: usize| rows.iter().map(|row| row[at] as char).collect::<String>();
    (0..rows[0].len()).map(column).collect::<Vec<_>>().join("|")
}

fn listed_moves(solver: &mut Solver, text: &str) -> Vec<(String, String)> {
    let position = solver.parse(text).unwrap();
    let moves = solver.moves(&position, usize::MAX).unwrap();
    moves.into_iter().map(|(listed, after)| (format!("{listed:?}"), after.to_string())).collect()
}

pub fn assert_same_answers(solvers: &mut [Solver; 2], rules: &str, text: &str, plays: &[Play]) {
    let moves = solvers.each_mut().map(|solver| listed_moves(solver, text));
    assert_eq!(moves[0], moves[1], "{text} in\n{rules}");
    for &play in plays {
        let answers = solvers.each_mut().map(|solver| {
            let (position, solution) = (solver.parse(text).unwrap(), solve(solver, text, play));
            let value = (play == Play::Normal).then(|| solver.value(&position, play).unwrap());
            (solution.outcome, crate::destinations(&solution), value.map(|it| it.to_string()))
        });
        assert_eq!(answers[0], answers[1], "{text} {play:?} in\n{rules}");
    }
}

pub fn with_and_without(rules: &str, plain: &str) -> [Solver; 2] {
    [with_rules(rules), with_rules(&format!("{rules}\n{plain}"))]
}

const ALPHABETS: [&str; 5] = [".#", ".#", ".x#", ".xo#", ".xoab#"];

/// Mostly the first letters, so that there are moves.
fn weighted(letters: &str) -> String {
    format!("....{}{letters}", &letters[..letters.len() - 1])
}

#[test]
fn random_impartial_pictures_agree_with_the_reference() {
    let (mut rng, mut wins) = (Rng::with_seed(18), 0);
    for _ in 0..250 {
        let letters = rng.choice(ALPHABETS).unwrap();
        let rules = random_rules(letters, &[""], true, &mut rng);
        let mut solvers = with_and_without(&rules, PLAIN_BOARD);
        for _ in 0..3 {
            let sizes = [[1, 7], [6, 1], [2, 3], [3, 2], [2, 4], [3, 3], [4, 3]];
            let size = rng.choice(&sizes[..if letters.len() > 2 { 4 } else { 7 }]).unwrap();
            let text = random_board(&weighted(letters), *size, &mut rng);
            assert_same_answers(&mut solvers, &rules, &text, &BOTH_PLAYS);
            let position = solvers[1].parse(&text).unwrap();
            let label = reference::over_positions(Play::Normal).label(&position);
            assert_eq!(nimber(&mut solvers[0], &text), label.mex, "{text} in\n{rules}");
            wins += usize::from(label.mex > 1);
        }
    }
    assert!(wins > 60, "{wins}");
}

#[test]
fn random_partizan_pictures_keep_their_values() {
    let mut rng = Rng::with_seed(19);
    for _ in 0..150 {
        let letters = rng.choice(ALPHABETS).unwrap();
        let rules = random_rules(letters, &["left", "right", "left", "right", ""], true, &mut rng);
        let mut solvers = with_and_without(&rules, PLAIN_BOARD);
        let size = rng.choice([[1, 6], [5, 1], [2, 3], [3, 2]]).unwrap();
        let text = random_board(&weighted(letters), size, &mut rng);
        assert_same_answers(&mut solvers, &rules, &text, &BOTH_PLAYS);
        assert_same_answers(&mut solvers, &rules, &format!("-{text}"), &[Play::Normal]);
    }
}

#[test]
fn random_pictures_with_cycles_keep_their_outcomes() {
    let (mut rng, mut draws) = (Rng::with_seed(20), 0);
    for _ in 0..250 {
        let letters = rng.choice([".x#", ".xo#"]).unwrap();
        let rules = random_rules(letters, &[""], false, &mut rng);
        let mut solvers = with_and_without(&rules, PLAIN_BOARD);
        let size = rng.choice([[1, 5], [2, 2], [2, 3]]).unwrap();
        let text = random_board(&weighted(letters), size, &mut rng);
        for play in BOTH_PLAYS {
            let answers = solvers.each_mut().map(|solver| solve(solver, &text, play));
            let [ours, plain] = answers.each_ref().map(|it| (it.outcome, crate::destinations(it)));
            assert_eq!(ours, plain, "{text} {play:?} in\n{rules}");
            draws += usize::from(plain.0 == Outcome::D);
        }
    }
    assert!(draws > 5, "{draws}");
}

#[test]
fn a_rule_that_writes_over_a_word_is_a_picture() {
    let mut rng = Rng::with_seed(25);
    for round in 0..150 {
        let (letters, ends) = (rng.choice(["+-", "+?|", "abcdef"]).unwrap(), round % 4 > 0);
        let owners: &[&str] = if round % 4 == 1 { &["left", "right"] } else { &[""] };
        let mut rules = String::new();
        for _ in 0..rng.usize(1..=3) {
            let old: String = (0..rng.usize(1..=3))
                .map(|_| pick(&letters[..letters.len() - 1], &mut rng))
                .collect();
            let later = |old| &letters[if ends { letters.find(old).unwrap() + 1 } else { 0 }..];
            let new: String = old.chars().map(|old| pick(later(old), &mut rng)).collect();
            let owner = rng.choice(owners).unwrap();
            rules += &format!("{owner} g(l + \"{old}\" + r) -> g(l + \"{new}\" + r)\n");
        }
        let word: String = (0..rng.usize(..=6))
            .map(|_| pick(&letters[..letters.len().min(3)], &mut rng))
            .collect();
        let solvers = &mut with_and_without(&rules, "g(word w) -> g(w) if 0");
        assert_same_answers(solvers, &rules, &format!("g(\"{word}\")"), &BOTH_PLAYS);
    }
    let solver = &mut with_rules(r#"flip(l + "++" + r) -> flip(l + "--" + r)"#);
    assert_eq!(nimber(solver, r#"flip("+" * 150)"#), nimber(solver, "octal[0.07](150)"));
}

/// Boards past one word and past two, with few cells in play.
#[test]
fn large_boards_split_as_small_ones_do() {
    let mut rng = Rng::with_seed(21);
    for _ in 0..120 {
        let letters = rng.choice(ALPHABETS).unwrap();
        let pictures = (0..2).map(|_| random_picture(letters, true, &mut rng));
        let pictures: Vec<String> =
            pictures.filter(|it| !it.split('"').nth(1).unwrap().contains('#')).collect();
        let turned = if rng.bool() { " turned" } else { "" };
        let rules: String = pictures.iter().map(|it| format!("{it}{turned}\n")).collect();
        let rules = format!("{rules}g: \"..\" -> \"##\"{turned}");
        let [height, width] =
            rng.choice([[1, 64], [64, 1], [1, 128], [8, 8], [2, 40], [11, 11], [13, 12]]).unwrap();
        let mut rows = vec![vec!['#'; width]; height];
        for _ in 0..2 {
            let (top, left) = (rng.usize(..height + 2), rng.usize(..width + 4));
            for (down, across) in (0..2).flat_map(|down| (0..3).map(move |across| (down, across))) {
                let (row, column) =
                    ((top + down + across / width).min(height - 1), (left + across).min(width - 1));
                rows[row][column] = pick(&weighted(letters), &mut rng);
            }
        }
        let text =
            format!("g({})", drawing(&rows.iter().map(String::from_iter).collect::<Vec<_>>()));
        assert_same_answers(
            &mut with_and_without(&rules, PLAIN_BOARD),
            &rules,
            &text,
            &[Play::Normal],
        );
    }
}

#[test]
fn pictures_and_graph_rules_agree_with_the_built_in_games() {
    let solver = &mut with_rules(
        r###"cr: ".." -> "##" turned
        left dom: ".|." -> "#|#"; right dom: ".." -> "##"
        left cl: "xo" -> ".x" turned; right cl: "ox" -> ".o" turned
        nk(graph g) -> nk(g - v - neighbours(g, v)) for v in vertices(g)"###,
    );
    let cases: [([&str; 2], &[&str]); 4] = [
        (
            ["cr", "cram"],
            &["4x5", "5x5", "7x3", "2x33", "1x64", "1x128", "\"..#..|.....|#...#|.....\""],
        ),
        (["dom", "domineering"], &["4x4", "2x9", "7x2", "1x200"]),
        (["cl", "clobber"], &[r#""xoxo|oxox""#, r#""xo|ox|xo|o.""#, r#""xoxoxoxoxo""#]),
        (
            ["nk", "nodekayles"],
            &["grid(3,7)", "petersen(9,2)", "queens(5)", "path(100)", "cycle(70)"],
        ),
    ];
    for (names, arguments) in cases {
        for argument in arguments {
            let [ours, built_in] = names.map(|name| {
                let position = solver.parse(&format!("{name}({argument})")).unwrap();
                solver.value(&position, Play::Normal).unwrap().to_string()
            });
            assert_eq!(ours, built_in, "{names:?} {argument}");
        }
    }
}

#[test]
fn rules_that_take_vertices_agree_with_the_reference() {
    const MOVES: [&str; 12] = [
        "g(h - v) for v in vertices(h)",
        "g(h - v - neighbours(h, v)) for v in vertices(h)",
        "g(h - ([v] + neighbours(h, v))) for v in vertices(h)",
        "g(h - near - v) for v in vertices(h) where near = neighbours(h, v)",
        "g(h - u - v) for (u, v) in edges(h)",
        "g(h - neighbours(h, u) - neighbours(h, v)) for (u, v) in edges(h)",
        "g(h - u - neighbours(h, u)) for u in vertices(h) for v in neighbours(h, u)",
        "g(h - u - neighbours(h, u)) for (u, v) in edges(h)",
        "g(h - u) for (u, v) in edges(h)",
        "g(h - v) for u in vertices(h) for v in neighbours(h, u)",
        "g(h - v) for v in vertices(h) if degree(h, v) % 2 == 0",
        "g(cut(h, u, v)) for (u, v) in edges(h) if degree(h, u) == 1 or degree(h, v) == 1",
    ];
    let mut rng = Rng::with_seed(22);
    for round in 0..150 {
        let rules: String = (0..rng.usize(1..=2))
            .map(|_| format!("g(graph h) -> {}\n", rng.choice(MOVES).unwrap()))
            .collect();
        let rules = if rng.bool() { format!("splits g\n{rules}") } else { rules };
        let (order, link) = (rng.usize(2..=7), rng.choice(["-", "-", ">"]).unwrap());
        let edges: Vec<String> = (0..order)
            .map(|_| format!("{}{link}{}", rng.usize(..order), rng.usize(..order)))
            .collect();
        // Symmetries are sought only from twelve vertices on.
        let graph = match round % 10 {
            0 if !rules.contains("cut")
                && !rules.contains("h - v)")
                && !rules.contains("h - u)") =>
            {
                rng.choice(["cycle(12)", "grid(3,4)", "grid(2,6)", "path(12)", "petersen(6,2)"])
                    .unwrap()
                    .into()
            }
            _ => format!("\"{}\"", edges.join(",")),
        };
        let (solver, text) = (&mut with_rules(&rules), format!("g({graph})"));
        let position = solver.parse(&text).unwrap();
        for play in BOTH_PLAYS {
            let label = reference::over_positions(play).label(&position);
            assert_eq!(
                solve(solver, &text, play).outcome == Outcome::N,
                label.mover_wins(),
                "{text} in\n{rules}"
            );
            let value = solver.value(&position, play).unwrap();
            assert_eq!(
                value.nimber.or(value.misere_nimber),
                Some(label.mex),
                "{text} {play:?} in\n{rules}"
            );
        }
    }
}

fn random_condition(depth: u8, cell: &str, rng: &mut Rng) -> String {
    let (board, other) = (rng.choice(["b", "d"]).unwrap(), format!("e{depth}"));
    let (letter, letters) = (pick(".xo#", rng), rng.choice(["x", "xo", ".o", "oxx"]).unwrap());
    let list = match rng.u8(..5) {
        0 => format!("cells({board})"),
        1 => format!(
            "[n for k in groups({board}, \"{letters}\") for m in k for n in neighbours(b, m)]"
        ),
        2 => format!("kin({board}, {cell})"),
        _ => format!("neighbours({board}, {cell})"),
    };
    let (relation, choice) =
        (rng.choice(["==", "!=", "<", ">="]).unwrap(), rng.u8(..if depth == 0 { 7 } else { 14 }));
    let mut inner = |cell: &str| random_condition(depth - 1, cell, rng);
    match choice {
        0 => format!("{board}[{cell}] == \"{letter}\""),
        1 => format!("{board}[{cell}] not in \"{letters}\""),
        2 => format!("b[{cell}] != d[c]"),
        3 => format!("count({board}, \"{letters}\") % 3 {relation} 1"),
        4 => format!("row({cell}) - column(c) {relation} 0"),
        5 => format!("c in {list} or \"{letter}\" not in {board}"),
        6 => format!("len(groups({board}, s)) {relation} 2"),
        7 => format!("any({} for {other} in {list})", inner(&other)),
        8 => format!("all({} for {other} in {list})", inner(&other)),
        9 => format!("sum(1 for {other} in {list} if ({})) {relation} 2", inner(&other)),
        10 => format!(
            "all(any({} for {other} in k{depth}) for k{depth} in groups({board}, s))",
            inner(&other)
        ),
        11 => format!("not ({})", inner(cell)),
        12 => format!("({}) and ({})", inner(cell), inner(cell)),
        _ => format!("({}) if {} else ({})", inner(cell), "s == \"x\"", inner(cell)),
    }
}

#[test]
fn random_rules_that_go_cell_by_cell_agree_with_the_interpreter() {
    let (mut rng, mut moves) = (Rng::with_seed(23), 0);
    for _ in 0..300 {
        let mut rules =
            "kin(b, c) = [n for k in groups(b, b[c]) if c in k for n in k]\n".to_owned();
        for _ in 0..rng.usize(1..=2) {
            let left = ["d", "put(d, neighbours(d, c), \"#\")", "put(d, kin(d, c), \"o\")"];
            let (owner, left) =
                (rng.choice(["", "", "", "left"]).unwrap(), rng.choice(left).unwrap());
            rules += &format!(
                "{owner} g(board b) -> g({left}) for c in cells(b) if b[c] == \".\" for s in \"xo\" \
                 where d = put(b, c, s) if ({})\n",
                random_condition(2, "c", &mut rng)
            );
        }
        let mut solvers = with_and_without(&rules, PLAIN_BOARD);
        let text = random_board("...xo#", rng.choice([[1, 5], [5, 1], [2, 3]]).unwrap(), &mut rng);
        assert_same_answers(&mut solvers, &rules, &text, &[Play::Normal]);
        let size = rng.choice([[1, 64], [64, 1], [8, 8], [3, 7]]).unwrap();
        let text = random_board(rng.choice([".xxooo#", ".xxooo#z"]).unwrap(), size, &mut rng);
        assert_same_answers(&mut solvers, &rules, &text, &[]);
        moves += listed_moves(&mut solvers[0], &text).len();
    }
    assert!(moves > 1000, "{moves}");
}

#[test]
fn letters_are_exchanged_only_where_rules_treat_them_alike() {
    let mut rng = Rng::with_seed(24);
    for _ in 0..120 {
        let one = random_condition(1, "c", &mut rng).replace("\"o", "\"x");
        let exchanged = ["\"x\"", "\"o\"", "\"xo\"", "\".o\"", "\".x\"", "\"xxx\"", "\"ooo\""];
        let twin = [1, 0, 2, 4, 3, 6, 5];
        let mut other = one.clone();
        exchanged
            .iter()
            .enumerate()
            .for_each(|(at, word)| other = other.replace(word, &format!("<<{at}>>")));
        // Sometimes one of the words is left as it was.
        let slip = rng.usize(..12);
        (0..7).for_each(|at| {
            other = other
                .replace(&format!("<<{at}>>"), exchanged[if at == slip { at } else { twin[at] }])
        });
        let rules = format!(
            "kin(b, c) = [n for k in groups(b, b[c]) if c in k for n in k]
            g(board b) -> g(d) for c in cells(b) if b[c] == \".\" for s in \"xo\" where d = put(b, c, s)
                if ({one}) {} ({other})",
            rng.choice(["and", "or", "if", "== 1 and 0 =="]).unwrap()
        );
        let text = random_board("....xo", rng.choice([[1, 5], [2, 3]]).unwrap(), &mut rng);
        assert_same_answers(&mut with_and_without(&rules, PLAIN_BOARD), &rules, &text, &BOTH_PLAYS);
    }
}

/// Each of these looks symmetric, and tells left from right.
#[test]
fn a_rule_that_sees_places_is_not_turned() {
    let put = r##"g(board b) -> g(put(b, c, "#")) for c in cells(b) if b[c] == ".""##;
    for rules in [
        format!(r##"{put} if column(c) == 0 or b[(row(c), column(c) - 1)] == "#""##),
        format!(r#"{put} if len(ray(b, c, 0, 1, ".")) != 1"#),
        format!(r#"{put} if b[neighbours(b, c)[0]] == "." or c == cells(b)[0]"#),
        format!(r#"{put} if c == min(d for d in cells(b) if b[d] == ".") or count(b, ".") == 3"#),
        format!(r##"{put} if b != "..#|...""##),
        format!(r###"{put} if count(b, ".") > 4; g(board b) -> h(b); h: ".#" -> "##""###),
        r###"g: ".." -> "##" turned; g: ".#" -> "##""###.into(),
    ] {
        let solver = &mut with_rules(&rules);
        for board in ["2x3", "3x2", r#""...|..#""#, r##""#..|...""##, r#""..#.|.#..""#] {
            let text = format!("g({board})");
            let label =
                reference::over_positions(Play::Normal).label(&solver.parse(&text).unwrap());
            assert_eq!(nimber(solver, &text), label.mex, "{text} in {rules}");
        }
    }
}

#[test]
fn who_wins_needs_no_nimber() {
    // Taking the word wins at once, and its nimber would need every other word.
    let rules = r#"w(word s) -> 0; w(l + "a" + r) -> w(l + "b" + r)"#;
    let mut solver = Solver::with_budget(Budget::new().memory(1 << 30));
    solver.add_rules([rules]).unwrap();
    let position = solver.parse("w(\"a\" * 50)").unwrap();
    let answer = solver.solve(&position, Play::Normal).unwrap();
    assert_eq!((answer.outcome, answer.nimber), (Outcome::N, None));
    assert_eq!(crate::destinations(&answer), ["0"]);

    let solver = &mut with_rules("g(...l) -> 0; g(...l, a, ...r) -> g(...l, a - 1, ...r)");
    let answer = solve(solver, "g(...[1 for i in 1..40])", Play::Normal);
    assert_eq!((answer.outcome, crate::destinations(&answer)), (Outcome::N, vec!["0".into()]));
}

#[test]
fn threads_share_the_search_of_any_rules() {
    let rules = format!("{}\ncr: \"..\" -> \"##\" turned", crate::papers::NOGO);
    for threads in [1, 4] {
        let mut solver = Solver::with_budget(Budget::new().threads(threads));
        solver.add_rules([&*rules]).unwrap();
        let outcomes = ["go(1x13)", "go(1x14)", "cr(5x5)", "cr(4x7)"]
            .map(|text| solve(&mut solver, text, Play::Normal).outcome);
        assert_eq!(outcomes, [Outcome::P, Outcome::N, Outcome::P, Outcome::N]);
    }
}
