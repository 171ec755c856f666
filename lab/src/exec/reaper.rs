//! Ends even those of a bot's processes that left its group, as daemons do.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, waitpid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;

use super::children::{children, name};
use super::tty;
use crate::error::Error;

/// The name of the processes that play the real NetHack. They end by themselves when quaff does.
const ENGINE_WORKER: &str = "quaff-nethack";

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Kills the processes that bots leave behind. A bot's process group is always killed when the bot
/// is done, and this catches the processes that left the group. On Linux it adopts them. It kills
/// every child that began in its time when it is dropped, or when a signal ends the program. So use
/// it only in a program whose children are all bots, or the workers of an engine.
pub struct ProcessReaper {
    spared: Vec<Pid>,
}

impl ProcessReaper {
    /// The earlier name of [`start`](Self::start).
    #[deprecated(note = "renamed to `start`")]
    pub fn appoint() -> Result<Self, Error> {
        Self::start()
    }

    /// Begins to watch for signals. The children that the program has now are left alone.
    pub fn start() -> Result<Self, Error> {
        let failure = |cause| Error::input(format_args!("cannot watch for signals: {cause}"));
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(getpid()));
        // Under `nohup`, or in the background of a script, some are meant to be ignored.
        let ignored = ignored_signals();
        let heeded = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
        let heeded = heeded.into_iter().filter(|at| ignored >> (at - 1) & 1 == 0);
        let mut signals = SignalsInfo::<WithRawSiginfo>::new(heeded).map_err(failure)?;
        let spared = children(getpid());
        let reaper = Self { spared: spared.clone() };
        let watch = move || {
            for signal in signals.forever() {
                // The code is above 0 for a key, and not for `kill`, which may not reach the bot.
                if signal.si_signo == SIGINT && signal.si_code > 0 && tty::leaves_press_to_bot() {
                    continue;
                }
                INTERRUPTED.store(true, Ordering::SeqCst);
                kill_children(&spared);
                tty::restore();
                end_by(signal.si_signo);
            }
        };
        std::thread::Builder::new().name("quaff-reaper".into()).spawn(watch).map_err(failure)?;
        Ok(reaper)
    }
}

impl Drop for ProcessReaper {
    fn drop(&mut self) {
        kill_children(&self.spared);
    }
}

/// Ends the program as Ctrl-C does, so that a script which runs it stops too.
pub fn end_as_interrupted() -> ! {
    end_by(SIGINT)
}

fn end_by(signal: i32) -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    // The first process of a container survives that.
    std::process::exit(128 + signal)
}

/// Never returns once a signal has come, so that a bot killed for it is not blamed or restarted.
pub(crate) fn halt_if_interrupted() {
    while INTERRUPTED.load(Ordering::SeqCst) {
        std::thread::park();
    }
}

/// Each death hands its own children over, so this goes on until none is left.
fn kill_children(spared: &[Pid]) {
    loop {
        let doomed = children(getpid())
            .into_iter()
            .filter(|child| !spared.contains(child) && !is_engine_worker(*child));
        let killed: Vec<_> =
            doomed.filter(|&pid| kill_process(pid, Signal::KILL).is_ok()).collect();
        if killed.is_empty() {
            return;
        }
        for child in killed {
            let _ = waitpid(Some(child), WaitOptions::empty());
        }
    }
}

fn is_engine_worker(process: Pid) -> bool {
    name(process).is_some_and(|name| name == ENGINE_WORKER)
}

/// A bit for each signal. Where the system does not tell, all are left as they are.
fn ignored_signals() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(u64::MAX)
}
