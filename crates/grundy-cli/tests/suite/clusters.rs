//! Control groups, network file systems and full disks, on a mock of the system.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::{Run, command, grundy};

static MOCK: LazyLock<PathBuf> = LazyLock::new(|| {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/mock_system.c");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    // Tests may run in several processes at once.
    let built = tempfile::NamedTempFile::new_in(folder).unwrap().into_temp_path();
    let status = Command::new("cc").args(["-shared", "-fPIC", source, "-o"]).arg(&built).status();
    assert!(status.unwrap().success());
    built.persist(folder.join("mock_system.so")).unwrap();
    folder.join("mock_system.so")
});

fn finished(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|out| String::from_utf8(out).unwrap());
    Run { status: output.status.code().expect("ended by a signal"), stdout, stderr }
}

fn mocked(args: &[&str], variable: &str, value: &str) -> Run {
    finished(command(args).env("LD_PRELOAD", &*MOCK).env(variable, value))
}

/// Runs the command where no file may be longer than some blocks.
fn on_full_disk(blocks: u32, args: &[&str]) -> Run {
    let script = format!(r#"trap '' XFSZ; ulimit -f {blocks}; exec "$0" "$@""#);
    finished(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_grundy")]).args(args))
}

/// The default budget on a machine whose /proc and /sys hold only these files.
fn budget(files: &[(&str, &str)]) -> String {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let file = root.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    let run = mocked(&["solve", "chomp(20x22)"], "MOCK_ROOT", root.path().to_str().unwrap());
    assert_eq!(run.status, 3, "{}", run.stderr);
    let after = run.stderr.split_once("limit is ").unwrap_or_else(|| panic!("{}", run.stderr)).1;
    after.split_inclusive('B').next().unwrap().to_owned()
}

#[test]
fn the_budget_is_what_the_tightest_control_group_leaves() {
    let machine = ("proc/meminfo", "MemTotal: 16777216 kB\nMemAvailable: 8388608 kB\n");
    let mebibytes_100 = "104857600\n";
    assert_eq!(budget(&[machine]), "6.0 GiB");
    let version_2 = [
        machine,
        ("proc/self/cgroup", "0::/slurm/job:7/step\n"),
        ("sys/fs/cgroup/slurm/memory.max", "max\n"),
        ("sys/fs/cgroup/slurm/job:7/memory.max", mebibytes_100),
        ("sys/fs/cgroup/slurm/job:7/memory.stat", "anon_thp 9\nanon 20971520\nfile 80000000\n"),
        ("sys/fs/cgroup/slurm/job:7/step/memory.max", "209715200\n"),
        ("sys/fs/cgroup/slurm/other/memory.max", "1\n"),
    ];
    assert_eq!(budget(&version_2), "60.0 MiB");
    let throttled =
        [("proc/self/cgroup", "0::/a\n"), ("sys/fs/cgroup/a/memory.high", mebibytes_100)];
    assert_eq!(budget(&throttled), "75.0 MiB");
    let version_1_in_a_container = [
        machine,
        ("proc/self/cgroup", "5:cpu:/box/other\n4:blkio,memory:/box/job\n0::/\n"),
        ("proc/self/mountinfo", "40 36 0:36 /box /sys/m rw shared:1 - cgroup cgroup rw,memory\n"),
        ("sys/m/memory.limit_in_bytes", "9223372036854771712\n"),
        ("sys/m/job/memory.limit_in_bytes", mebibytes_100),
        ("sys/m/job/memory.stat", "rss 1\ntotal_rss 20971520\ntotal_shmem 20971520\n"),
        ("sys/m/other/memory.limit_in_bytes", "1\n"),
    ];
    assert_eq!(budget(&version_1_in_a_container), "45.0 MiB");
}

#[test]
fn there_is_a_budget_with_no_proc() {
    assert_eq!(budget(&[]), "3.0 GiB");
    assert_eq!(budget(&[("sys/fs/cgroup/memory.max", "104857600\n")]), "75.0 MiB");
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn checkpoints_need_no_locks_permissions_or_syncing() {
    for lacking in ["flock", "fchmod", "flock fchmod fsync"] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("run").display().to_string();
        for last in ["1000", "3000"] {
            let args = ["period", "0.6", "--to", last, "--save", &file];
            let run = mocked(&args, "MOCK_UNSUPPORTED", lacking);
            assert_eq!(run.stdout, grundy(&args[..4]).stdout, "{lacking}: {}", run.stderr);
        }
        assert!(fs::metadata(&file).unwrap().len() > 3000);
        assert_eq!(names_in(folder.path()), ["run"]);
    }
}

#[test]
fn a_failed_save_says_whether_there_is_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run").display().to_string();
    let args = |last| ["period", "0.6", "--to", last, "--save", &file];
    let first = on_full_disk(0, &args("100"));
    assert!(first.status == 3 && first.stderr.contains("nothing was saved"), "{}", first.stderr);
    assert_eq!(grundy(&args("100")).status, 0);
    let (saved, later) = (fs::read(&file).unwrap(), on_full_disk(0, &args("5000")));
    assert!(later.status == 3 && later.stderr.contains("still good"), "{}", later.stderr);
    assert_eq!((fs::read(&file).unwrap(), names_in(folder.path())), (saved, vec!["run".into()]));
}

#[test]
fn a_picture_replaces_its_file_whole_or_not_at_all() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (file, link) = (folder.path().join("bar.svg"), elsewhere.path().join("link.svg"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    let args = ["draw", "chomp 9x9", "-o", link.to_str().unwrap()];
    assert_eq!(on_full_disk(1, &args).status, 2);
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
    assert_eq!(names_in(folder.path()), ["bar.svg"]);

    assert_eq!(grundy(&args).status, 0);
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap().ends_with("</svg>\n"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(mocked(&args, "MOCK_UNSUPPORTED", "fchmod").status, 0);
    assert!(grundy(&["draw", "nim(1)", "-o", "/dev/stdout"]).stdout.starts_with("<svg"));
}
