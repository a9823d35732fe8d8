//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use crate::rules::RuleFlags;
use clap::Args;
use grundy::{FirstLine, GraphFormat, GraphOptions, Play};

const LONE_NUMBER_HELP: &str = "note: {} is an integer; for a Nim heap, write nim({})";

/// Flags that every command takes.
#[derive(Args)]
#[command(next_help_heading = "Output and limits")]
pub struct Global {
    /// Answer in JSON, one object on one line
    #[arg(long, global = true)]
    pub json: bool,
    /// The most threads to use [default: every core]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// The most memory to use, such as 500M or 2G [default: 3/4 of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
    /// Give up on a question after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Take heap values from a file that `period --save` wrote
    #[arg(long, global = true, value_name = "FILE")]
    pub load: Vec<PathBuf>,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub graphs: GraphFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Graph files that could be read two ways")]
pub struct GraphFlags {
    /// What the first line is: counts, header or arc
    #[arg(long, global = true, value_name = "WHAT")]
    first_line: Option<FirstLine>,
    /// The format: edges, arrows, adjacency, csv, dot, json, gml, graphml, dimacs, graph6, sparse6
    /// or digraph6
    #[arg(long, global = true, value_name = "FORMAT")]
    graph_format: Option<GraphFormat>,
}

impl GraphFlags {
    pub fn options(&self) -> GraphOptions {
        let mut options = GraphOptions::default();
        options.first_line = self.first_line;
        options.format = self.graph_format;
        options
    }
}

#[derive(Args)]
pub struct Convention {
    /// Whoever makes the last move loses
    #[arg(long, alias = "misère")]
    misere: bool,
}

impl Convention {
    pub fn play(&self) -> Play {
        if self.misere { Play::Misere } else { Play::Normal }
    }
}

#[derive(Args)]
pub struct PositionWords {
    /// The position, such as "nim(3,4,5) + kayles(20)"; its words are joined by spaces
    #[arg(required = true, value_name = "POSITION")]
    words: Vec<String>,
}

impl PositionWords {
    pub fn text(&self) -> String {
        joined(&self.words)
    }

    /// For an answer that has no room to say that `5` is not a heap.
    pub fn note_lone_number(&self) {
        if let Ok(heap @ 1..) = self.text().trim_matches(['(', ')']).parse::<u64>() {
            anstream::eprintln!("{}", LONE_NUMBER_HELP.replace("{}", &heap.to_string()));
        }
    }
}

#[derive(Args)]
pub struct FamilyWords {
    /// A position and its clauses, such as "kayles(n) for n in 0..100"; its words are joined by spaces
    #[arg(required = true, value_name = "FAMILY")]
    words: Vec<String>,
}

impl FamilyWords {
    pub fn text(&self) -> String {
        joined(&self.words)
    }
}

pub fn joined(words: &[String]) -> String {
    words.iter().map(|word| word.trim()).collect::<Vec<_>>().join(" ")
}

fn size(text: &str) -> Result<u64, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
    bytes.ok().filter(|&bytes| bytes > 0).ok_or_else(|| "expected a size such as 500M or 2G".into())
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "expected a number of seconds, such as 10 or 0.5".into())
}
