use grundy::{Level, Match, Play, Position, Prospect, Side, SolveOptions, Solver};

use crate::BOTH_PLAYS;
use crate::partizan_reference::PLAYERS;

fn start(solver: &mut Solver, text: &str) -> Match {
    Match::new(solver.parse(text).unwrap(), Play::Normal)
}

/// Plays to the end, with the first and second player at the given levels.
fn play_out(solver: &mut Solver, mut game: Match, levels: [Level; 2]) -> Match {
    while !game.is_over(solver).unwrap() {
        let level = levels[game.turns().len() % 2];
        game = game.with_level(level);
        game.play_computer(solver).unwrap();
        assert!(game.turns().len() < 1000, "the game goes round in circles");
    }
    game
}

fn samples(solver: &mut Solver, count: u64) -> Vec<Position> {
    let games = solver.games();
    games
        .iter()
        .flat_map(|game| (0..count).map(|seed| game.random_position(seed)))
        .map(|text| solver.parse(&text).unwrap())
        .collect()
}

#[test]
fn the_perfect_opponent_beats_a_random_player_in_every_game() {
    let mut solver = Solver::new();
    for info in solver.games() {
        for play in BOTH_PLAYS {
            let mut played = 0;
            for seed in 0..20 {
                let mut position = solver.parse(&info.random_position(seed)).unwrap();
                if seed % 2 == 1 && !position.has_endings() {
                    position += solver.parse("nim(2)").unwrap();
                }
                let solution = solver.solve(&position, play).unwrap();
                let starts = [solution.left_first, solution.right_first];
                if let Some(winner) = starts.iter().position(|it| *it == Some(Prospect::Win)) {
                    let first = PLAYERS[winner];
                    let game = Match::new(position.clone(), play).with_first(first).with_seed(seed);
                    let game = play_out(&mut solver, game, [Level::Perfect, Level::Random]);
                    assert_eq!(
                        game.winner(&mut solver).unwrap(),
                        Some(Side::First),
                        "{position} {play:?}"
                    );
                    assert_eq!(game.turning_points(&mut solver).unwrap(), []);
                    played += 1;
                } else if position.has_endings() && solution.left_first == Some(Prospect::Draw) {
                    let game = Match::new(position.clone(), play).with_seed(seed);
                    let game = play_out(&mut solver, game, [Level::Perfect, Level::Random]);
                    let winner = game.winner(&mut solver).unwrap();
                    assert_ne!(winner, Some(Side::Second), "{position} {play:?}");
                    played += 1;
                }
            }
            assert!(played >= 3, "{} {play:?}", info.name);
        }
    }
}

#[test]
fn perfect_players_take_exactly_the_remoteness() {
    let mut solver = Solver::new();
    for position in samples(&mut solver, 4).into_iter().filter(|sample| !sample.is_partizan()) {
        for play in BOTH_PLAYS {
            let solution =
                solver.solve(&position, SolveOptions::new(play).remoteness(true)).unwrap();
            if let Some(remoteness) = solution.remoteness {
                let game =
                    play_out(&mut solver, Match::new(position.clone(), play), [Level::Perfect; 2]);
                assert_eq!(game.turns().len() as u64, remoteness, "{position} {play:?}");
            }
        }
    }
}

#[test]
fn beyond_remoteness_the_winner_takes_most_and_the_loser_least() {
    let mut solver = Solver::new();
    let reply = |solver: &mut Solver, text| {
        start(solver, text).play_computer(solver).unwrap().position.to_string()
    };
    assert_eq!(
        reply(&mut solver, "nim(7*10**6, 7*10**6, 7*10**6 + 2**30)"),
        "nim(7000000,7000000,0)"
    );
    assert!(reply(&mut solver, "nim(10**9,10**9)").contains("999999999"));
    assert_eq!(reply(&mut solver, "chomp(1000,999)"), "chomp(1000,998)");
    assert_eq!(reply(&mut solver, "staircase(0,10000)"), "staircase(1,9999)");
}

#[test]
fn every_listed_move_is_accepted_by_its_words_and_by_its_position() {
    let mut solver = Solver::new();
    for alone in samples(&mut solver, 6) {
        let sum = solver.parse("nim(2)").unwrap() + alone.clone();
        let sum = (!alone.has_endings()).then_some(sum);
        for position in [alone].into_iter().chain(sum) {
            for (listed, after) in solver.moves(&position, 30).unwrap() {
                for text in [&listed.label, listed.to.as_ref().unwrap()]
                    .into_iter()
                    .filter(|text| *text != "0")
                {
                    let mut game = Match::new(position.clone(), Play::Normal)
                        .with_first(listed.player.unwrap_or(PLAYERS[0]));
                    let turn = game
                        .play(&mut solver, text)
                        .unwrap_or_else(|error| panic!("{position}, {text}: {error}"));
                    assert_eq!(turn.position, after, "{position}, {text}");
                }
            }
        }
    }
}

#[test]
fn moves_can_be_typed_the_natural_way() {
    let rows: [(&str, &str, &[&str]); 10] = [
        (
            "nim(3,4,5)",
            "nim(3,1,5)",
            &[
                "take 3 from heap 2",
                "Heap 2: take 3.",
                "2 3",
                "3 from 2",
                "heap 2 -> 1",
                "(3,1,5)",
                "3 1 5",
                "nim 3 1 5",
                "4 to 1",
                "reduce heap 2 by 3",
                "heap 2 to 1",
                "2: 3",
                "pile 2, leave 1",
            ],
        ),
        (
            "nim(10**18,4)",
            "nim(4,4)",
            &["nim(4,4)", "heap 1 to 4", "take 999_999_999_999_999_996 from heap 1"],
        ),
        ("nim(0,4)", "nim(0,0)", &["4", "take all"]),
        ("reach[100,10](5)", "reach[100,10](12)", &["7", "+7", "add 7", "to 12", "move to 12"]),
        (
            "kayles(10**9)",
            "kayles(3,999999995)",
            &[
                "take 2, leaving 3",
                "take pins 4 and 5",
                "leave 999999995 and 3",
                "kayles(999999995,3)",
            ],
        ),
        ("grundy(9)", "grundy(2,7)", &["2", "split into 7 and 2", "2 7"]),
        (
            "chomp(3x4)",
            "chomp(4,2,2)",
            &["2 3", "(2,3)", "r2c3", "column 3, row 2", "chomp(4,2,2)"],
        ),
        ("wythoff(5,7)", "wythoff(3,5)", &["3 5", "to (3,5)", "diagonal 2"]),
        (
            "moore[2](3,4,5)",
            "moore[2](3,3,3)",
            &["take 1 from heap 2 and 2 from heap 3", "to 3 3 3"],
        ),
        (
            "nim(2) + chomp(2x2)",
            "nim(2) + chomp(2,1)",
            &["part 2: row 2, column 2", "2 2 2", "row 2 column 2"],
        ),
    ];
    let mut solver = Solver::new();
    for (from, to, texts) in rows {
        for text in texts {
            let mut game = start(&mut solver, from);
            let turn =
                game.play(&mut solver, text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(turn.position.to_string(), to, "{text}");
        }
    }
}

#[test]
fn an_illegal_move_gets_its_reason_and_changes_nothing() {
    let rows = [
        ("nim(3,4)", "take 9 from heap 1", "only 3"),
        ("nim(3,4)", "heap 1: take 0", "at least one"),
        ("nim(3,4)", "heap 1: take -1", "not one of the moves"),
        ("nim(3,4)", "heap 7: take 1", "no heap 7"),
        ("nim(3,4)", "take 1", "which heap"),
        ("nim(3,4)", "nim(2,3)", "no move leads to nim(2,3)"),
        ("nim(3,4)", "xyzzy", "heap 1: take 1"),
        ("subtraction[1,3,4](9)", "2", "not an amount"),
        ("reach[100,10](95)", "add 7", "may not pass 100"),
        ("nim(3,4,5)", "take 1 from 3", "could be heap 3"),
        ("kayles(8)", "take 1 and 2", "not one of the moves"),
        ("kayles(8)", "pins 1 and 3", "side by side"),
        ("dawson(9)", "take 1", "must leave nothing"),
        ("grundy(8)", "4 4", "different sizes"),
        ("chomp(3x4)", "1 1", "poison"),
        ("chomp(4,2)", "2 3", "no chocolate"),
        ("rook(3,3)", "2 2", "row or a column"),
        ("fibonacci(20,4)", "take 5", "at most 4"),
        ("moore[1](3,4)", "to 2 3", "at most 1"),
        ("nim(0)", "take 1", "over"),
    ];
    let mut solver = Solver::new();
    for (from, text, reason) in rows {
        let mut game = start(&mut solver, from);
        let error = game.play(&mut solver, text).expect_err(text).to_string();
        assert!(error.contains(reason) && game.turns().is_empty(), "{text}: {error}");
    }
}

#[test]
fn undo_takes_back_a_move_with_its_reply_and_the_review_finds_the_slip() {
    let mut solver = Solver::new();
    let mut game = start(&mut solver, "nim(3,4,5)");
    assert!(!game.undo());
    game.play(&mut solver, "3 1").unwrap();
    game.play_computer(&mut solver).unwrap();
    let points = game.turning_points(&mut solver).unwrap();
    assert_eq!((points.len(), points[0].turn, points[0].winner_after), (1, 0, Some(Side::Second)));
    assert_eq!(points[0].better, "heap 1: take 2");
    assert!(game.undo() && game.turns().is_empty());
}

#[test]
fn a_seed_repeats_a_game_and_weaker_levels_lose_more() {
    let mut solver = Solver::new();
    let mut game = |level, seed| {
        let game = start(&mut solver, "nim(3,4,5)").with_seed(seed);
        play_out(&mut solver, game, [level, Level::Perfect])
    };
    assert_eq!(game(Level::Easy, 9), game(Level::Easy, 9));
    let levels = [Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Perfect];
    let wins = levels.map(|level| {
        (0..200)
            .filter(|&seed| {
                game(level, seed).winner(&mut Solver::new()).unwrap() == Some(Side::First)
            })
            .count()
    });
    assert!(wins.is_sorted_by(|a, b| a < b) && wins[4] == 200, "{wins:?}");
}

#[test]
fn a_saved_game_opens_whole() {
    let mut solver = Solver::new();
    for position in samples(&mut solver, 3) {
        let mut game = Match::new(position, Play::Misere)
            .with_seed(u64::MAX)
            .with_level(Level::Random)
            .with_computer(None);
        while game.winner(&mut solver).unwrap().is_none() && game.turns().len() < 4 {
            game.play_computer(&mut solver).unwrap();
        }
        let text = game.save(&solver).unwrap();
        assert_eq!(Match::load(&mut solver, &text).unwrap(), game);
    }
}

#[test]
fn a_graph_keeps_names_that_the_notation_has_to_escape() {
    struct Odd;
    impl grundy::Files for Odd {
        fn open(&self, _: &str) -> std::io::Result<Box<dyn std::io::Read + '_>> {
            let text = r#"{"TCP/IP": ["</b>", "a\\b"], "</b>": ["say \"no\"", "&#47;"], "a\\b": ["x\ny", " 1"]}"#;
            Ok(Box::new(text.as_bytes()))
        }
        fn modified(&self, _: &str) -> Option<std::time::SystemTime> {
            None
        }
    }
    let mut solver = Solver::new();
    solver.set_files(Odd);
    for text in [
        r#"hackenbush["TCP/IP"]("odd.json")"#,
        r#"nodekayles("odd.json")"#,
        r#"col("odd.json")"#,
        r#"snort("odd.json", blue("</b>"))"#,
    ] {
        for seed in 0..8 {
            let game = start(&mut solver, text).with_seed(seed);
            let game = play_out(&mut solver, game, [Level::Random; 2]);
            let saved = game.save(&solver).unwrap();
            let again =
                Match::load(&mut Solver::new(), &saved).unwrap_or_else(|e| panic!("{e}\n{saved}"));
            let labels =
                |game: &Match| Vec::from_iter(game.turns().iter().map(|turn| turn.label.clone()));
            assert_eq!(labels(&again), labels(&game), "{text}");
        }
    }
}

#[test]
fn a_saved_game_carries_its_rules() {
    let mut solver = Solver::new();
    solver.add_rules(["square(n) -> square(n - k*k) for k in 1..isqrt(n)"]).unwrap();
    let mut game = start(&mut solver, "square(29)");
    game.play(&mut solver, "to 25").unwrap();
    let text = game.save(&solver).unwrap();
    assert_eq!(
        Match::load(&mut Solver::new(), &text).unwrap().position().to_string(),
        "square(25)"
    );
    assert_eq!(Match::load(&mut solver, &text).unwrap(), game);
    solver.add_rules(["square(n) -> square(n - 2)"]).unwrap();
    assert!(Match::load(&mut solver, &text).unwrap_err().message().contains("other rules"));
}

const VERSION_1: &str = include_str!("../data/saved-game-v1.json");

#[test]
fn version_1_opens_and_damage_is_refused() {
    let mut solver = Solver::new();
    let game = Match::load(&mut solver, VERSION_1).unwrap();
    assert_eq!(game.position().to_string(), "nim(3,1) + kayles(2,5) + chomp(4,2,2)");
    assert_eq!(
        (game.convention(), game.computer(), game.to_move()),
        (Play::Misere, Some(Side::First), Side::Second)
    );
    let damage = [
        ("\"version\": 1", "\"version\": 99", "format 99"),
        ("take 3", "take 9", "move 1"),
        ("take 3", "take 2", "move 1"),
        ("]", "", "not a saved game"),
    ];
    for (from, to, reason) in damage {
        let error = Match::load(&mut solver, &VERSION_1.replace(from, to)).unwrap_err();
        assert!(error.message().contains(reason), "{error}");
    }
}

#[test]
fn the_winning_moves_of_a_huge_heap_of_your_own_can_be_played() {
    let mut solver = Solver::new();
    solver
        .add_rules(["pins(n) -> pins(a) + pins(n - k - a) for k in 1..2 for a in 0..n-k"])
        .unwrap();
    for text in ["pins(30001,30000)", "pins(10**18,10**18 - 2)", "pins(10**18)"] {
        let position = solver.parse(text).unwrap();
        for (listed, after) in solver.winning_moves(&position, Play::Normal, 5).unwrap() {
            let mut game = Match::new(position.clone(), Play::Normal);
            let turn = game.play(&mut solver, &listed.label);
            assert_eq!(turn.unwrap_or_else(|e| panic!("{}: {e}", listed.label)).position, after);
        }
    }
}

#[test]
fn a_move_of_a_written_game_is_typed_by_its_places() {
    let mut solver = Solver::new();
    solver
        .add_rules([r###"hop: "xx." -> "..x" turned; ell: "..|.?" -> "##|#?" turned"###])
        .unwrap();
    for (position, typed, meant) in [
        (r#"mockturtles("THH")"#, "2", Ok(r#"mockturtles("TTH")"#)),
        (r#"mockturtles("THH")"#, "3 1", Ok(r#"mockturtles("HHT")"#)),
        (r#"amazons("x..o")"#, "1,1 1,3 1,2", Ok(r#"amazons(".#xo")"#)),
        (r#"amazons("x..o")"#, "1,1 to 1,2", Err("that could be")),
        (r#"amazons("x..o")"#, "1,1 1,2 1,2", Err("not one of the moves")),
        (r#"hop(".xx.")"#, "1,3 to 1,1", Ok(r#"hop("x...")"#)),
        (r#"hop(".xx.")"#, "1,2", Ok(r#"hop("...x")"#)),
        ("ell(2x3)", "2,2 1,3 1,2", Ok(r#"ell(".##|.#.")"#)),
        ("arckayles(path(4))", "2 1", Ok(r#"arckayles("0,3")"#)),
        ("arckayles(path(4))", "1", Err("that could be")),
    ] {
        let mut game = start(&mut solver, position);
        match (game.play(&mut solver, typed), meant) {
            (Ok(turn), Ok(after)) => assert_eq!(turn.position.to_string(), after),
            (Err(error), Err(why)) => assert!(error.message().contains(why), "{typed}: {error}"),
            (made, _) => panic!("{position}, {typed}: {made:?}"),
        }
    }
}
