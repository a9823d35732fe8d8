//! Names that a typed graph cannot hold as they are. `&#47;` stands for a slash, which would make
//! the text a file's name.

use std::borrow::Cow;

/// An empty name, which a reader would skip.
const NOTHING: &str = "&#;";

/// The name as it can stand between quotes in a typed graph.
pub(crate) fn escaped(name: &str) -> Cow<'_, str> {
    if name.is_empty() {
        return NOTHING.into();
    }
    let is_unsafe = |(at, c): (usize, char)| {
        let after = &name[at + c.len_utf8()..];
        c.is_control()
            || matches!(c, '/' | '\\' | '"')
            || c.is_whitespace() && (at == 0 || after.is_empty())
            || c == '&' && after.starts_with('#')
    };
    if !name.char_indices().any(is_unsafe) {
        return name.into();
    }
    let spell =
        |(at, c)| if is_unsafe((at, c)) { format!("&#{};", u32::from(c)) } else { c.to_string() };
    name.char_indices().map(spell).collect::<String>().into()
}

/// The reverse of [`escaped`].
pub(crate) fn unescaped(name: &str) -> Cow<'_, str> {
    if name == NOTHING {
        return "".into();
    }
    let Some((start, rest)) = name.split_once("&#") else { return name.into() };
    let mut text = start.to_owned();
    for piece in rest.split("&#") {
        let character =
            |(digits, after): (&str, _)| Some((char::from_u32(digits.parse().ok()?)?, after));
        match piece.split_once(';').and_then(character) {
            Some((character, after)) => text.extend([character.encode_utf8(&mut [0; 4]), after]),
            None => text.extend(["&#", piece]),
        }
    }
    text.into()
}
