//! A bot's processes, which cannot outlive their owner.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

use super::{proxy, tty};
use crate::debugging::Debugging;
use crate::sync::lock;
use crate::terminal::EscapeControls;

/// Its input closes when this process ends, however that happens. It then kills its group.
const WATCHDOG: &str = "trap '' HUP INT TERM; read -r _; kill -s KILL 0";
/// The same for a bot that shares its group with quaff. It is told the bot's process id, and kills
/// that process and all below it. Each is stopped first, so that it starts no more.
const TREE_WATCHDOG: &str = r#"trap '' HUP INT TERM
end() {
  kill -s STOP "$1"
  for child in $(cat /proc/"$1"/task/*/children || pgrep -P "$1"); do end "$child"; done
  kill -s KILL "$1"
}
read -r bot || exit; read -r _; end "$bot""#;
/// Without this, a Ctrl-C that the bot's debugger has answered would still end its shell.
const OUTLAST_CTRL_C: &str = "trap '[ $? -ne 130 ] || exit 130' INT; ";
/// It tells quaff's Python package at which step to enter its debugger.
const BREAK_AT: &str = "QUAFF_BREAK_AT";
const TAIL_BYTES: usize = 2000;
const TAIL_LINES: usize = 12;
/// A process that left the group may hold the pipes open for ever.
const DRAIN_TIME: Duration = Duration::from_millis(500);

/// A shell command. Unless it has the terminal, it is in a process group of its own.
pub(crate) struct Process {
    bot: Child,
    watchdog: Option<Child>,
    has_terminal: bool,
    output: Arc<Mutex<Output>>,
    /// Disconnects when both pipes have been read to their end.
    drained: Receiver<()>,
}

#[derive(Default)]
struct Output {
    bytes: u64,
    stderr_tail: VecDeque<u8>,
}

fn shell(script: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]);
    shell
}

fn start_watchdog(script: &str) -> io::Result<Child> {
    let mut watchdog = shell(script);
    watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    watchdog.process_group(0).spawn()
}

fn bot_shell(command: &str, url: &str) -> Command {
    let mut bot = shell(command);
    bot.env("QUAFF_URL", url).envs(proxy::exemptions(|name| std::env::var_os(name)));
    // A pause of this process, as by Ctrl-Z, must not make quaff's clients give up.
    bot.env("QUAFF_PATIENCE", "inf").env_remove(BREAK_AT);
    bot
}

/// Whether Ctrl-C ended a shell, or the command that it ran.
pub(super) fn is_interruption(status: ExitStatus) -> bool {
    let interrupt = Signal::INT.as_raw();
    status.signal() == Some(interrupt) || status.code() == Some(128 + interrupt)
}

impl Process {
    /// With `echo`, all that it prints goes on to standard error.
    pub(crate) fn start(command: &str, url: &str, echo: bool) -> io::Result<Self> {
        let mut watchdog = start_watchdog(WATCHDOG)?;
        let mut bot = bot_shell(command, url)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(watchdog.id() as i32)
            .spawn()
            .inspect_err(|_| _ = watchdog.wait())?;
        let (stdout, stderr) = (bot.stdout.take(), bot.stderr.take());
        let (reading, drained) = mpsc::channel();
        let (watchdog, output) = (Some(watchdog), Arc::default());
        let process = Self { bot, watchdog, has_terminal: false, output, drained };
        if let Some((stdout, stderr)) = stdout.zip(stderr) {
            process.drain(stdout, 0, echo, reading.clone())?;
            process.drain(stderr, TAIL_BYTES, echo, reading)?;
        }
        Ok(process)
    }

    /// It gets this process's own input and output.
    pub(super) fn start_on_terminal(
        command: &str,
        url: &str,
        debugging: &Debugging,
    ) -> io::Result<Self> {
        let mut bot = bot_shell(&format!("{OUTLAST_CTRL_C}{command}"), url);
        bot.envs(debugging.break_at.map(|step| (BREAK_AT, step.to_string())));
        if debugging.spares_stdout {
            bot.stdout(io::stderr());
        }
        let mut watchdog = start_watchdog(TREE_WATCHDOG)?;
        tty::lend();
        let bot = bot.spawn().inspect_err(|_| _ = watchdog.wait())?;
        debugging.shell.store(bot.id(), Ordering::SeqCst);
        let told = watchdog.stdin.as_mut().map_or(Ok(()), |input| writeln!(input, "{}", bot.id()));
        let (watchdog, output, drained) = (Some(watchdog), Arc::default(), mpsc::channel().1);
        let process = Self { bot, watchdog, has_terminal: true, output, drained };
        told.map(|()| process)
    }

    fn drain(
        &self,
        mut pipe: impl Read + Send + 'static,
        kept: usize,
        echo: bool,
        reading: Sender<()>,
    ) -> io::Result<()> {
        let output = Arc::clone(&self.output);
        let drain = move || {
            let _reading = reading;
            let (mut buffer, mut terminal) = (vec![0; 64 << 10], EscapeControls::new(io::stderr()));
            loop {
                let bytes = match pipe.read(&mut buffer) {
                    Ok(length @ 1..) => &buffer[..length],
                    Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                    _ => return,
                };
                if echo {
                    let _ = terminal.write_all(bytes);
                }
                let mut output = lock(&output);
                output.bytes += bytes.len() as u64;
                output.stderr_tail.extend(&bytes[bytes.len().saturating_sub(kept)..]);
                let excess = output.stderr_tail.len().saturating_sub(TAIL_BYTES);
                output.stderr_tail.drain(..excess);
            }
        };
        std::thread::Builder::new().name("quaff-bot-output".into()).spawn(drain).map(drop)
    }

    pub(crate) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.bot.try_wait().ok().flatten()
    }

    /// How many bytes it has printed, on both streams.
    pub(crate) fn printed(&self) -> u64 {
        lock(&self.output).bytes
    }

    /// The last lines of its standard error.
    pub(crate) fn stderr(&self) -> String {
        let tail = Vec::from(lock(&self.output).stderr_tail.clone());
        let text = String::from_utf8_lossy(&tail);
        let lines: Vec<_> = text.trim_end().lines().collect();
        lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")
    }

    /// Kills the whole group, and waits for what it had still to say.
    pub(crate) fn kill(&mut self) {
        let Some(mut watchdog) = self.watchdog.take() else { return };
        if self.has_terminal {
            // The id of a process that has been waited for may be another's by now.
            if self.exit_status().is_some() {
                let _ = watchdog.kill();
            }
            // Waiting closes the watchdog's input.
            let _ = (watchdog.wait(), self.bot.kill(), self.bot.wait());
            return tty::restore();
        }
        let group = Pid::from_child(&watchdog);
        let _ = kill_process_group(group, Signal::KILL);
        // It may have moved to another group.
        let _ = self.bot.kill();
        let _ = (self.bot.wait(), watchdog.wait());
        // The orphans that a `ProcessReaper` has adopted.
        while waitpgid(group, WaitOptions::empty()).is_ok() {}
        let _ = self.drained.recv_timeout(DRAIN_TIME);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
