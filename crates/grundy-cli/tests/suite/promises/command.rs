//! The commands, arguments, flags and values that `--help` lists.

use super::{Facts, keep};
use crate::command;

fn help(words: &[&str]) -> String {
    let output = command(words).arg("--help").env("COLUMNS", "10000").output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn listed<'a>(line: &'a str, opening: &str) -> impl Iterator<Item = &'a str> {
    let inside = line.split_once(opening).and_then(|(_, rest)| rest.split(']').next());
    inside.into_iter().flat_map(|list| list.split(", "))
}

#[test]
fn the_command_line_is_kept() {
    let (top, mut facts) = (help(&[]), Facts::new());
    let commands = top.lines().skip_while(|line| *line != "Commands:").skip(1);
    for name in commands.map_while(|line| line.split_whitespace().next()).filter(|&n| n != "help") {
        let (text, mut flag) = (help(&[name]), String::new());
        for line in text.lines() {
            let indent = line.len() - line.trim_start().len();
            let first = line.trim_start().split("  ").next().unwrap();
            if line.starts_with("Usage:") {
                facts.insert(line.replace("grundy.exe", "grundy").replace(" [OPTIONS]", ""));
            } else if indent > 0 && indent < 10 && first.starts_with(['-', '<', '[']) {
                flag = format!("{name} {first}");
                facts.insert(flag.clone());
            } else if let Some(value) = first.strip_prefix("- ") {
                facts.insert(format!("{flag} = {}", value.split(':').next().unwrap()));
            }
            facts.extend(
                listed(line, "[possible values: ").map(|value| format!("{flag} = {value}")),
            );
            let aliases = listed(line, "[aliases: ").chain(listed(line, "[alias: "));
            facts.extend(aliases.map(|alias| format!("{flag} or {alias}")));
        }
    }
    keep("command.txt", &facts);
}

#[test]
fn the_games_are_kept() {
    let games = grundy::Solver::new().games();
    keep("games.txt", &games.into_iter().map(|game| game.name).collect());
}
