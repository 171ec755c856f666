//! The routes through which the page lists and replays recordings.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use data_encoding::HEXLOWER;
use quaff_server::{Page, Pages};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::replies::{self, Answer, json, page, parameter, text};
use crate::autopsy::Autopsy;
use crate::document::{Mode, Opening};
use crate::files::RecordingFiles;
use crate::recording::Recording;
use crate::review::Review;

/// Enough for two games side by side, and the two before them.
const REVIEWS_KEPT: usize = 4;

/// The page for some recordings.
pub fn recording_pages(files: RecordingFiles, opening: &Opening) -> Pages {
    let home = page(Mode::Files, &files.shown(), opening);
    let routes = FileRoutes::new(files, opening.autopsy.clone());
    replies::pages(move || home.clone(), move |path, query| routes.answer(path, query))
}

/// The former name of [`recording_pages`].
#[deprecated(note = "use `recording_pages`")]
pub fn shelf_pages(shelf: RecordingFiles, opening: &Opening) -> Pages {
    recording_pages(shelf, opening)
}

pub(super) struct FileRoutes {
    files: RecordingFiles,
    autopsy: Option<Autopsy>,
    /// The latest ones, each with the digest of its recording.
    reviews: Mutex<VecDeque<(String, Arc<Review>)>>,
}

/// The page quotes it in later requests, so that it is never told about a newer file of that name.
fn digest(recording: &Recording) -> String {
    HEXLOWER.encode(&Sha256::digest(&recording.text))
}

impl FileRoutes {
    pub(super) fn new(files: RecordingFiles, autopsy: Option<Autopsy>) -> Self {
        Self { files, autopsy, reviews: Mutex::default() }
    }

    pub(super) fn answer(&self, path: &str, query: &str) -> Option<Answer> {
        let [game, digest] = ["game", "digest"].map(|name| parameter(query, name));
        Some(match path {
            "/viewer/games" => json(&self.files.listing(&parameter(query, "known"))),
            "/viewer/recording" => self.recording(&game),
            "/viewer/review" => self.review(&game, &digest).and_then(|review| json(&*review)),
            "/viewer/truth" => self.truth(&game, &digest, &parameter(query, "block")),
            _ => return None,
        })
    }

    fn recording(&self, name: &str) -> Answer {
        let (recording, forfeit) =
            self.files.open_with_forfeit(name).map_err(|error| error.to_string())?;
        let is_outdated = self.autopsy.as_ref().is_some_and(|own| own.is_outdated_by(&recording));
        let about = json!({
            "digest": digest(&recording), "damage": recording.damage, "forfeit": forfeit,
            "is_autopsy_outdated": is_outdated,
        });
        // A header holds only ASCII.
        let mut header = form_urlencoded::Serializer::new(String::new());
        Ok(text(recording.text)
            .header("quaff-about", header.append_pair("json", &about.to_string()).finish()))
    }

    fn reviews(&self) -> MutexGuard<'_, VecDeque<(String, Arc<Review>)>> {
        self.reviews.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An empty `wanted` takes the file as it now is.
    fn review(&self, name: &str, wanted: &str) -> Result<Arc<Review>, String> {
        if let Some((_, review)) = self.reviews().iter().find(|(digest, _)| digest == wanted) {
            return Ok(Arc::clone(review));
        }
        let recording = self.files.open(name).map_err(|error| error.to_string())?;
        let digest = digest(&recording);
        if !wanted.is_empty() && digest != wanted {
            return Err(
                "the file has been written again since it was opened; reload the page".into()
            );
        }
        let review = Arc::new(Review::of(&recording));
        let mut reviews = self.reviews();
        reviews.push_front((digest, Arc::clone(&review)));
        reviews.truncate(REVIEWS_KEPT);
        Ok(review)
    }

    fn truth(&self, name: &str, digest: &str, block: &str) -> Answer {
        let review = self.review(name, digest)?;
        let patches = block.parse().ok().and_then(|index| review.block(index));
        let patches = patches.ok_or(format!("{name} has no block {block}"))?;
        Ok(Page::new("application/json", patches.map_err(|error| error.message)?))
    }
}
