//! Shares out the files that the process may have open, so that sockets cannot take those that
//! journals and recordings need.

use crate::Config;

/// Kept for brief needs: expiring a session, serving a page, reading the journal that is being
/// forked, and accepting a socket before another is dropped for it.
const SPARE: usize = 4;
/// However many connections there are, no more files than this are kept for their writing.
const MOST_FILES_BEING_WRITTEN: usize = 256;
/// The most connections that may be waiting to become WebSockets.
const MOST_HANDSHAKES: usize = 8192;

pub(super) struct Descriptors {
    /// Those that the process had open when the server started.
    already_open: usize,
    /// How many files one request may be writing at a time.
    files_per_request: usize,
}

/// How many sockets there is room for.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct SocketRoom {
    pub(super) websockets: usize,
    /// Kept apart from the WebSockets, so that a full server can still tell a client so.
    pub(super) handshakes: usize,
}

impl Descriptors {
    pub(super) fn count(config: &Config) -> Self {
        Self {
            already_open: std::fs::read_dir("/dev/fd").map_or(0, Iterator::count),
            // With `sync`, the folder is opened beside the file.
            files_per_request: config.data.as_ref().map_or(0, |_| 1 + usize::from(config.sync)),
        }
    }

    /// The limit is read each time, as it can be changed while the server runs.
    pub(super) fn room(&self) -> SocketRoom {
        self.room_under(open_file_limit())
    }

    fn room_under(&self, limit: usize) -> SocketRoom {
        // The store keeps journals open between steps, up to an eighth of the limit.
        let journals = if self.files_per_request > 0 { limit / 8 } else { 0 };
        let free = limit.saturating_sub(self.already_open + journals + SPARE);
        let handshakes = (free / 8).clamp(2, MOST_HANDSHAKES);
        let rest = free.saturating_sub(handshakes);
        let if_all_write = rest / (1 + self.files_per_request);
        let websockets = if_all_write.max(rest.saturating_sub(MOST_FILES_BEING_WRITTEN)).max(2);
        SocketRoom { websockets, handshakes }
    }
}

#[cfg(unix)]
fn open_file_limit() -> usize {
    let limit = rlimit::Resource::NOFILE.get_soft().ok();
    limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX)
}

/// Sockets count toward no such limit here.
#[cfg(not(unix))]
fn open_file_limit() -> usize {
    usize::MAX
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sockets_leave_room_for_the_journals_and_for_each_connections_files() {
        for files_per_request in [1, 2] {
            let descriptors = Descriptors { already_open: 12, files_per_request };
            for limit in [40, 64, 256, 1024, 1 << 20] {
                let SocketRoom { websockets, handshakes } = descriptors.room_under(limit);
                let files = (websockets * files_per_request).min(MOST_FILES_BEING_WRITTEN);
                assert!(12 + limit / 8 + websockets + handshakes + files < limit, "{limit}");
                assert!(websockets >= limit / 8, "{limit}");
            }
        }
    }
}
