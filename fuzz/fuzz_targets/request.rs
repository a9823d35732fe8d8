//! A JSON request. The reply must be one line of JSON: an answer or an error.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let reply = grundy::Responder::new(grundy_fuzz::budget()).respond(text);
    let message: serde_json::Value = serde_json::from_str(&reply).unwrap();
    assert!(message["answer"].is_object() != message["error"].is_object(), "{reply}");
    assert!(!reply.contains('\n'));
});
