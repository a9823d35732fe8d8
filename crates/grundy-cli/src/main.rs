//! The `grundy` command: reads a request, asks the library, and shows the answer.

mod batch;
mod commands;
mod failure;
mod interrupt;
mod options;
mod progress;
mod prompt;
mod rules;
mod session;

use std::ffi::OsString;

use clap::Parser;

use commands::Command;
use options::Global;
use session::Session;

/// Solves, explains and plays combinatorial games.
#[derive(Parser)]
#[command(name = "grundy", version, after_help = EXAMPLES_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

const EXAMPLES_HELP: &str = "\
Examples:
  grundy solve nim 3 4 5
  grundy solve \"nim(7,4,5) + kayles(1000000) + chomp(3x4)\"
  grundy solve --explain \"reach[100,10](23)\"
  grundy play chomp 4x7
  grundy table \"s(n) for n in 0..50\" --rule \"s(n) -> s(n - k) for k in [1,3,4]\"
  grundy period 0.354
  grundy games
  grundy serve

Exit status: 0 answered, 1 claim refuted, 2 bad input, 3 a limit was reached, 130 interrupted.";

fn main() {
    let words: Vec<OsString> = std::env::args_os().map(shield_position).collect();
    let cli = Cli::try_parse_from(&words).unwrap_or_else(|error| {
        if error.use_stderr() && words.iter().any(|word| word == "--json") {
            failure::print_usage_json(&error);
        }
        error.exit()
    });
    let mut session = Session::new(&cli.global);
    let loaded = cli.global.load.iter().try_for_each(|file| Ok(session.solver.load(file)?));
    let loaded = loaded.and_then(|()| cli.global.rules.load(&mut session));
    let result = loaded
        .and_then(|()| cli.command.run(&mut session, &cli.global))
        .and_then(|()| session.flush());
    if let Err(failure) = result {
        session.report(failure, None);
    }
    // Exiting here skips freeing the solver's tables, which can take seconds.
    std::process::exit(session.status().into());
}

/// Puts a space before a word such as `-3/4` or `-*`, so that it is not taken for a flag.
fn shield_position(word: OsString) -> OsString {
    const SHORT_FLAGS: [&str; 4] = ["-", "-h", "-V", "-o"];
    match word.to_str() {
        Some(text)
            if text.starts_with('-') && !text.starts_with("--") && !SHORT_FLAGS.contains(&text) =>
        {
            format!(" {text}").into()
        }
        _ => word,
    }
}
