//! Misère quotients, checked against their published orders.

use anyhow::{Result, bail, ensure};

use crate::harness::{grundy, print_header, print_row, run};

/// Each code, the last heap unless the quotient is the whole game's, and the published order.
type Case = (&'static str, Option<&'static str>, u64);

const SUITE: [Case; 4] =
    [("0.123", None, 20), ("0.77", None, 40), ("0.07", Some("30"), 360), ("0.07", Some("33"), 638)];

pub fn suite(words: &[String]) -> Result<()> {
    if !words.is_empty() {
        bail!("this suite takes no arguments");
    }
    print_header(&["code", "status", "last heap", "order", "time"]);
    for (code, last, order) in SUITE {
        let to = last.into_iter().flat_map(|last| ["--to", last]);
        let (seconds, answer) =
            best_of_five(&["quotient", code].into_iter().chain(to).collect::<Vec<_>>())?;
        ensure!(answer["order"] == order, "the order of {code} is not {order}");
        let status = answer["status"].as_str().unwrap_or_default().to_owned();
        print_row(&[
            code.into(),
            status,
            answer["last_heap"].to_string(),
            order.to_string(),
            seconds,
        ]);
    }
    print_header(&["misère position", "outcome", "time"]);
    for position in [
        "kayles(7,5,4)",
        "officers(12,9)",
        "kayles(10**9,1000,77,25,12)",
        "dawson(32,31,30,29)",
        "kayles(20) + dawson(20) + officers(15) + nim(10**18)",
    ] {
        let (seconds, answer) = best_of_five(&["solve", position, "--misere"])?;
        let outcome = answer["outcome"].as_str().unwrap_or_default().to_owned();
        print_row(&[format!("`{position}`"), outcome, seconds]);
    }
    Ok(())
}

/// The least time of five runs, and the answer.
fn best_of_five(args: &[&str]) -> Result<(String, serde_json::Value)> {
    let mut best = run(grundy(args)?.arg("--json"))?;
    for _ in 1..5 {
        best.seconds = best.seconds.min(run(grundy(args)?.arg("--json"))?.seconds);
    }
    Ok((format!("{:.1} ms", best.seconds * 1e3), best.json()?))
}
