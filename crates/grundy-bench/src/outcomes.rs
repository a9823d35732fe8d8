//! Who wins a partizan game when a given player starts: beside three specialists, on two threads,
//! and against the published tables.
//!
//! - `outcomes OBSEQUI MCGS SEGCLOBBER` takes the paths of the three peers, which you build yourself.
//!   `outcomes obsequi PATH`, `outcomes mcgs PATH` and `outcomes segclobber PATH` run one of them.
//! - `outcomes threads` compares one thread with two.
//! - `outcomes known` checks each published outcome that it finds in time.
//!
//! A last number is the limit for each run in seconds, 60 by default.

mod cases;
mod programs;

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use crate::harness::{geometric_mean, print_header, print_row};
use cases::{Board, Case};
use programs::{Answer, Program};

const ONE_THREAD: Program = Program::Grundy { threads: 1 };
const TWO_THREADS: Program = Program::Grundy { threads: 2 };

pub fn suite(words: &[String]) -> Result<()> {
    let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
    let seconds = words.last().and_then(|word| word.parse().ok());
    words.truncate(words.len() - usize::from(seconds.is_some()));
    let limit = Duration::try_from_secs_f64(seconds.unwrap_or(60.0))?;
    match words[..] {
        ["obsequi", path] => beside_obsequi(path, limit),
        ["mcgs", path] => beside_mcgs(path, limit),
        ["segclobber", path] => beside_segclobber(path, limit),
        ["threads"] => threads(limit),
        ["known"] => known(limit),
        [obsequi, mcgs, segclobber] => {
            beside_obsequi(obsequi, limit)?;
            beside_mcgs(mcgs, limit)?;
            beside_segclobber(segclobber, limit)
        }
        _ => bail!(
            "give the paths of Obsequi, MCGS and SEGClobber; or `obsequi PATH`, `mcgs PATH`, \
             `segclobber PATH`, `threads` or `known`. A limit in seconds may follow"
        ),
    }
}

fn beside_obsequi(path: &str, limit: Duration) -> Result<()> {
    beside(&Program::Obsequi(path.into()), &cases::domineering(), limit)
}

fn beside_mcgs(path: &str, limit: Duration) -> Result<()> {
    let (mcgs, building) = Program::mcgs(path)?;
    beside(&mcgs, &cases::clobber_and_toads(), limit)?;
    println!("\nMCGS took another {building:.1} s to build its database of Clobber to 3x3.");
    Ok(())
}

fn beside_segclobber(path: &str, limit: Duration) -> Result<()> {
    beside(&Program::SegClobber(path.into()), &cases::clobber_in_one_row(), limit)?;
    println!("\nSEGClobber's times leave out the building of its database.");
    Ok(())
}

fn beside(peer: &Program, cases: &[Case], limit: Duration) -> Result<()> {
    print_header(&["position, starter", "result", peer.name(), "grundy", "ratio"]);
    let mut ratios = Vec::new();
    for &case in cases {
        ratios.extend(race(case, [peer.ask(case, limit)?, ONE_THREAD.ask(case, limit)?], limit)?);
    }
    print_mean(&ratios);
    Ok(())
}

/// Only runs of over a second are compared. A case that one thread does not finish is left out.
fn threads(limit: Duration) -> Result<()> {
    let domineering = [(8, 8), (7, 9), (8, 9)].map(|(a, b)| Board::Domineering(a, b));
    let clobber = [(1, 64), (2, 14), (3, 8), (4, 6), (5, 5)].map(|(a, b)| Board::Clobber(a, b));
    let toads = [(5, 9), (6, 7)].map(|(pieces, gap)| Board::Toads(pieces, gap));
    print_header(&["position, starter", "result", "one thread", "two threads", "ratio"]);
    let (mut ratios, mut left_out) = (Vec::new(), Vec::new());
    for board in [&domineering[..], &clobber, &toads].concat() {
        let case = Case::left_starts(board);
        match ONE_THREAD.ask(case, limit)? {
            Some(one) if one.seconds > 1.0 => {
                ratios.extend(race(case, [Some(one), TWO_THREADS.ask(case, limit)?], limit)?);
            }
            one => left_out.push(format!("{board} ({})", time(one, limit))),
        }
    }
    print_mean(&ratios);
    if !left_out.is_empty() {
        println!("\nToo short or too long on one thread: {}", left_out.join(", "));
    }
    Ok(())
}

/// Lists the runs of over a second. Once a starter meets the limit, larger boards are not tried.
fn known(limit: Duration) -> Result<()> {
    print_header(&["position, starter", "published", "two threads"]);
    let (mut checked, mut not_tried, mut too_hard) = (0, 0, Vec::<Case>::new());
    for (case, wins) in cases::published_boards()? {
        if too_hard.iter().any(|hard| hard.starter == case.starter && case.board.covers(hard.board))
        {
            not_tried += 1;
            continue;
        }
        let answer = TWO_THREADS.ask(case, limit)?;
        match answer {
            Some(answer) => {
                ensure!(answer.starter_wins == wins, "{case} is published as a {}", result(wins));
                checked += 1;
            }
            None => too_hard.push(case),
        }
        if answer.is_none_or(|answer| answer.seconds > 1.0) {
            print_row(&[case.to_string(), result(wins).to_owned(), time(answer, limit)]);
        }
    }
    let stopped = too_hard.len();
    println!("\n{checked} results agree, {stopped} met a limit, {not_tried} larger were not tried");
    Ok(())
}

/// How many times faster the second of two runs was. A run that was stopped counts as the limit,
/// which makes the ratio a bound.
struct Ratio {
    value: f64,
    may_be_more: bool,
    may_be_less: bool,
}

impl Ratio {
    fn text(&self) -> String {
        match (self.may_be_more, self.may_be_less) {
            (false, false) => format!("{:.2}", self.value),
            (true, false) => format!("over {:.2}", self.value),
            (false, true) => format!("under {:.2}", self.value),
            (true, true) => format!("{:.2}, with stopped runs on both sides", self.value),
        }
    }
}

/// Checks two answers against each other and the tables, and prints their row. There is no ratio
/// if both runs were stopped.
fn race(case: Case, answers: [Option<Answer>; 2], limit: Duration) -> Result<Option<Ratio>> {
    let [first, second] = answers.map(|answer| answer.map(|answer| answer.starter_wins));
    let published = cases::published(case)?;
    let wins = published.or(first).or(second);
    ensure!(
        [first, second].iter().all(|found| found.is_none() || *found == wins),
        "{case}: the runs found {:?}, and the tables have {:?}",
        [first, second].map(|found| found.map(result)),
        published.map(result),
    );
    let seconds = answers.map(|answer| answer.map_or(limit.as_secs_f64(), |answer| answer.seconds));
    let ratio = first.or(second).map(|_| Ratio {
        value: seconds[0] / seconds[1],
        may_be_more: first.is_none(),
        may_be_less: second.is_none(),
    });
    print_row(&[
        case.to_string(),
        wins.map_or("", result).to_owned(),
        time(answers[0], limit),
        time(answers[1], limit),
        ratio.as_ref().map(Ratio::text).unwrap_or_default(),
    ]);
    Ok(ratio)
}

fn print_mean(ratios: &[Ratio]) {
    if ratios.is_empty() {
        return;
    }
    let mean = Ratio {
        value: geometric_mean(&ratios.iter().map(|ratio| ratio.value).collect::<Vec<_>>()),
        may_be_more: ratios.iter().any(|ratio| ratio.may_be_more),
        may_be_less: ratios.iter().any(|ratio| ratio.may_be_less),
    };
    let label = format!("geometric mean of {}", ratios.len());
    print_row(&[&label, "", "", "", &mean.text()].map(str::to_owned));
}

fn result(starter_wins: bool) -> &'static str {
    if starter_wins { "win" } else { "loss" }
}

fn time(answer: Option<Answer>, limit: Duration) -> String {
    match answer {
        Some(answer) => format!("{:.3} s", answer.seconds),
        None => format!("no answer in {} s", limit.as_secs_f64()),
    }
}
