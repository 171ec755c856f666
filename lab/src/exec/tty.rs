//! The terminal, while a bot that is being debugged has it.
//!
//! The bot shares quaff's process group, so the shell's job control works on both at once, and
//! Ctrl-C reaches both. It is the bot's to answer, since a debugger takes it for "stop here".

use std::fs::File;
use std::io::{self, IsTerminal};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::sync::lock;

/// A second Ctrl-C within this time ends quaff, whatever the bot makes of it.
const DOUBLE_PRESS: Duration = Duration::from_secs(1);

static LOAN: Mutex<Option<Loan>> = Mutex::new(None);

struct Loan {
    /// What `stty -g` printed before the bot began, if there is a terminal.
    modes: Option<String>,
    /// Whether quaff itself is waiting for a key.
    is_suspended: bool,
    last_press: Option<Instant>,
}

/// Notes the terminal's modes, and leaves Ctrl-C to the bot from now on.
pub(super) fn lend() {
    *lock(&LOAN) = Some(Loan { modes: stty("-g"), is_suspended: false, last_press: None });
}

/// Puts the modes back. A bot that is killed at a prompt leaves the echo off.
pub(super) fn restore() {
    let modes = lock(&LOAN).as_ref().and_then(|loan| loan.modes.clone());
    // To set them from the background would stop this process, so it is done only if need be.
    if let Some(modes) = modes.filter(|modes| stty("-g").as_ref() != Some(modes)) {
        stty(&modes);
    }
}

/// Does the work with Ctrl-C as quaff's own.
pub fn with_keyboard<T>(work: impl FnOnce() -> T) -> T {
    let suspend = |is_suspended| lock(&LOAN).as_mut().map(|loan| loan.is_suspended = is_suspended);
    suspend(true);
    let result = work();
    suspend(false);
    result
}

/// Counts a press of Ctrl-C, and says whether quaff is to let it pass.
pub(super) fn leaves_press_to_bot() -> bool {
    lock(&LOAN).as_mut().is_some_and(|loan| {
        let earlier = loan.last_press.replace(Instant::now());
        !loan.is_suspended && earlier.is_none_or(|press| press.elapsed() > DOUBLE_PRESS)
    })
}

fn stty(argument: &str) -> Option<String> {
    let terminal = match io::stdin().is_terminal() {
        true => Stdio::inherit(),
        false => File::open("/dev/tty").ok()?.into(),
    };
    let output = Command::new("stty").arg(argument).stdin(terminal).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
