//! What is installed beside the command.

use crate::grundy;

#[test]
fn each_shell_gets_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let run = grundy(&["completions", shell]);
        assert_eq!(run.status, 0, "{}", run.stderr);
        assert!(run.stdout.contains("quotient") && run.stdout.contains("max-moves"), "{shell}");
    }
}

#[test]
fn there_is_a_man_page_for_each_command() {
    assert!(grundy(&["man"]).stdout.contains(".TH grundy 1"));
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().join("man1");
    assert_eq!(grundy(&["man", "--dir", dir.to_str().unwrap()]).status, 0);
    let page = std::fs::read_to_string(dir.join("grundy-solve.1")).unwrap();
    assert!(page.contains(r"\-\-explain") && page.contains(r"\-\-timeout"), "{page}");
    assert_eq!(grundy(&["man", "--dir", dir.join("grundy.1").to_str().unwrap()]).status, 2);
}
