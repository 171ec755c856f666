//! The part of a recording that other revisions played. It cannot be made again, so it is kept.

use std::sync::Arc;

use quaff_protocol::{Action, Delta};
use serde::Deserialize;

/// The lines before a session's beginning, in pieces that forks of one game share.
pub struct EarlierRecording {
    pieces: Vec<Arc<EarlierLines>>,
}

/// Whole lines of a recording, without an end line.
pub struct EarlierLines {
    text: String,
    /// The number of each step, and where its line begins.
    steps: Vec<(u32, usize)>,
    last_step: Option<(Action, Delta<'static>)>,
}

impl EarlierLines {
    /// Finds the steps in the text.
    pub fn new(text: String) -> Self {
        #[derive(Deserialize)]
        struct Numbered {
            r#type: String,
            step: u32,
        }
        #[derive(Deserialize)]
        struct Played {
            action: Action,
            delta: Delta<'static>,
        }

        let (mut steps, mut offset, mut last) = (Vec::new(), 0, "");
        for line in text.split_inclusive('\n') {
            if let Ok(Numbered { r#type, step }) = serde_json::from_str(line)
                && r#type == "step"
            {
                steps.push((step, offset));
                last = line;
            }
            offset += line.len();
        }
        let last = serde_json::from_str(last).ok();
        Self { text, steps, last_step: last.map(|Played { action, delta }| (action, delta)) }
    }

    /// The lines.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl EarlierRecording {
    /// The oldest piece comes first.
    pub fn new(pieces: Vec<Arc<EarlierLines>>) -> Self {
        Self { pieces }
    }

    /// The oldest piece comes first.
    pub fn pieces(&self) -> &[Arc<EarlierLines>] {
        &self.pieces
    }

    /// The last action and its delta, for a client that sends that action again.
    pub(crate) fn last_step(&self) -> Option<&(Action, Delta<'static>)> {
        self.pieces.iter().rev().find_map(|piece| piece.last_step.as_ref())
    }

    /// The lines from step `from` on, up to the first step that begins beyond `bytes`, and the
    /// number of that step.
    pub(crate) fn page(&self, from: u32, bytes: usize) -> (String, Option<u32>) {
        let has_line_of_from =
            |piece: &Arc<EarlierLines>| piece.steps.last().is_some_and(|&(last, _)| last >= from);
        let first = self.pieces.iter().position(has_line_of_from).filter(|_| from > 0);
        let mut page = String::new();
        for (index, piece) in self.pieces.iter().enumerate().skip(first.unwrap_or(0)) {
            let later = &piece.steps[piece.steps.partition_point(|&(step, _)| step < from)..];
            let start = later.first().filter(|_| first == Some(index)).map_or(0, |&(_, at)| at);
            if let Some(&(next, end)) =
                later.iter().find(|(_, at)| page.len() + at - start >= bytes)
            {
                return (page + &piece.text[start..end], Some(next));
            }
            page += &piece.text[start..];
        }
        (page, None)
    }
}
