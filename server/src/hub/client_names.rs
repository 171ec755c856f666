//! The name under which spectators see a game's client.
//!
//! A name that the client chose is also kept in the data folder, as the file `clients/SESSION`. It
//! is no part of the recording, since equal games have equal recordings.

use std::fs;
use std::path::PathBuf;

use super::Hub;
use crate::setup::runner::Peer;

/// In characters.
const LONGEST_NAME: usize = 80;

impl Hub {
    /// The `bot` in the query of the client's URL, or else the number of its connection.
    pub(crate) fn name_client(&self, session: &str, peer: &Peer) -> String {
        let mut query = form_urlencoded::parse(peer.query.as_bytes());
        let Some((_, given)) = query.find(|(key, value)| key == "bot" && !value.is_empty()) else {
            return format!("connection {}", peer.id);
        };
        let name: String = given.chars().take(LONGEST_NAME).collect();
        if let Some(folder) = self.clients_folder() {
            // The game matters and its label does not, so a failure here must not refuse it.
            let _ =
                fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(session), &name));
        }
        name
    }

    /// The name that the client of a recovered session had given.
    pub(super) fn stored_client(&self, session: &str) -> Option<String> {
        fs::read_to_string(self.clients_folder()?.join(session)).ok()
    }

    fn clients_folder(&self) -> Option<PathBuf> {
        Some(self.config.data.as_ref()?.join("clients"))
    }
}
