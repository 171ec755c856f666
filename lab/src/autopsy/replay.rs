//! The viewer's page of a game, which opens at its autopsy.

use quaff_viewer::{Opening, Recording};

use super::finding::Finding;
use crate::error::Error;

impl Finding {
    /// One self-contained HTML page that replays the game, and opens at this finding.
    pub fn page(&self, title: &str, recording: &[u8]) -> Result<String, Error> {
        replay_page(title, recording, serde_json::json!(self).to_string().as_bytes())
    }
}

/// `finding` is JSON.
pub(super) fn replay_page(title: &str, recording: &[u8], finding: &[u8]) -> Result<String, Error> {
    let game = Recording::read(title, recording).map_err(Error::input)?;
    let mut opening = Opening::default();
    opening.autopsy = Some(quaff_viewer::Autopsy::read(finding, &game).map_err(Error::input)?);
    Ok(quaff_viewer::export_games(&game, None, &opening))
}
