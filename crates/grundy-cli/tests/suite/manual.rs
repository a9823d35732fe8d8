//! Runs the examples in the manual, and follows its links.

use std::path::{Path, PathBuf};

use crate::command;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Each page, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([root().join("README.md")])
        .filter(|page| page.extension() == Some("md".as_ref()));
    pages.map(|page| (page.clone(), std::fs::read_to_string(page).unwrap())).collect()
}

fn blocks<'a>(text: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(opening).skip(1).map(|rest| rest.split("```").next().unwrap())
}

/// In a `console` block, each `$ grundy ...` is followed by exactly what it prints.
#[test]
fn every_example_prints_what_the_manual_shows() {
    let mut count = 0;
    for (page, text) in pages() {
        for example in
            blocks(&text, "```console").flat_map(|block| block.split("\n$ grundy ").skip(1))
        {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let words = shlex::split(line).unwrap();
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            let output = command(&words).current_dir(root()).output().unwrap();
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert_eq!(printed.trim_end(), shown.trim_end(), "{}: grundy {line}", page.display());
            count += 1;
        }
    }
    assert!(count >= 20);
}

/// An `sh` block that calls the command runs without an error, in a folder and a home of its own.
/// The blocks that install something or start the server are left to the tests of those.
#[cfg(unix)]
#[test]
fn every_shell_example_runs() {
    let binary = Path::new(env!("CARGO_BIN_EXE_grundy"));
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut count = 0;
    for (page, text) in pages() {
        let left_out = ["grundy serve", "cargo ", "pip ", "npm ", "scripts/"];
        let runs = |script: &&str| {
            script.contains("grundy ") && !left_out.iter().any(|word| script.contains(word))
        };
        for script in blocks(&text, "```sh\n").filter(runs) {
            let folder = tempfile::tempdir().unwrap();
            std::os::unix::fs::symlink(root().join("games"), folder.path().join("games")).unwrap();
            let mut shell = std::process::Command::new("sh");
            shell
                .args(["-ec", script])
                .current_dir(&folder)
                .env("HOME", folder.path())
                .env("PATH", &path);
            let output = shell.output().unwrap();
            let errors = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{}:\n{script}{errors}", page.display());
            count += 1;
        }
    }
    assert!(count >= 8);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    for (page, text) in pages() {
        let prose: String = text.split('`').step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(
                target.exists() && (heading.is_empty() || has_heading()),
                "{} links to {link}",
                page.display()
            );
        }
    }
}
