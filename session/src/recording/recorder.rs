//! Makes a recording by playing a game again.

use std::io::{self, Write};

use quaff_protocol::ErrorReply;

use super::lines::{append_header, append_step};
use crate::engine::any_game::AnyGame;
use crate::timeline::{Timeline, unrepeatable};

/// Pages end at the first line break after this many bytes. Once escaped, a page is still well
/// under the 1 MiB at which common WebSocket clients give up.
const PAGE_BYTES: usize = 256 << 10;

/// Keeps its replay between calls, so a recording that is asked for in order takes linear time.
#[derive(Clone, Default)]
pub struct Recorder {
    replay: Option<AnyGame>,
}

impl Recorder {
    /// One page, from the line of step `from` (0 is the header) up to step `last` at most, and the
    /// step with which the next page begins.
    pub(crate) fn page(
        &mut self,
        timeline: &Timeline,
        from: u32,
        last: u32,
    ) -> Result<(String, Option<u32>), ErrorReply> {
        let after = (from > timeline.log.first()).then(|| from - 1);
        let mut page = String::new();
        if let Some(earlier) = timeline.earlier.as_ref().filter(|_| after.is_none()) {
            match earlier.page(from, PAGE_BYTES) {
                (lines, None) => page = lines,
                full => return Ok(full),
            }
        }
        let mut page = page.into_bytes();
        let reached = self.fill(&mut page, timeline, after, last)?;
        let page = String::from_utf8(page).map_err(unrepeatable)?;
        Ok((page, (reached < last).then(|| reached + 1)))
    }

    /// Writes the lines that follow step `after`, up to step `last`. Without `after` they begin
    /// with this revision's header.
    pub fn write(
        &mut self,
        timeline: &Timeline,
        mut after: Option<u32>,
        last: u32,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut page = Vec::new();
        while after.is_none_or(|after| after < last) {
            page.clear();
            after = Some(self.fill(&mut page, timeline, after, last).map_err(io::Error::other)?);
            out.write_all(&page)?;
        }
        Ok(())
    }

    /// Adds lines until the page is full, and gives the last step that it then holds.
    fn fill(
        &mut self,
        page: &mut Vec<u8>,
        timeline: &Timeline,
        after: Option<u32>,
        last: u32,
    ) -> Result<u32, ErrorReply> {
        let mut replay = match self.replay.take().filter(|replay| Some(replay.steps()) == after) {
            Some(replay) => replay,
            None => timeline.game_at(after.unwrap_or(0))?,
        };
        if after.is_none() {
            append_header(page, &replay, timeline.first_snapshot()?);
        }
        while replay.steps() < last && page.len() < PAGE_BYTES {
            let entry = timeline.advance(&mut replay)?;
            append_step(page, &replay, entry.ok_or_else(|| unrepeatable("a step is missing"))?);
        }
        Ok(self.replay.insert(replay).steps())
    }
}
