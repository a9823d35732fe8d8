//! What text means, and how bad text is refused.

use grundy::{ErrorKind, Solver};

fn read(text: &str) -> String {
    Solver::new().parse(text).unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

#[test]
fn each_spelling_means_what_it_looks_like() {
    let spellings: [(&str, &[&str]); 12] = [
        (
            "nim(3,4,5)",
            &[
                "Nim(3, 4, 5)",
                "nim 3 4 5",
                "(3,4,5)",
                "[3, 4, 5]",
                "3 4 5",
                "3, 4, 5",
                "(3 4 5)",
                "NIM 3, 4, 5",
                "nim(3,4,5,) # done",
                "\u{feff}nim(...3..5)",
                "nim([3,4,5])",
            ],
        ),
        (
            "chomp(4x7)",
            &[
                "chomp 4x7",
                "chomp(4×7)",
                "chomp 4 by 7",
                "chomp(2+2 x 3+4)",
                "chomp(7,7,7,7,0)",
                "chomp 4X7",
            ],
        ),
        (
            "subtraction[1,3,4](24)",
            &["S{1,3,4}(24)", "subtraction[4,3,1,1] 24", "subtraction[1,3..4](24)"],
        ),
        (
            "subtraction[1..10](99)",
            &["subtraction[1..4,5..10](99)", "subtraction[k for k in 1..10](99)"],
        ),
        ("octal[0.137](9)", &["octal[.137](9)", "octal[0.13700](9)", "0.137(9)"]),
        ("octal[4.0](9) + octal[0.3f](2)", &["octal[4.](9) + octal[0.3F](2)"]),
        (
            "nim(11,1000000,1000000000000000000)",
            &["nim(0b1011, 1_000_000, 10**18)", "0b1011 1_000_000 10**18"],
        ),
        ("nim(5)", &["[5]", "-nim(5)", "(nim 5)", "nim(5) + 0"]),
        ("nim(1) + nim(2)", &["sum(nim(i) for i in 1..2)", "nim 1 + nim 2", "nim(1) - nim(2)"]),
        ("* + *8 + *0", &["*1 + *(2*4) + *0", "* + *2**3 − *0"]),
        ("reach[100,10](0)", &["reach[100,10]"]),
        ("0", &["nim()", "sum(nim(i) for i in 1..0)"]),
    ];
    for (meaning, texts) in spellings {
        assert_eq!(read(meaning), meaning);
        texts.iter().for_each(|text| assert_eq!(read(text), meaning, "{text}"));
    }
}

#[test]
fn expressions_follow_python() {
    let rows = [
        ("2+3*4", 14),
        ("2**3**2", 512),
        ("10 + -2**2", 6),
        ("10 + -7/2", 6),
        ("-7%3", 2),
        ("10 + 7%-3", 8),
        ("1 | 2 xor 3 & 5", 3),
        ("5 ⊕ 1", 4),
        ("1 << 2 + 1", 8),
        ("9 + (-9 >> 200)", 8),
        ("10-3-2", 5),
        ("3 > 2 > 1", 1),
        ("3 > 2 == 1", 0),
        ("1 & 3 == 1", 1),
        ("0 or 7", 7),
        ("2 and 3", 3),
        ("0 and 1/0", 0),
        ("not 1 == 2", 1),
        ("4 if 0 else 5 if 1 else 6", 5),
        ("min(4,2,3) + max([1,9])", 11),
        ("gcd(12,-18)", 6),
        ("abs(-3) + isqrt(99) + popcount(255)", 20),
        ("isprime(2**64-59) + isprime(3825123056546413051) + isprime(4294967291**2)", 1),
        ("sum(isprime(n) for n in -5..10**4)", 1229),
        ("isprime(2**61-1) + isprime(3215031751)", 1),
        ("len(1..10) + len(5..1) + len([1,2])", 12),
        ("sum(i*i for i in 1..4 if i != 2)", 26),
        ("[4,5,6][1]", 5),
        ("any(i > 2 for i in 1..10**18)", 1),
        ("all(i for i in 1..0)", 1),
        ("sum(1..1+2)", 6),
        ("2**126 / 2**120", 64),
        ("sum(a*b for a in 1..2 for b in a..2)", 7),
        ("2 ≤ 2 ≠ 3", 1),
    ];
    for (expression, value) in rows {
        assert_eq!(read(&format!("nim({expression})")), format!("nim({value})"), "{expression}");
    }
}

#[test]
fn bad_input_is_refused_at_its_place() {
    // The text, the part of it that is underlined, and words from the message or hint.
    let rows = [
        ("nim(3,-1)", "-1", "negative"),
        ("nim 5 -4", "-4", "negative"),
        ("3 4 -5", "-5", "negative"),
        ("nim(3,4", "(", "never closed"),
        ("(3,4", "(", "never closed"),
        ("nim(3))", ")", "expected"),
        ("kayle(3)", "kayle", "did you mean `kayles`?"),
        ("octal[0.7g](3)", "g", "not a digit"),
        ("octal[1.7](3)", "1", "before the point"),
        ("octal[77](3)", "[77]", "a code with a point"),
        ("chomp(3,5)", "5", "longest first"),
        ("chomp(0x5)", "0x5", "poison"),
        ("subtraction[2,0](5)", "0", "at least 1"),
        ("subtraction[0..3](5)", "0..3", "at least 1"),
        ("subtraction(5)", "subtraction(5)", "at least one amount"),
        ("reach[100,10](101)", "101", "past its target"),
        ("nim(2**64)", "2**64", "overflow"),
        ("nim(2**127)", "2**127", "overflow"),
        ("nim(1 << 127)", "1 << 127", "overflow"),
        ("nim(1/0)", "1/0", "division by zero"),
        ("nim(10^6)", "^", "`**`"),
        ("nim(1,000)", "000", "cannot start with 0"),
        ("nim(1e6)", "1e6", "10**6"),
        ("nim(2.5)", "2.5", "whole numbers"),
        ("nim(2x3)", "2x3", "write `*`"),
        ("nim(n)", "n", "`n`"),
        ("nim(1 + isqt(4))", "isqt", "`isqrt`"),
        ("2*nim(3)", "nim", "cannot be multiplied"),
        ("nim(3)+-1", "+-", "G - H"),
        ("[1,2] + kayles(3)", "[1,2]", "name the game"),
        ("fibonacci(1,2,3)", "(1,2,3)", "fibonacci(43)"),
        ("rook(1)", "(1)", "two coordinates"),
        ("kayles", "kayles", "kayles(20)"),
        ("moore[0](1)", "0", "at least 1"),
        ("", "", "a position"),
    ];
    for (text, underlined, words) in rows {
        let error = Solver::new().parse(text).expect_err(text);
        let place = error.place().unwrap();
        assert_eq!(
            (error.kind(), &place.excerpt[place.underline.clone()]),
            (ErrorKind::Input, underlined),
            "{text}"
        );
        assert!(error.to_string().contains(words), "{text}: {error}");
    }
}

#[test]
fn nesting_is_bounded_and_length_is_not_nesting() {
    for (open, close) in
        [("(", ")"), ("-", ""), ("not ", ""), ("2**", ""), ("[", "]"), ("", "[0]"), ("abs(", ")")]
    {
        let text = format!("nim({}1{})", open.repeat(50_000), close.repeat(50_000));
        assert!(
            Solver::new().parse(&text).unwrap_err().message().contains("nested"),
            "{open}{close}"
        );
    }
    assert!(Solver::new().parse(&"(-".repeat(50_000)).unwrap_err().message().contains("nested"));
    assert_eq!(read(&format!("nim(0{})", "+1".repeat(50_000))), "nim(50000)");
}

#[test]
fn options_parse_from_their_names_in_any_case() {
    assert_eq!("misere".parse(), Ok(grundy::Play::Misere));
    assert_eq!("p".parse(), Ok(grundy::Outcome::P));
    assert_eq!("LaTeX".parse(), Ok(grundy::TableFormat::Latex));
    let level = "best".parse::<grundy::Level>().unwrap_err();
    assert_eq!(level.message(), "`best` is not one of random, easy, medium, hard, perfect");
    let outcome = "".parse::<grundy::Outcome>().unwrap_err();
    assert_eq!(outcome.message(), "`` is not one of N, P, L, R, D");
}
