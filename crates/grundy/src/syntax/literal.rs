//! Numerals, take-and-break codes and quoted text.

use num_bigint::BigInt;

use super::cursor::{Cursor, EXPR_BYTES};
use super::source::Source;
use super::tree::{Expr, ExprKind, Piece, Quoted};
use crate::budget::Budget;
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::text::quote;

/// The size of the largest number in a value.
pub(crate) const MOST_BITS: u64 = 1 << 20;

impl<'a> Cursor<'a> {
    /// A numeral in an expression.
    pub(super) fn numeral(&mut self) -> Result<Expr> {
        self.spend(EXPR_BYTES)?;
        let (start, (digits, radix)) = (self.position(), self.digits()?);
        let value = digits
            .chars()
            .filter_map(|digit| digit.to_digit(radix))
            .try_fold(0i128, |value, digit| {
                value.checked_mul(radix.into())?.checked_add(digit.into())
            });
        let span = self.since(start);
        match value {
            Some(value) => Ok(Expr { kind: ExprKind::Number(value), span }),
            None => Err(Error::input("overflow: this number does not fit in 128 bits").at(span)),
        }
    }

    /// A numeral in a value, where it may be far longer.
    pub(super) fn long_numeral(&mut self) -> Result<BigInt> {
        let (start, (digits, radix)) = (self.position(), self.digits()?);
        let fits = (digits.len() - 1) as f64 * f64::from(radix).log2() <= MOST_BITS as f64;
        // Converting a long one takes long enough for the clock to be read before each.
        self.spend(digits.len() as u64)?;
        fits.then(|| BigInt::parse_bytes(digits.as_bytes(), radix)).flatten().ok_or_else(|| {
            Error::input(format!("overflow: a number has at most {MOST_BITS} bits"))
                .at(self.since(start))
        })
    }

    /// Takes a decimal or `0b` numeral, with optional underscores, and gives its digits and radix.
    /// There is no `0x`: that means "0 by".
    pub(super) fn digits(&mut self) -> Result<(&'a str, u32)> {
        let (start, rest) = (self.position(), self.rest());
        let binary = matches!(rest.as_bytes(), [b'0', b'b' | b'B', b'0'..=b'9' | b'_', ..]);
        let (prefix, radix) = if binary { (2, 2) } else { (0, 10) };
        let count = rest[prefix..].bytes().take_while(|&b| b.is_ascii_digit() || b == b'_').count();
        let (digits, after) = rest[prefix..].split_at(count);
        let refuse = |message: &str, more: usize| {
            Error::input(message).at(start..start + prefix + count + more)
        };
        if digits.is_empty() {
            return Err(self.expected("a number"));
        }
        if digits.starts_with('_') || digits.ends_with('_') || digits.contains("__") {
            return Err(refuse("an underscore must stand between two digits", 0));
        }
        if !binary && digits.len() > 1 && digits.starts_with('0') {
            let hint = "write a thousand as 1000 or 1_000, and binary as 0b1011";
            return Err(refuse("a number cannot start with 0", 0).with_hint(hint));
        }
        if let [mark @ (b'.' | b'e' | b'E'), b'0'..=b'9', ..] = after.as_bytes() {
            let more = 1 + after[1..].bytes().take_while(u8::is_ascii_digit).count();
            let error = refuse("only whole numbers, written out, can stand here", more);
            return Err(match mark {
                b'.' => error,
                _ => error.with_hint("write a power of ten as 10**6"),
            });
        }
        if binary && digits.contains(|digit| !"01_".contains(digit)) {
            return Err(refuse("a binary number has only the digits 0 and 1", 0));
        }
        self.advance(prefix + count);
        Ok((digits, radix))
    }

    /// A code such as `0.77` or `.137`, if one comes next. Its game checks the digits.
    pub(super) fn code(&mut self) -> Option<Expr> {
        let (start, rest) = (self.position(), self.rest());
        let run = |text: &str| text.bytes().take_while(u8::is_ascii_alphanumeric).count();
        let fraction =
            rest[run(rest)..].strip_prefix('.').filter(|after| !after.starts_with('.'))?;
        let code = &rest[..run(rest) + 1 + run(fraction)];
        self.advance(code.len());
        Some(Expr { kind: ExprKind::Code(code.to_owned()), span: self.since(start) })
    }

    /// The quote that would close one which comes next.
    pub(super) fn closing_quote(&self) -> Option<char> {
        match self.rest().chars().next()? {
            quote @ ('"' | '\'') => Some(quote),
            '“' => Some('”'),
            '‘' => Some('’'),
            _ => None,
        }
    }

    /// Text in quotes, if it comes next.
    pub(super) fn quoted(&mut self) -> Result<Option<Expr>> {
        Ok(self.text()?.map(|Quoted { text, span }| Expr { kind: ExprKind::Text(text), span }))
    }

    pub(super) fn text(&mut self) -> Result<Option<Quoted>> {
        let Some(closing) = self.closing_quote() else { return Ok(None) };
        let start = self.position();
        let (text, end) = self.text_until(self.next_span().end, closing, &[])?;
        self.advance(end + closing.len_utf8() - start);
        Ok(Some(Quoted { text, span: self.since(start) }))
    }

    /// The text from byte `from` to the closing quote or one of `stops`, and where that is. A
    /// backslash escapes only a quote or another backslash, so that Windows paths can be typed as
    /// they are. A stop that is doubled stands for itself.
    fn text_until(&self, from: usize, closing: char, stops: &[char]) -> Result<(String, usize)> {
        let mut characters = self.rewound(from).rest().char_indices().peekable();
        let mut text = String::new();
        while let Some((offset, character)) = characters.next() {
            let is_stop = stops.contains(&character);
            if character == closing || is_stop && characters.next_if(|c| c.1 == character).is_none()
            {
                return Ok((text, from + offset));
            }
            let escapes =
                |&(_, next): &(usize, char)| character == '\\' && [closing, '\\'].contains(&next);
            text.push(characters.next_if(escapes).map_or(character, |(_, escaped)| escaped));
        }
        let error = Error::input("this quote is never closed").at(self.next_span());
        Err(error.with_hint(format!("add {closing}")))
    }

    /// Text in quotes that holds expressions in braces, which `closing` ends.
    pub(super) fn template(&mut self, closing: char) -> Result<Vec<Piece<Expr>>> {
        let (mut pieces, mut from) = (Vec::new(), self.next_span().end);
        loop {
            let (text, end) = self.text_until(from, closing, &['{', '}'])?;
            pieces.push(Piece::Text(Quoted { text, span: from..end }));
            let mut inside = self.rewound(end);
            if inside.sees("}") {
                let error = Error::input("there is no `{` for this").at(end..end + 1);
                return Err(error.with_hint("write `}}` for the brace itself"));
            } else if !inside.eat("{") {
                self.advance(end + closing.len_utf8() - self.position());
                return Ok(pieces);
            }
            pieces.push(Piece::Hole(inside.expression()?));
            from = inside.position() + 1;
            inside.close("}", end)?;
            self.spend(EXPR_BYTES * (from - end) as u64)?;
        }
    }
}

/// `position` with the text `new` wherever `old` stands in quotes, or `None` if it nowhere does.
pub(crate) fn respell_quoted(position: &str, old: &str, new: &str) -> Option<String> {
    let meter = Meter::new(Budget::new());
    let source = Source::new(position, &meter);
    let (mut cursor, mut text, mut copied) = (Cursor::new(&source).ok()?, String::new(), 0);
    while !cursor.at_end() {
        match cursor.quoted().ok()? {
            Some(Expr { kind: ExprKind::Text(quoted), span }) if quoted == old => {
                text.extend([&position[copied..span.start], &quote(new)]);
                copied = span.end;
            }
            Some(_) => {}
            None => cursor.advance(cursor.next_span().len()),
        }
    }
    (copied > 0).then(|| text + &position[copied..])
}
