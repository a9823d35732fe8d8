//! `grundy solve` on Hackenbush graphs that are read from files. No peer takes graphs this large.
//!
//! A number after the suite's name is the count of edges, instead of 100,000.

use std::fmt::Write;

use anyhow::{Result, ensure};
use fastrand::Rng;

use crate::harness::{grundy, print_header, print_row, run, work_dir};

const RUNS: usize = 3;

/// A name, whether the edges are blue and red, how far below a vertex its edge may start, and how
/// many edges in a hundred close a cycle.
const CASES: [(&str, bool, usize, usize); 6] = [
    ("green tree, bushy", false, usize::MAX, 0),
    ("green tree, tall", false, 3, 0),
    ("green graph, one edge in ten closing a cycle", false, usize::MAX, 10),
    ("green graph, tall, one edge in ten closing a cycle", false, 3, 10),
    ("blue-red tree, bushy", true, usize::MAX, 0),
    ("blue-red stalk", true, 1, 0),
];

fn edge_list(edges: usize, coloured: bool, reach: usize, closing: usize) -> Result<String> {
    let (mut rng, mut text, mut top) = (Rng::with_seed(1), String::new(), 0usize);
    for _ in 0..edges {
        let closes = top > 0 && rng.usize(..100) < closing;
        top += usize::from(!closes);
        let reach = if closes { reach.saturating_mul(5) } else { reach };
        let colour = if coloured { ["blue", "red"][rng.usize(..2)] } else { "green" };
        writeln!(text, "{} {top} {colour}", rng.usize(top.saturating_sub(reach)..top))?;
    }
    Ok(text)
}

pub fn suite(words: &[String]) -> Result<()> {
    let edges = words.first().map_or(Ok(100_000), |word| word.parse())?;
    let file = work_dir()?.join("hackenbush.txt");
    let position = format!("hackenbush('{}')", file.display());
    print_header(&["graph", "`value`, ms", "`solve`, ms", "winning moves"]);
    for (name, coloured, reach, closing) in CASES {
        std::fs::write(&file, edge_list(edges, coloured, reach, closing)?)?;
        let median = |words: &[&str]| {
            let runs = (0..RUNS).map(|_| run(grundy(words)?.args([&position, "--json"])));
            let mut runs = runs.collect::<Result<Vec<_>>>()?;
            runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            anyhow::Ok((format!("{:.0}", runs[RUNS / 2].seconds * 1e3), runs[0].json()?))
        };
        let (value_time, value) = median(&["value"])?;
        let (solve_time, solution) = median(&["solve", "--max-moves", &edges.to_string()])?;
        ensure!(solution["winning_moves_complete"] == true, "{name}: moves are missing");
        ensure!(solution["value"] == value["value"], "{name}: the values differ");
        let moves = solution["winning_moves"].as_array().map_or(0, Vec::len);
        print_row(&[name.to_owned(), value_time, solve_time, moves.to_string()]);
    }
    Ok(std::fs::remove_file(&file)?)
}
