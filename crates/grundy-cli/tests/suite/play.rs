use crate::{grundy, grundy_with_input};

#[test]
fn a_scripted_game_runs_to_its_review() {
    let run = grundy_with_input(
        &["play", "nim", "1", "2"],
        "banana\r\ntake 5 from heap 2\nhint\nwhy\nmoves\n1\n",
    );
    assert_eq!(run.status, 0);
    let said = [
        "Normal play",
        "o o",
        "not one of the moves",
        "only 2",
        "A winning move: heap 2: take 1",
        "nim-sum",
        "1. heap 1: take 1",
        "The computer played: heap 2: take 2",
        "The computer wins",
        "changed hands at move 1",
    ];
    said.iter().fold(run.stdout.as_str(), |rest, words| {
        rest.split_once(words).unwrap_or_else(|| panic!("{words}\n{}", run.stdout)).1
    });
}

#[test]
fn the_end_of_input_ends_the_game_cleanly() {
    for args in [
        &["play", "chomp 4x7"][..],
        &["play", "nim(10**18,5)", "--first", "computer", "--misere"],
        &["play", "0"],
    ] {
        assert_eq!(grundy(args).status, 0, "{args:?}");
    }
}

#[test]
fn two_people_can_play_misere_and_undo() {
    let run = grundy_with_input(
        &["play", "nim(2)", "--two-players", "--misere"],
        "take 1\nundo\ntake 2\n",
    );
    assert!(
        run.stdout.contains("Player 2 wins") && !run.stdout.contains("computer"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_resumed_game_goes_on_as_it_would_have_and_other_files_are_safe() {
    let folder = tempfile::tempdir().unwrap();
    let [save, notes] =
        ["my game.json", "notes.txt"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&notes, "homework").unwrap();
    let script = format!("1 1\nsave {notes}\nsave {save}\n#1\n#1\n");
    let whole = grundy_with_input(
        &["play", "nim(9,9,9,9)", "--level", "easy", "--seed", "5", "--json"],
        script,
    )
    .stdout;
    let resumed = grundy_with_input(&["play", "--resume", &save, "--json"], "#1\n#1\n").stdout;
    assert!(
        whole.ends_with(resumed.splitn(3, '\n').last().unwrap()) && resumed.lines().count() > 6,
        "{whole}\n{resumed}"
    );
    assert_eq!(std::fs::read_to_string(&notes).unwrap(), "homework");
    assert_eq!(grundy(&["play", "--resume", &notes]).status, 2);
}

#[test]
fn draw_takes_its_format_from_the_flag_or_the_file_and_keeps_the_file_on_failure() {
    assert!(grundy(&["draw", "chomp 3x4"]).stdout.starts_with("<svg"));
    assert!(grundy(&["draw", "nim(2)", "--format", "dot"]).stdout.starts_with("digraph"));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bar.tex").display().to_string();
    assert_eq!(grundy(&["draw", "chomp 3x4", "--winning", "-o", &file]).status, 0);
    assert_eq!(grundy(&["draw", "nim(10**9)", "-o", &file]).status, 3);
    let tikz = std::fs::read_to_string(file).unwrap();
    assert!(tikz.starts_with(r"\begin{tikzpicture}") && tikz.contains("row 2, column 3"));
}

#[test]
fn an_explained_answer_fits_a_screen_in_each_format() {
    let text = grundy(&["solve", "kayles(10**18)", "--explain"]).stdout;
    assert!(text.contains("period 12") && text.lines().count() < 45, "{text}");
    assert!(
        grundy(&["solve", "7 4 5", "--explain", "--format", "markdown"])
            .stdout
            .contains("| **1** |")
    );
    assert!(
        grundy(&["solve", "7 4 5", "--explain", "--format", "latex"])
            .stdout
            .contains(r"\begin{tabular}")
    );
    assert_eq!(
        grundy(&["solve", "7 4 5", "--explain", "--json"]).json()["explanation"]["steps"][0]["topic"],
        "columns"
    );
}

#[test]
fn a_number_that_could_be_a_place_in_the_list_or_an_amount_is_queried() {
    let run =
        grundy_with_input(&["play", "subtraction[1,3,4](10)", "--two-players"], "moves\n3\n#3\n");
    assert!(
        run.stdout.contains("could be `take 4` or `take 3`")
            && run.stdout.contains("played: take 4"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_game_with_endings_is_saved_resumed_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    let file = file.to_str().unwrap();
    let start = ["play", r#"tictactoe("xox|xo.|o..")"#];
    let run = grundy_with_input(&start, format!("hint\n3 2\nsave {file}\n"));
    assert!(run.stdout.contains("keeps the draw: x at row 3, column 2"), "{}", run.stdout);
    let run = grundy_with_input(&["play", "--resume", file], "moves\n1\n");
    let end = "The game is over. It is a draw.\nNeither side could ever force a win.";
    assert!(run.status == 0 && run.stdout.contains(end), "{}{}", run.stdout, run.stderr);

    let run = grundy_with_input(&start, "2 3\n");
    assert!(run.stdout.contains("The computer wins"), "{}", run.stdout);
    assert!(run.stdout.contains("instead of `x at row 3, column 2`"), "{}", run.stdout);
}
