//! Fits the lab's work to the system's limit on open files.

use std::num::NonZero;

/// For a bot's pipes, its connection and the server that it plays on.
const PER_SERVED_BOT: u64 = 16;
/// For the standard streams, the output folder and the program that embeds the lab.
const RESERVED: u64 = 32;
/// For bots that open a connection for each of many games.
const HEADROOM: u64 = 8192;

/// Raises the soft limit, which is as low as 256 on macOS, so that this many files can be open
/// beside the usual ones. Gives how many of them the hard limit allows.
pub(crate) fn allow(files: u64) -> u64 {
    let wanted = files.saturating_add(RESERVED);
    rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).saturating_sub(RESERVED).min(files)
}

/// How many of the jobs can run at once, each with a bot in this process. Fewer jobs change no
/// result.
pub(crate) fn local_jobs(jobs: NonZero<usize>) -> usize {
    // Each may have a recording on its way to disk.
    allow(jobs.get() as u64).max(1) as usize
}

/// The same for bots that are served over a socket.
pub(crate) fn served_jobs(jobs: NonZero<usize>) -> usize {
    let wanted = (jobs.get() as u64).saturating_mul(PER_SERVED_BOT).saturating_add(HEADROOM);
    jobs.get().min((allow(wanted) / PER_SERVED_BOT).max(1) as usize)
}
