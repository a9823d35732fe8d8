//! Runs the examples in the manual.

use std::path::Path;

use crate::command;

/// In a `console` block, each `$ grundy ...` is followed by exactly what it prints.
#[test]
fn every_example_prints_what_the_manual_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in
        pages.chain([root.join("README.md")]).filter(|page| page.extension() == Some("md".as_ref()))
    {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| link.ends_with(".md")) {
            assert!(page.with_file_name(link).exists(), "{} links to {link}", page.display());
        }
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ grundy ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let words = shlex::split(line).unwrap();
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            let output = command(&words).current_dir(&root).output().unwrap();
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert_eq!(printed.trim_end(), shown.trim_end(), "{}: grundy {line}", page.display());
            count += 1;
        }
    }
    assert!(count >= 3);
}
