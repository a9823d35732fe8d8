//! Bytes to text, against the Encoding Standard's own decoder.

use grundy::{Budget, Decoded, Responder};
use serde_json::{Value, json};

/// Text in each encoding, half of the time with some bytes changed or lost.
fn files() -> impl Iterator<Item = Vec<u8>> {
    const CHARACTERS: [char; 5] = ['a', '\n', 'ü', '😀', '\u{fffd}'];
    let mut rng = fastrand::Rng::with_seed(1);
    (0..20_000).map(move |round| {
        let text: String = (0..rng.usize(..12)).map(|_| CHARACTERS[rng.usize(..5)]).collect();
        let marked = format!("\u{feff}{text}");
        let mut bytes = match round % 4 {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        if !bytes.is_empty() && rng.bool() {
            let at = rng.usize(..bytes.len());
            bytes.splice(at..=at, rng.choice([0xfc, 0xd8, 0xdc]).filter(|_| rng.bool()));
        }
        bytes
    })
}

#[test]
fn a_file_is_given_as_the_standard_decodes_it_or_not_at_all() {
    for bytes in files() {
        let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
        let expected = (!damaged && !text.contains('\0')).then_some(&*text);
        let decoded = Decoded::new(bytes.clone()).unwrap().text();
        assert_eq!(decoded.as_deref().ok(), expected, "{bytes:x?}");
    }
}

#[test]
fn notation_may_be_undecodable_only_in_its_comments() {
    let fault = |bytes: &[u8]| {
        let error = Decoded::new(bytes.into()).unwrap().notation().err()?;
        assert_eq!(error.message(), "this is not UTF-8 text");
        error.place().map(|place| (place.line, place.column))
    };
    assert_eq!(fault(b"# M\xfcller's\ns(n) -> s(n - 1) # \"caf\xe9"), None);
    assert_eq!(fault(b"# \xfc\ngr\xf6\xdfe(n) -> 0"), Some((2, 3)));
    assert_eq!(fault(b"token[\"#1>M\xfcller\"]"), Some((1, 12)));
    assert_eq!(fault(b"n\0i\0m\0"), Some((1, 2)));
    assert_eq!(fault("token[\"a>\u{fffd}\"]".as_bytes()), None);
}

#[test]
fn a_request_gives_the_text_of_a_file_or_the_line_at_fault() {
    let decode = |bytes: &[u8]| -> Value {
        let request = json!({"ask": "decode", "bytes": bytes}).to_string();
        Responder::new(Budget::new()).respond(&request).parse().unwrap()
    };
    assert_eq!(decode(b"\xfe\xff\0a\0>\0\xfc")["answer"]["text"], "a>ü");
    let refusal = decode(b"a b\rM\xfcller M\xf6ller");
    assert_eq!(refusal["error"]["message"], "line 2 of the file: this is not UTF-8 text");
}
