//! Checkpoint files. A new one is written beside the old, synced, and renamed over it, so the name
//! always leads to a whole file. The run that saves to a file holds a lock on it, where the file
//! system has locks.

mod format;

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufReader, BufWriter, ErrorKind as IoKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use super::rules::HeapRules;
use super::sequence::Sequence;
use super::survey::Run;
use super::tuning::Tuning;
use super::values::{Values, with_cells};
use super::window::Trail;
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::replacing::replace;
use crate::text::shorten;

/// What a file holds.
pub(super) struct Saved {
    pub(super) rules: HeapRules,
    pub(super) values: Values,
    /// The horizon of a windowed run, whether or not it has dropped values yet.
    pub(super) horizon: Option<usize>,
    pub(super) trail: Option<Trail>,
}

/// The file that a run saves to.
pub(super) struct Checkpoint {
    /// The path as it was given, and with links followed.
    name: PathBuf,
    path: PathBuf,
    file: File,
    /// Whether a lock keeps other runs out.
    locked: bool,
    due: Duration,
}

const LEAST_INTERVAL: Duration = Duration::from_millis(200);
const USUAL_INTERVAL: Duration = Duration::from_secs(60);

impl Checkpoint {
    /// Opens and locks the file, making an empty one if there is none.
    pub(super) fn claim(name: &Path, meter: &Meter) -> Result<Checkpoint> {
        // The page has no files, and is smaller without the code for them.
        if cfg!(target_family = "wasm") {
            return Err(cannot_open(name, &IoKind::Unsupported.into()));
        }
        let failed = |error| cannot_open(name, &error);
        let file =
            open(name, OpenOptions::new().read(true).write(true).create(true).truncate(false))?;
        let lock = file.try_lock();
        // A lock is worthless if its last holder has just renamed a newer file over this one.
        let current = || Ok(Handle::from_file(file.try_clone()?)? == Handle::from_path(name)?);
        if matches!(lock, Err(TryLockError::WouldBlock)) || !current().map_err(failed)? {
            return Err(Error::input(format!("{} is in use by another process", name.display())));
        }
        let path = fs::canonicalize(name).map_err(failed)?;
        let due = meter.elapsed() + LEAST_INTERVAL;
        Ok(Checkpoint { name: name.to_owned(), path, file, locked: lock.is_ok(), due })
    }

    /// The saved run of `rules`, or `None` if the file is empty.
    pub(super) fn load(&mut self, rules: &HeapRules, meter: &Meter) -> Result<Option<Saved>> {
        match read(&self.file, &self.name, meter)? {
            Some(saved) if saved.rules != *rules => Err(Error::input(format!(
                "{} holds a run of {}, not of {}",
                self.name.display(),
                shorten(&saved.rules.to_string(), 60),
                shorten(&rules.to_string(), 60)
            ))),
            saved => Ok(saved),
        }
    }

    pub(super) fn is_due(&self, meter: &Meter) -> bool {
        meter.elapsed() >= self.due
    }

    pub(super) fn save(&mut self, run: &Run, meter: &Meter) -> Result<()> {
        let began = meter.elapsed();
        let mut locked = false;
        let saved = replace(&self.path, self.locked, |draft| {
            locked = draft.try_lock().is_ok();
            format::write(run, BufWriter::new(draft))
        });
        self.file = saved.map_err(|error| {
            let some = self.file.metadata().is_ok_and(|found| found.len() > 0);
            Error::limit(format!("cannot save to {}: {error}", self.name.display())).with_hint(
                if some { "its last checkpoint is still good" } else { "nothing was saved" },
            )
        })?;
        self.locked = locked;
        // A crash should lose little of the run, and saving should take little of it.
        let now = meter.elapsed();
        self.due = now
            + (now / 4).clamp(LEAST_INTERVAL, USUAL_INTERVAL).max(30 * now.saturating_sub(began));
        Ok(())
    }
}

impl Sequence {
    /// The values in a checkpoint. Of a windowed run, that is the prefix.
    pub(crate) fn load(name: &Path, meter: &Meter) -> Result<Sequence> {
        let saved = read(&open(name, OpenOptions::new().read(true))?, name, meter)?;
        let empty = || Error::input(format!("{} is empty", name.display()));
        let Saved { rules, mut values, trail, .. } = saved.ok_or_else(empty)?;
        Ok(match trail.filter(|trail| trail.dropped > 0) {
            Some(trail) => {
                with_cells!(&mut values.cells, cells => cells.truncate(trail.horizon + 1));
                Sequence::of_prefix(rules, values, meter)
            }
            None => Sequence::resume(rules, values, Tuning::new(meter), meter),
        })
    }
}

/// Opens an ordinary file. A pipe would block, and a device must never be renamed over.
fn open(name: &Path, options: &OpenOptions) -> Result<File> {
    if fs::metadata(name).is_ok_and(|found| !found.is_file()) {
        return Err(Error::input(format!("{} is not an ordinary file", name.display())));
    }
    options.open(name).map_err(|error| cannot_open(name, &error))
}

fn cannot_open(name: &Path, error: &io::Error) -> Error {
    Error::input(format!("cannot open {}: {error}", name.display()))
}

fn read(file: &File, name: &Path, meter: &Meter) -> Result<Option<Saved>> {
    let size = file.metadata().map_err(|error| cannot_open(name, &error))?.len();
    if size == 0 {
        return Ok(None);
    }
    let refuse = |why: &str| {
        Error::input(format!("{} {why}", name.display())).with_hint("it was left as it is")
    };
    format::read(BufReader::new(file), size, meter).map(Some).map_err(|fault| match fault {
        format::Fault::Foreign => refuse("is not a grundy checkpoint"),
        format::Fault::Version(version) => {
            refuse(&format!("is damaged, or from a later release: its format is {version}"))
        }
        format::Fault::Damaged => refuse("is damaged"),
        format::Fault::Io(error) if error.kind() == IoKind::UnexpectedEof => refuse("is cut short"),
        format::Fault::Io(error) => refuse(&format!("cannot be read: {error}")),
        format::Fault::Budget(error) => error,
    })
}
