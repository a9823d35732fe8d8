//! How these games' positions and moves are typed and printed.

use grundy::{Match, Play, Player, Solver};

use super::{PLAYERS, for_random_positions, parse};

/// The position after `player` starts with a typed move, or why that is refused.
fn after(solver: &mut Solver, text: &str, player: Player, typed: &str) -> Result<String, String> {
    let mut game = Match::new(parse(solver, text), Play::Normal).with_first(player);
    game.play(solver, typed).map_err(|error| error.message().to_owned())?;
    Ok(game.position().to_string())
}

#[test]
fn each_label_and_each_destination_is_read_as_its_move() {
    for_random_positions(20, |solver, rules, state| {
        let text = rules.notation(state);
        for player in PLAYERS {
            for (label, option) in rules.moves(state, player) {
                let to = parse(solver, &rules.notation(&option)).to_string();
                for typed in [&label, &to] {
                    assert_eq!(after(solver, &text, player, typed).as_ref(), Ok(&to), "{text}");
                }
            }
        }
    });
}

#[test]
fn moves_can_be_typed_loosely() {
    use Player::{Left, Right};
    let mut solver = Solver::new();
    for (text, player, spellings, to) in [
        ("domineering(2x3)", Left, &["1 2", "r1 c2", "1 2 v", "2,2 to 1,2"][..], r#"".#.|.#.""#),
        ("domineering(2x3)", Right, &["1 2", "row 1 col 2 h", "1 2 1 3"], r#"".##|...""#),
        (r#"toads("T.F.")"#, Left, &["1", "1 2", "to 2", "toad 1", "1 -> 2"], r#"".TF.""#),
        (r#"toads("T.F.")"#, Right, &["3", "to 2", "move frog 3 to 2"], r#""TF..""#),
        (r#"clobber("xo|ox")"#, Left, &["1 1 r", "r1 c1 east", "1 1 takes 1 2"], r#"".x|ox""#),
        (r#"clobber("xo|.o")"#, Right, &["1 2", "1 2 l"], r#""o.|.o""#),
        ("col(path(3))", Left, &["1", "color 1", "Vertex 1"], "path(3),blue(1)"),
        (r#"snort("a-b,b-c")"#, Right, &["c", "paint C"], r#""a-b,b-c",red("c")"#),
    ] {
        for typed in spellings {
            let found = after(&mut solver, text, player, typed);
            let name = text.split('(').next().unwrap();
            assert_eq!(found, Ok(format!("{name}({to})")), "{text}: {typed}");
        }
    }
    for (text, player, typed, reason) in [
        ("domineering(2x3)", Left, "1 1 across", "Right"),
        ("domineering(2x3)", Left, "2 1 down", "no free cell at row 3, column 1"),
        (r#"toads("TT.F")"#, Left, "1", "no such move from square 1"),
        (r#"toads("TT.F")"#, Left, "4", "Right"),
        (r#"clobber("xo|ox")"#, Left, "1 1", "could be"),
        (r#"clobber("xx|ox")"#, Left, "1 1 right", "its own side"),
        (r#"clobber("xo|ox")"#, Left, "1 1 2 2", "not side by side"),
        ("col(path(3), blue(0))", Left, "0", "already coloured"),
        ("col(path(3), blue(0))", Left, "1", "Right"),
        ("col(path(4), blue(0), red(2))", Left, "1", "neither player"),
    ] {
        let refusal = after(&mut solver, text, player, typed).unwrap_err();
        assert!(refusal.contains(reason), "{text}: {typed}: {refusal}");
    }
}

#[test]
fn positions_print_as_they_are_read() {
    let mut solver = Solver::new();
    for (typed, printed) in [
        (r#"domineering("...|...|")"#, "domineering(2x3)"),
        ("-domineering(2x100)", "domineering(100x2)"),
        (r#"toads("tt.f")"#, r#"toads("TT.F")"#),
        (r#"-toads("TT.F")"#, r#"toads("T.FF")"#),
        ("clobber(2x3)", r#"clobber("xox|oxo")"#),
        ("col(path(6), right(4), Blue(2,0), left())", "col(path(6),blue(0,2),right(4))"),
        ("-snort(cycle(5), red(0), left(2))", "snort(cycle(5),blue(0),right(2))"),
        (r#"col("007-7", left("007"), red(7))"#, r#"col("7-007",red(7),left("007"))"#),
        (r#"col('"a b"-c', blue("a b"))"#, r#"col("c-\"a b\"",blue("a b"))"#),
    ] {
        let position = parse(&mut solver, typed);
        assert_eq!(position.to_string(), printed);
        assert_eq!(parse(&mut solver, printed), position);
    }
}

#[test]
fn bad_positions_are_refused_at_their_place() {
    for (text, column, message) in [
        (r#"domineering("..|.|..")"#, 17, "row 2 has length 1, and row 1 has 2"),
        (r#"domineering("..|.o")"#, 18, "row 2, column 2 of the board holds 'o'"),
        ("domineering(65x64)", 13, "at most 4096 cells"),
        ("domineering(0x3)", 13, "at least one row"),
        (r#"clobber("xo|o#")"#, 14, "row 2, column 2 of the board holds '#'"),
        (r#"clobber("xo|oxo")"#, 13, "row 2 has length 3"),
        (r#"toads("TT.é")"#, 11, "square 4 of the board holds 'é'"),
        (r#"toads("T.F|T.F")"#, 11, "square 4 of the board holds '|'"),
        ("toads(1x5)", 6, "one row drawn in quotes"),
        ("col(3)", 4, "takes a graph"),
        ("snort(path(129))", 7, "at most 128 vertices"),
        ("col(path(3), green(1))", 14, "expected `blue`, `red`, `left` or `right`"),
        ("col(path(3), blue(3))", 19, "no vertex `3`"),
        ("col(path(3), left(1), right(1))", 29, "named twice"),
        ("col(path(3), blue(0,1))", 21, "may not have the same colour"),
        ("snort(path(3), blue(0), red(1))", 29, "may not have different colours"),
    ] {
        let error = Solver::new().parse(text).unwrap_err();
        assert!(error.message().contains(message), "{text}: {error}");
        assert_eq!(error.place().unwrap().column, column, "{text}: {error}");
    }
}
