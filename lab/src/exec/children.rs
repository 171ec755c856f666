//! Which processes another has started. Only Linux tells.

use std::fs;

use rustix::process::Pid;

/// Empty on a system that does not tell.
pub(super) fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero()));
    let threads = threads.into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let lists = lists.collect::<Vec<_>>().join(" ");
    lists.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}

pub(super) fn name(process: Pid) -> Option<String> {
    let name = fs::read_to_string(format!("/proc/{}/comm", process.as_raw_nonzero()));
    Some(name.ok()?.trim_end().to_owned())
}

/// The ids and names of the processes that do a shell's work: all below it, or else itself.
pub fn processes_of_shell(shell: u32) -> Vec<(u32, Option<String>)> {
    let Some(shell) = Pid::from_raw(shell as i32) else { return Vec::new() };
    let (mut found, mut parents) = (Vec::new(), vec![shell]);
    while let Some(parent) = parents.pop() {
        let below = children(parent);
        found.extend(&below);
        parents.extend(below);
    }
    // With `exec`, the bot has taken the shell's place.
    if found.is_empty() || name(shell).is_some_and(|name| name != "sh") {
        found.insert(0, shell);
    }
    found.into_iter().map(|id| (id.as_raw_nonzero().get() as u32, name(id))).collect()
}
