//! Bytes to text, and what may be undecodable.

use grundy::{Budget, Decoded, Responder};
use serde_json::{Value, json};

#[test]
fn a_rule_file_is_refused_only_if_undecodable_names_become_one() {
    let rules = Decoded::rules(b"s(n) -> token['M\xfcller>K\xf6ln']('M\xfcller')").unwrap();
    assert_eq!(rules, "s(n) -> token['M\u{fffd}ller>K\u{fffd}ln']('M\u{fffd}ller')");
    let remarked = b"# M\xf6ller, \xe0\ns(n) -> token['M\xfcller>\xe9']('\xe9') # \xe8";
    assert!(Decoded::rules(remarked).is_ok());
    for bytes in [&b"\ns(n) -> token['M\xfcller>M\xf6ller'](0)"[..], b"\ngr\xf6\xdfe(n) -> 0"] {
        assert_eq!(Decoded::rules(bytes).unwrap_err().place().unwrap().line, 2);
    }
}

#[test]
fn notation_may_be_undecodable_only_in_its_comments() {
    let fault = |bytes: &[u8]| {
        let error = Decoded::new(bytes).notation().err()?;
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
