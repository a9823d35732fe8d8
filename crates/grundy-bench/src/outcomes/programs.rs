//! How each program is asked who wins, and how its answer is read.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::cases::{Board, Case};
use crate::harness::{grundy, run, run_within, work_dir};

/// The peers' tables are as large as helps them here, since clearing a larger one costs time.
const OBSEQUI_TABLE_BITS: u32 = 18;
const MCGS_TABLES: [&str; 4] = ["--tt-sumgame-idx-bits", "22", "--tt-imp-sumgame-idx-bits", "1"];

/// What a run found, and its wall time with the start of the process.
#[derive(Clone, Copy)]
pub struct Answer {
    pub starter_wins: bool,
    pub seconds: f64,
}

pub enum Program {
    Grundy { threads: usize },
    Obsequi(PathBuf),
    Mcgs { binary: PathBuf, database: PathBuf },
    SegClobber(PathBuf),
}

impl Program {
    /// MCGS with a new database of Clobber, and the seconds that it took to build that.
    pub fn mcgs(binary: &str) -> Result<(Self, f64)> {
        let database = work_dir()?.join("mcgs-clobber.bin");
        let mut command = Command::new(binary);
        command.args(MCGS_TABLES).arg("--db-file-create").arg(&database);
        let built = run(command.arg("[clobber] max_dims = 3,3;"))?;
        Ok((Self::Mcgs { binary: binary.into(), database }, built.seconds))
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Grundy { .. } => "grundy",
            Self::Obsequi(_) => "Obsequi",
            Self::Mcgs { .. } => "MCGS",
            Self::SegClobber(_) => "SEGClobber",
        }
    }

    /// The answer, or `None` if the run met a limit.
    pub fn ask(&self, case: Case, limit: Duration) -> Result<Option<Answer>> {
        let (mut command, input) = self.question(case)?;
        let Some(run) = run_within(command.stderr(Stdio::null()), &input, limit)? else {
            return Ok(None);
        };
        let output = run.stdout.as_str();
        let after = |prefix| output.lines().find_map(|line| line.strip_prefix(prefix));
        let is_starter = |winner: &str, letters: [char; 2]| {
            let winner = winner.chars().next().filter(|letter| letters.contains(letter))?;
            Some(winner == case.starter.pick(letters[0], letters[1]))
        };
        let starter_wins = match self {
            Self::Grundy { .. } => {
                let answer = run.json().with_context(|| format!("{command:?} failed"))?;
                if answer["error"]["kind"] == "limit" {
                    return Ok(None);
                }
                answer[case.starter.pick("left_first", "right_first")].as_str().and_then(is_win)
            }
            Self::Obsequi(_) => after("winner ").and_then(|winner| is_starter(winner, ['V', 'H'])),
            Self::Mcgs { .. } => after("Got: ").and_then(is_win),
            Self::SegClobber(_) => is_starter(output, ['B', 'W']),
        };
        let starter_wins =
            starter_wins.with_context(|| format!("{command:?} named no winner:\n{output}"))?;
        Ok(Some(Answer { starter_wins, seconds: run.seconds }))
    }

    /// The command that asks about a case, and its standard input.
    fn question(&self, Case { board, starter }: Case) -> Result<(Command, String)> {
        let colour = starter.pick("B", "W");
        let command = match (self, board) {
            (Self::Grundy { threads }, _) => {
                let mut command = grundy(["solve", &board.to_string(), "--json"])?;
                command.args(["--starter", starter.name(), "--threads", &threads.to_string()]);
                command
            }
            (Self::Obsequi(binary), Board::Domineering(height, width)) => {
                let (bits, side) = (OBSEQUI_TABLE_BITS, starter.pick('V', 'H'));
                let input = format!("solve rows {height} cols {width} bits {bits} {side}\n");
                return Ok((Command::new(binary), input));
            }
            (Self::Mcgs { binary, database }, Board::Clobber(..) | Board::Toads(..)) => {
                let mut command = Command::new(binary);
                let game = if let Board::Clobber(..) = board {
                    command.arg("--db-file-load").arg(database);
                    "[clobber] "
                } else {
                    // Its databases do not hold this game: slide one square, or jump one opponent.
                    command.arg("--no-use-db");
                    "[gen_toads] 1,1,1,0:"
                };
                let picture = board.picture("X", "O");
                command.args(MCGS_TABLES).arg(format!("{game}{picture} {{{colour}}}"));
                command
            }
            (Self::SegClobber(binary), Board::Clobber(1, _)) => {
                let mut command = Command::new(binary);
                command.args([&board.picture("B", "W"), colour]);
                command
            }
            _ => bail!("{} does not play {board}", self.name()),
        };
        Ok((command, String::new()))
    }
}

fn is_win(result: &str) -> Option<bool> {
    match result.trim().to_lowercase().as_str() {
        "win" => Some(true),
        "loss" => Some(false),
        _ => None,
    }
}
