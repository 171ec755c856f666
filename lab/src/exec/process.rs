//! A bot's processes, which cannot outlive their owner.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

use super::proxy;
use crate::sync::lock;
use crate::terminal::EscapeControls;

/// Its input closes when this process ends, however that happens. It then kills its group.
const WATCHDOG: &str = "trap '' HUP INT TERM; read -r _; kill -s KILL 0";
const TAIL_BYTES: usize = 2000;
const TAIL_LINES: usize = 12;
/// A process that left the group may hold the pipes open for ever.
const DRAIN_TIME: Duration = Duration::from_millis(500);

/// A shell command, in a process group of its own.
pub(crate) struct Process {
    bot: Child,
    watchdog: Option<Child>,
    output: Arc<Mutex<Output>>,
    /// Disconnects when both pipes have been read to their end.
    drained: Receiver<()>,
}

#[derive(Default)]
struct Output {
    bytes: u64,
    stderr_tail: VecDeque<u8>,
}

impl Process {
    /// With `echo`, all that it prints goes on to standard error.
    pub(crate) fn start(command: &str, url: &str, echo: bool) -> io::Result<Self> {
        let shell = |script: &str| {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", script]).stdin(Stdio::null());
            shell.stdout(Stdio::null()).stderr(Stdio::null());
            shell
        };
        let mut watchdog = shell(WATCHDOG).stdin(Stdio::piped()).process_group(0).spawn()?;
        let mut bot = shell(command)
            .env("QUAFF_URL", url)
            .envs(proxy::exemptions(|name| std::env::var_os(name)))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            // A pause of this process, as by Ctrl-Z, must not make quaff's clients give up.
            .env("QUAFF_PATIENCE", "inf")
            .process_group(watchdog.id() as i32)
            .spawn()
            .inspect_err(|_| _ = watchdog.wait())?;
        let (stdout, stderr) = (bot.stdout.take(), bot.stderr.take());
        let (reading, drained) = mpsc::channel();
        let process = Self { bot, watchdog: Some(watchdog), output: Arc::default(), drained };
        if let Some((stdout, stderr)) = stdout.zip(stderr) {
            process.drain(stdout, 0, echo, reading.clone())?;
            process.drain(stderr, TAIL_BYTES, echo, reading)?;
        }
        Ok(process)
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
