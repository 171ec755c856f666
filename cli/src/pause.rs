//! `quaff play --debug` and `--break-at`: stops a game at a step, until the user goes on.

use std::io::{self, Read, Write};
use std::sync::Arc;

use quaff_lab::Debugging;
use quaff_protocol::Observation;

use crate::moment;
use crate::output::stderr;

#[derive(clap::Args)]
pub(crate) struct DebugFlags {
    /// Give an exec: bot the terminal, so that its debugger works, and no time limits
    #[arg(long)]
    debug: bool,
    /// Stop when the bot is to answer step N: in its debugger if it uses quaff's Python package,
    /// and otherwise until Enter is pressed. Implies --debug
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    break_at: Option<u32>,
}

impl DebugFlags {
    /// With `json`, standard output is kept for the report.
    pub(crate) fn begin(&self, json: bool) -> Option<Arc<Debugging>> {
        let mut debugging = Debugging::default();
        (debugging.break_at, debugging.spares_stdout) = (self.break_at, json);
        (self.debug || self.break_at.is_some()).then(|| Arc::new(debugging))
    }
}

/// Follows a game. The bot gets an observation only when [`Pauses::follow`] has returned.
pub(crate) struct Pauses<'a> {
    debugging: &'a Debugging,
    step: u32,
    /// The step to stop at, until it has come.
    next: Option<u32>,
}

impl<'a> Pauses<'a> {
    pub(crate) fn new(debugging: &'a Debugging) -> Self {
        Self { debugging, step: 0, next: debugging.break_at }
    }

    /// `has_stepped` is false for the first observation.
    pub(crate) fn follow(&mut self, has_stepped: bool, view: &Observation) {
        self.step += u32::from(has_stepped);
        // A game is also shown when its bot has gone without asking for it.
        if self.next == Some(self.step) && view.outcome.is_none() && !self.debugging.has_ended() {
            // If nobody can be told or asked, the game goes on.
            self.next = self.stop(view).unwrap_or_default();
        }
    }

    /// Gives the next step to stop at.
    fn stop(&self, view: &Observation) -> io::Result<Option<u32>> {
        let mut out = stderr();
        moment::tell(self.step, view, &mut out)?;
        if self.debugging.stops_itself() {
            return Ok(None);
        }
        writeln!(out, "\nPaused at step {}. The bot is {}.", self.step, self.processes())?;
        writeln!(out, "Press Enter to go on, or n and Enter to pause at the next step.")?;
        let answer = wait_for_line()?;
        Ok((answer.trim_ascii() == b"n").then_some(self.step + 1))
    }

    fn processes(&self) -> String {
        #[cfg(unix)]
        if let Some(shell) = self.debugging.shell() {
            let processes = quaff_lab::processes_of_shell(shell).into_iter();
            let named = processes.map(|(id, name)| match name {
                Some(name) => format!("process {id} ({name})"),
                None => format!("process {id}"),
            });
            return named.collect::<Vec<_>>().join(", ");
        }
        format!("in quaff itself, process {}", std::process::id())
    }

    /// Call it last. It does not return if Ctrl-C ended the bot.
    pub(crate) fn finish(self, last: &Observation) -> io::Result<()> {
        let step = self.step;
        if let Some(wanted) =
            self.debugging.break_at.filter(|_| self.next == self.debugging.break_at)
        {
            let ended = if last.outcome.is_some() { "game ended" } else { "bot left the game" };
            let why = match step == wanted {
                true => "so the bot never answered that step".to_owned(),
                false => format!("before step {wanted}"),
            };
            writeln!(stderr(), "--break-at {wanted}: the {ended} at step {step}, {why}.")?;
        }
        #[cfg(unix)]
        if self.debugging.was_interrupted() {
            quaff_lab::end_as_interrupted();
        }
        Ok(())
    }
}

/// It reads no further than the line's end, since the rest of the input is the bot's.
#[cfg(unix)]
fn wait_for_line() -> io::Result<Vec<u8>> {
    use std::os::fd::AsFd;

    let unbuffered = std::fs::File::from(io::stdin().as_fd().try_clone_to_owned()?);
    quaff_lab::with_keyboard(|| read_line(unbuffered))
}

#[cfg(not(unix))]
fn wait_for_line() -> io::Result<Vec<u8>> {
    read_line(io::stdin())
}

/// A bot may have set the terminal to send a carriage return for Enter.
#[expect(clippy::unbuffered_bytes, reason = "a buffer would take the bot's input")]
fn read_line(input: impl Read) -> io::Result<Vec<u8>> {
    let is_end = |byte: &u8| *byte == b'\n' || (cfg!(unix) && *byte == b'\r');
    input.take(4096).bytes().take_while(|byte| !byte.as_ref().is_ok_and(is_end)).collect()
}
