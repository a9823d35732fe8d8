//! Saved games on disk.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use grundy::{Decoded, Error, Match, Result, Solver};

use crate::failure::about;
use crate::session::Session;

/// Well above the longest position that can be read back.
const LARGEST_FILE: u64 = 128 << 20;

fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(io::Error::other("a saved game is at most 128 MiB long"));
    }
    Decoded::new(&bytes).text().map(String::from).map_err(io::Error::other)
}

pub fn load(session: &mut Session, path: &Path) -> Result<Match> {
    let name = path.display();
    let text =
        read(path).map_err(|error| Error::input(format!("{name} could not be read: {error}")))?;
    Match::load(&mut session.solver, &text).map_err(|error| about(name, &error))
}

/// Replaces only an earlier saved game, and that only once the new one is whole on disk.
pub fn save(game: &Match, solver: &Solver, path: &Path) -> Result<()> {
    let name = path.display();
    let is_ours = || {
        path.is_file()
            && read(path).is_ok_and(|text| text.is_empty() || Match::is_saved_game(&text))
    };
    if path.exists() && !is_ours() {
        let error =
            Error::input(format!("{name} exists and is not a saved game, so it was left alone"));
        return Err(error.with_hint("choose another name"));
    }
    let text = game.save(solver)?;
    grundy::write_whole(path, text.as_bytes())
        .map_err(|error| Error::input(format!("{name} could not be written: {}", error.kind())))
}
