//! What a release has promised. Each file in `promises/` lists facts about one interface, a line
//! each, and lines are only ever added.

mod command;
mod json;
mod rust;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

type Facts = BTreeSet<String>;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Fails if a recorded fact no longer holds, or if a new one has not been recorded.
fn keep(name: &str, facts: &Facts) {
    let path = root().join("promises").join(name);
    let text = std::fs::read_to_string(&path).unwrap();
    let recorded: Facts = text.lines().map(str::to_owned).collect();
    let broken: Vec<_> = recorded.difference(facts).collect();
    assert!(broken.is_empty(), "promises/{name} is broken; these no longer hold: {broken:#?}");
    if std::env::var_os("RECORD_PROMISES").is_some() {
        let lines: String = facts.iter().map(|fact| format!("{fact}\n")).collect();
        return std::fs::write(path, lines).unwrap();
    }
    let new: Vec<_> = facts.difference(&recorded).collect();
    assert!(new.is_empty(), "to promise these, run the tests with RECORD_PROMISES=1: {new:#?}");
}
