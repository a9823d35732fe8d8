//! Text for LaTeX with no package loaded. Values are set as mathematics, and users' names as text.

use unicode_normalization::UnicodeNormalization;

use super::escape::escape;

/// From alpha to omega. LaTeX has no names for the letters that look Latin.
const GREEK: &str = r"\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda
    \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega";
const CAPITALS: &str = r"A B \Gamma \Delta E Z H \Theta I K \Lambda
    M N \Xi O \Pi P - \Sigma T \Upsilon \Phi X \Psi \Omega";

/// The characters up to `ž` that pdfLaTeX's default fonts lack.
const LACKING: &str = "«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";

/// The words after which a sentence goes on in notation. Elsewhere `v3` may be a vertex.
const BEFORE_NOTATION: [&str; 4] = [", to ", "The position ", "The value, ", "its value is "];

/// The longer spelling comes first.
const SYMBOLS: [(&str, &str); 13] = [
    ("+-", r"{\pm}"),
    ("^^", r"{\Uparrow}"),
    ("^", r"{\uparrow}"),
    ("vv", r"{\Downarrow}"),
    ("v", r"{\downarrow}"),
    ("*", r"{\ast}"),
    ("{", r"\{"),
    ("}", r"\}"),
    ("|", r"\mid "),
    ("Tiny", r"\mathrm{Tiny}"),
    ("Miny", r"\mathrm{Miny}"),
    ("inf", r"\infty"),
    ("...", r"\ldots"),
];

/// A comment for the top of `latex`, if pdfLaTeX cannot set all of it.
pub(super) fn needs(latex: &str) -> &'static str {
    match latex.chars().all(|c| c <= 'ž' && (c.is_ascii() || !LACKING.contains(c))) {
        true => "",
        false => "% A name here needs LuaLaTeX or XeLaTeX, and a font that has its characters.\n",
    }
}

/// Text that stays as it is.
pub(super) fn text(text: &str) -> String {
    let escaped = escape(text, "{}$&#%_", |character| match character {
        '\\' => Some(r"\textbackslash{}"),
        '^' => Some(r"\textasciicircum{}"),
        '~' => Some(r"\textasciitilde{}"),
        '<' => Some(r"\textless{}"),
        '>' => Some(r"\textgreater{}"),
        '|' => Some(r"\textbar{}"),
        '"' => Some(r"\texttt{\char34}"),
        '`' => Some(r"\texttt{\char18}"),
        // After `\\` or `\item`, these two would be read as options.
        '[' => Some("{[}"),
        '*' => Some("{*}"),
        _ => None,
    });
    // Hyphens that touch would become one dash.
    let apart = |text: String| if text.contains("--") { text.replace("--", "-{}-") } else { text };
    let escaped = apart(apart(escaped));
    if escaped.is_ascii() {
        return escaped;
    }
    escaped.chars().map(|c| greek(c).unwrap_or_else(|| c.into())).collect()
}

fn greek(letter: char) -> Option<String> {
    let mut parts = std::iter::once(letter).nfd();
    let name = match parts.next()? {
        base @ 'α'..='ω' => GREEK.split_whitespace().nth(base as usize - 'α' as usize)?,
        base @ 'Α'..='Ω' => CAPITALS.split_whitespace().nth(base as usize - 'Α' as usize)?,
        _ => return None,
    };
    let accented = parts.try_fold(name.to_owned(), |inner, accent| match accent {
        '\u{301}' => Some(format!(r"\acute{{{inner}}}")),
        '\u{308}' => Some(format!(r"\ddot{{{inner}}}")),
        _ => None,
    });
    Some(format!("${}$", accented?))
}

/// A sentence, a move or a genus, in which a name may stand without quotes.
pub(super) fn prose(words: &str) -> String {
    let owned = words.starts_with("Left: ") || words.starts_with("Right: ");
    if owned { partizan_move(words) } else { set_from(words, None) }
}

/// One player's move. In a sum, `part 1: to v3` may move a token, so that word is left as it is.
pub(super) fn partizan_move(words: &str) -> String {
    let to = if words.starts_with("to ") { Some(3) } else { words.find(": to ").map(|at| at + 5) };
    set_from(
        words,
        to.filter(|&at| !(words[..at].contains("part ") && words[at..].starts_with('v'))),
    )
}

/// `words` as text, up to `start` or to where they are seen to turn to notation.
fn set_from(words: &str, start: Option<usize>) -> String {
    let starts = BEFORE_NOTATION.iter().filter_map(|before| words.find(before)).chain(start);
    let (plain, rest) = words.split_at(starts.min().unwrap_or(words.len()));
    let word = |word: &str| match word.strip_prefix('*').map(|size| digits(size).1) {
        Some("" | "," | "." | ":") => notation(word),
        _ => power(word).unwrap_or_else(|| text(word)),
    };
    plain.split(' ').map(word).collect::<Vec<_>>().join(" ") + &notation(rest)
}

/// A word such as `3^1431`, `8^(8,10)` or `2^(n-1),`.
fn power(word: &str) -> Option<String> {
    let (base, rest) = word.split_once('^').filter(|(base, _)| base.parse::<u64>().is_ok())?;
    let (exponent, after) = match rest.strip_prefix('(') {
        Some(inside) => inside.split_once(')')?,
        None => digits(rest),
    };
    let plain = exponent.chars().all(|c| c.is_ascii_alphanumeric() || ",-".contains(c));
    (plain && !exponent.is_empty()).then(|| format!("${base}^{{{exponent}}}${}", text(after)))
}

/// Values and positions, perhaps among our own words. Users' names stand only in a game's brackets.
pub(super) fn notation(mut rest: &str) -> String {
    let mut set = String::new();
    while !rest.is_empty() {
        let length = value_length(rest);
        let (piece, after) = rest.split_at(if length > 0 { length } else { call_length(rest) });
        let is_value = length > 0 && piece.contains(|c| "^v*{}|/-TM".contains(c));
        set += &if is_value { value(piece) } else { text(piece) };
        rest = after;
    }
    set
}

fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()))
}

/// How much of the start of `text` is made of the pieces of values.
fn value_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest =
            rest.trim_start_matches(|c: char| c.is_ascii_digit() || "^*{}|/+-,.()[]<>".contains(c));
        let (word, after) = name(rest);
        match digits(word.trim_start_matches('v')).1 {
            "" if !word.is_empty() && !after.starts_with('(') => rest = after,
            "Tiny" | "Miny" => rest = after,
            "inf" if after.starts_with('{') => rest = after,
            _ => break,
        }
    }
    let piece = text[..text.len() - rest.len()].trim_end_matches(',');
    piece.strip_suffix('.').filter(|_| !piece.ends_with("...")).unwrap_or(piece).len()
}

/// The length of a word with the brackets that follow it, or else of one character.
fn call_length(text: &str) -> usize {
    let (mut depth, mut quote, mut escaped) = (0, None, false);
    for (at, character) in text.char_indices() {
        match (quote, character) {
            _ if std::mem::take(&mut escaped) => {}
            (Some(_), '\\') => escaped = true,
            (Some(open), _) => quote = Some(open).filter(|&open| open != character),
            (None, '"') => quote = Some('"'),
            (None, '(' | '[') => depth += 1,
            (None, ')' | ']') if depth > 0 => depth -= 1,
            _ if depth > 0 || character.is_alphanumeric() || "_-".contains(character) => {}
            _ => return if at > 0 { at } else { character.len_utf8() },
        }
    }
    text.len()
}

/// A value, which may have been cut short.
fn value(mut rest: &str) -> String {
    let mut set = String::from("$");
    while !rest.is_empty() {
        let (numerator, after) = digits(rest);
        let (denominator, beyond) = after.strip_prefix('/').map_or(("", after), digits);
        if let Some((spelt, symbol)) = SYMBOLS.iter().find(|(spelt, _)| rest.starts_with(spelt)) {
            set += symbol;
            rest = &rest[spelt.len()..];
            let (order, after) = rest.strip_prefix(['[', '<']).map_or(("", rest), digits);
            if matches!(*spelt, "^" | "v") && !order.is_empty() && after.starts_with([']', '>']) {
                let order = if after.starts_with(']') { &rest[..order.len() + 2] } else { order };
                set.extend([if *spelt == "^" { "^{" } else { "_{" }, order, "}"]);
                rest = &after[1..];
            }
        } else if !numerator.is_empty() && !denominator.is_empty() && !beyond.starts_with('.') {
            set += &format!(r"\frac{{{numerator}}}{{{denominator}}}");
            rest = beyond;
        } else {
            let (plain, after) = rest.split_at(numerator.len().max(1));
            set += plain;
            rest = after;
        }
    }
    set + "$"
}
