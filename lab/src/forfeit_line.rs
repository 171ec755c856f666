//! Tells in a recording's end line why its bot did not finish the game.

use std::io;

use quaff_protocol::recording::Line;
use serde::Serialize;

use crate::game::Forfeit;

impl Forfeit {
    /// Adds this to the end line of a whole, plain recording, as its field `forfeit`.
    #[doc(hidden)]
    pub fn add_to_recording(&self, recording: &mut Vec<u8>) -> io::Result<()> {
        #[derive(Serialize)]
        struct End<'a> {
            #[serde(flatten)]
            line: Line<'a>,
            forfeit: &'a Forfeit,
        }
        let last_break = recording.trim_ascii_end().iter().rposition(|&byte| byte == b'\n');
        let start = last_break.map_or(0, |at| at + 1);
        let line @ Line::End { .. } = serde_json::from_slice(&recording[start..])? else {
            return Err(io::Error::other("the recording has no end line"));
        };
        recording.truncate(start);
        serde_json::to_writer(&mut *recording, &End { line, forfeit: self })?;
        recording.push(b'\n');
        Ok(())
    }
}
