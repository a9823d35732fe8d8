//! Every command on every game, under both conventions and in every format.

use grundy::{GameInfo, Solver};

use crate::grundy_with_input;

/// `G` stands for a position, and `F` for a family that holds it.
const QUESTIONS: [&str; 24] = [
    "solve G",
    "solve G --explain",
    "solve G --explain --format markdown",
    "solve G --explain --format latex",
    "solve G --explain --remoteness --json",
    "value G",
    "value G --json",
    "table F",
    "table F --json",
    "table F --show moves --format csv",
    "table F --show outcome --format markdown",
    "table F --format latex",
    "table F --format svg",
    "table F --format bfile",
    "table F --count",
    "check F --claim n==1",
    "check F --nimber n",
    "play G --first computer --seed 1",
    "play G --two-players --json",
    "draw G --winning",
    "draw G --winning --format tikz",
    "draw G --format text",
    "draw G --format dot",
    "draw G --graph",
];

const UNDER_NORMAL_PLAY: [&str; 4] = [
    "compare G *",
    "value G --temperature",
    "draw G --thermograph",
    "draw G --thermograph --format tikz",
];

/// What has no answer for a partizan game or one with cycles, or cannot be drawn.
const REASONS: [&str; 6] = [
    "partizan",
    "can cycle",
    "is a draw",
    "no nimber",
    "is not played on one heap",
    "misère quotient",
];

/// Among a few samples, the one with the fewest moves that still has a choice.
fn small_position(solver: &mut Solver, game: &GameInfo) -> String {
    let samples = (0..12).map(|seed| game.random_position(seed)).map(|text| {
        let position = solver.parse(&text).unwrap();
        (solver.moves(&position, 100).unwrap().len(), text)
    });
    samples.filter(|(moves, _)| *moves > 1).min().unwrap().1
}

/// Whether a question needs a value, which a game with endings lacks.
fn needs_a_value(question: &str) -> bool {
    let words = ["value", "compare", "period", "quotient", "--nimber", "--thermograph"];
    question.split(' ').any(|word| words.contains(&word))
}

fn answers_or_says_why(words: &[&str]) {
    let run = grundy_with_input(words, "moves\nhint\nwhy\n#1\nundo\n");
    let context = format!("grundy {words:?}: {}", run.stderr);
    match run.status {
        0 | 1 if words.contains(&"--json") => {
            let parses = |line| serde_json::from_str::<serde_json::Value>(line).is_ok();
            assert!(!run.stdout.is_empty() && run.stdout.lines().all(parses), "{context}");
        }
        0 | 1 => assert!(!run.stdout.trim().is_empty(), "{context}"),
        2 => assert!(REASONS.iter().any(|reason| run.stderr.contains(reason)), "{context}"),
        _ => panic!("{context}"),
    }
}

fn ask_of_every_game(questions: &[&str], flags: &[&str]) {
    let mut solver = Solver::new();
    for game in solver.games() {
        let position = small_position(&mut solver, &game);
        let has_endings = solver.parse(&position).unwrap().has_endings();
        let beside = if has_endings { "" } else { " + nim(n)" };
        let family = format!("{position}{beside} for n in 0..1");
        for question in questions {
            let words = question.split(' ').map(|word| match word {
                "G" => &position,
                "F" => &family,
                "R" => position.split('(').next().unwrap(),
                _ => word,
            });
            let words: Vec<_> = words.chain(flags.iter().copied()).collect();
            if has_endings && needs_a_value(question) {
                let run = grundy_with_input(&words, "");
                let says_why = run.status == 2 && run.stderr.contains("has endings");
                assert!(says_why, "grundy {words:?}: {}", run.stderr);
            } else {
                answers_or_says_why(&words);
            }
        }
    }
}

#[test]
fn under_normal_play() {
    ask_of_every_game(&QUESTIONS, &[]);
    ask_of_every_game(&UNDER_NORMAL_PLAY, &[]);
}

#[test]
fn under_misere_play() {
    ask_of_every_game(&QUESTIONS, &["--misere"]);
}

#[test]
fn as_a_ruleset() {
    ask_of_every_game(&["period R --to 50", "period R --to 50 --json", "quotient R --to 3"], &[]);
}
