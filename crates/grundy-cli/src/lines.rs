//! Cuts a stream of bytes into lines, and never needs a byte from beyond the line.

use grundy::Decoded;

type Decode = dyn FnMut(&[u8]) -> Decoded<'static>;

pub struct Lines {
    decode: Box<Decode>,
    line: Decoded<'static>,
    /// Whether the last byte may have been half of a line's end in UTF-16.
    half_ended: bool,
    after_return: bool,
}

impl Lines {
    pub fn new() -> Lines {
        let (decode, line) = (Box::new(Decoded::stream()), Decoded::default());
        Lines { decode, line, half_ended: false, after_return: false }
    }

    /// Takes some of `bytes`, and gives their number and the line that they complete, if any.
    /// No bytes mean that the stream has ended.
    pub fn feed(&mut self, bytes: &[u8]) -> (usize, Option<Decoded<'static>>) {
        let is_end = |byte: &u8| matches!(byte, b'\r' | b'\n');
        let stop = bytes.iter().position(|byte| self.half_ended || is_end(byte));
        let piece = stop.map_or(bytes, |last| &bytes[..=last]);
        let more = (self.decode)(piece);
        self.line.damaged |= more.damaged;
        let text = self.line.lossy.to_mut();
        text.push_str(&more.lossy);
        let end = text.ends_with(['\r', '\n']).then(|| text.pop()).flatten();
        self.half_ended = end.is_none() && piece.last().is_some_and(is_end);
        let complete = match end {
            None => bytes.is_empty() && !text.is_empty(),
            Some(end) => {
                let after_return = std::mem::replace(&mut self.after_return, end == '\r');
                !(after_return && end == '\n' && text.is_empty())
            }
        };
        (piece.len(), complete.then(|| std::mem::take(&mut self.line)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8], arriving: usize) -> Vec<Option<String>> {
        let (mut cutter, mut lines) = (Lines::new(), Vec::new());
        for mut chunk in bytes.chunks(arriving) {
            while !chunk.is_empty() {
                let (taken, line) = cutter.feed(chunk);
                lines.extend(line);
                chunk = &chunk[taken..];
            }
        }
        lines.extend(cutter.feed(&[]).1);
        lines.into_iter().map(|line| line.text().ok().map(String::from)).collect()
    }

    #[test]
    fn a_stream_has_the_lines_of_the_whole_file_however_its_bytes_arrive() {
        // The UTF-16 of the last two holds the bytes of line ends.
        let characters = ['a', '\n', '\r', 'ü', '😀', '\u{a0a}', '\u{10d}'];
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..6000 {
            let text = (0..rng.usize(..12)).map(|_| characters[rng.usize(..7)]);
            let text: String = std::iter::once('\u{feff}').chain(text).collect();
            let mut bytes = match round % 3 {
                0 => text.into_bytes(),
                1 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            };
            if rng.bool() {
                *rng.choice(&mut bytes).unwrap() = 0xd8;
            }
            let whole = Decoded::new(&bytes).lossy;
            let whole = whole.replace("\r\n", "\n").replace('\r', "\n");
            let sound = |line: &str| (!line.contains(['\0', '\u{fffd}'])).then(|| line.to_owned());
            let expected: Vec<_> = whole.lines().map(sound).collect();
            for arriving in [1, 3, 100] {
                assert_eq!(lines(&bytes, arriving), expected, "{bytes:x?}");
            }
        }
    }
}
