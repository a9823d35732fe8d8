//! How much memory the machine, the control groups and `ulimit -v` leave to this process.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

/// The default memory budget. The last quarter is left for what engines do not count.
pub(super) fn machine_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(4 << 30);
    let groups = cfg!(target_os = "linux").then(|| left_by_groups(Path::new("/"))).flatten();
    [groups, address_space_limit()].into_iter().flatten().fold(machine, u64::min) / 4 * 3
}

/// The least that this process's control group, or any above it, has left. `sysinfo` sees only the
/// topmost, but Slurm and systemd set their limits further down.
fn left_by_groups(root: &Path) -> Option<u64> {
    let read = |file| read_to_string(root.join(file)).unwrap_or_default();
    let (groups, mounts) = (read("proc/self/cgroup"), read("proc/self/mountinfo"));
    // A line is `number:controllers:path`, and version 2 lists no controllers.
    let own = groups.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
    let own = own.filter(|(names, _)| names.split(',').any(|name| matches!(name, "" | "memory")));
    let paths: Vec<&str> = own.map(|(_, path)| path).chain(["/"]).collect();
    // A mount's fourth field is the group at its top, and its fifth is where that appears.
    let mounts = mounts.lines().filter(|line| line.contains(" - cgroup")).filter_map(|line| {
        let mut fields = line.split(' ').skip(3);
        fields.next().zip(fields.next())
    });
    let mut folders: Vec<PathBuf> = Vec::new();
    for (top, place) in mounts.chain([("/", "/sys/fs/cgroup"), ("/", "/sys/fs/cgroup/memory")]) {
        let below =
            paths.iter().map(|path| Path::new(path).strip_prefix(top).unwrap_or(Path::new("")));
        let place = root.join(place.trim_start_matches('/'));
        folders.extend(below.flat_map(Path::ancestors).map(|group| place.join(group)));
    }
    folders.sort();
    folders.dedup();
    folders.iter().filter_map(|folder| left_by_group(folder)).min()
}

/// A group's limit, less what its processes hold. Cached files give way, so they do not count.
fn left_by_group(folder: &Path) -> Option<u64> {
    let read = |file| read_to_string(folder.join(file)).unwrap_or_default();
    let limits = ["memory.max", "memory.high", "memory.limit_in_bytes"].map(read);
    let limit = limits.iter().filter_map(|text| text.trim().parse::<u64>().ok()).min()?;
    let statistics = read("memory.stat");
    let statistic = |name: &str| {
        statistics.lines().find_map(|line| line.strip_prefix(name)?.parse::<u64>().ok())
    };
    // Version 1 also reports the limits of groups above a container's view.
    let limit = limit.min(statistic("hierarchical_memory_limit ").unwrap_or(limit));
    let held = [["total_rss ", "anon "], ["total_shmem ", "shmem "]]
        .map(|names| names.into_iter().find_map(statistic).unwrap_or(0));
    Some(held.into_iter().fold(limit, u64::saturating_sub))
}

/// What `ulimit -v` leaves, after the address space that thread stacks and allocators reserve.
#[cfg(unix)]
fn address_space_limit() -> Option<u64> {
    let (soft, _) = rlimit::Resource::AS.get().ok()?;
    (soft != rlimit::INFINITY).then(|| soft.saturating_sub(256 << 20).max(soft / 4))
}

#[cfg(not(unix))]
fn address_space_limit() -> Option<u64> {
    None
}
