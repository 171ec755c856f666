//! What `quaff play --debug` and the host of its bot tell each other.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// One game of a command that has the terminal, and no time limits.
#[derive(Debug, Default)]
pub struct Debugging {
    /// The step at which a bot that has a debugger is to enter it.
    pub break_at: Option<u32>,
    /// Whether the bot's standard output goes to standard error, to leave room for a report.
    pub spares_stdout: bool,
    /// The process id of the command's shell, once that runs.
    pub(crate) shell: AtomicU32,
    pub(crate) stops_itself: AtomicBool,
    pub(crate) has_ended: AtomicBool,
    pub(crate) was_interrupted: AtomicBool,
}

impl Debugging {
    /// Whether the client that took the game has promised to stop at `break_at`.
    pub fn stops_itself(&self) -> bool {
        self.stops_itself.load(Ordering::SeqCst)
    }

    /// Whether the command has ended.
    pub fn has_ended(&self) -> bool {
        self.has_ended.load(Ordering::SeqCst)
    }

    /// Whether Ctrl-C ended the bot.
    pub fn was_interrupted(&self) -> bool {
        self.was_interrupted.load(Ordering::SeqCst)
    }

    /// The process id of the shell that runs the command, if one has been started.
    pub fn shell(&self) -> Option<u32> {
        Some(self.shell.load(Ordering::SeqCst)).filter(|&id| id != 0)
    }
}
