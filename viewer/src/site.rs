//! The page's HTTP routes.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use quaff_protocol::Scenario;
use quaff_server::{Page, Pages};
use serde::Serialize;

use crate::document::{self, Mode};
use crate::truth::Review;
use crate::{Opening, Shelf};

/// Enough for two games side by side, and the two before them.
const REVIEWS_KEPT: usize = 4;

/// The message is for the user.
type Answer = Result<Page, String>;

/// The page for a server's own games. `on_visit` is called each time that it is asked for.
pub fn live_pages(on_visit: impl Fn() + Send + Sync + 'static) -> Pages {
    // Made on demand, so that a server that no one watches pays nothing for it.
    let home = OnceLock::new();
    scenario_pages().dynamic(move |path, query| match path {
        "/" => {
            on_visit();
            Some(home.get_or_init(|| page(Mode::Server, &[], &Opening::default())).clone())
        }
        "/viewer/scenario" => Some(deliver(scenario(query))),
        _ => None,
    })
}

/// The page for a shelf of recordings.
pub fn shelf_pages(shelf: Shelf, opening: &Opening) -> Pages {
    let home = page(Mode::Files, &shelf.shown(), opening);
    let (listing, library) = (OnceLock::new(), Library { shelf, reviews: Mutex::default() });
    scenario_pages().page("/", home).dynamic(move |path, query| {
        Some(deliver(match path {
            "/viewer/games" => listing.get_or_init(|| json(&library.shelf.listing())).clone(),
            "/viewer/recording" => library.recording(&parameter(query, "game")),
            "/viewer/review" => library.review(&parameter(query, "game")).and_then(|r| json(&*r)),
            "/viewer/truth" => library.truth(&parameter(query, "game"), &parameter(query, "block")),
            "/viewer/scenario" => scenario(query),
            _ => return None,
        }))
    })
}

fn page(mode: Mode, shown: &[&str], opening: &Opening) -> Page {
    // Only a header can forbid framing.
    let policy = document::policy(mode) + "; frame-ancestors 'none'";
    Page::new("text/html; charset=utf-8", document::html(mode, shown, opening, &[]).into_bytes())
        .header("content-security-policy", policy)
}

fn deliver(answer: Answer) -> Page {
    let page = answer.unwrap_or_else(|message| text(message.into()).header("quaff-error", "1"));
    page.header("content-security-policy", "default-src 'none'; sandbox")
}

fn text(body: Vec<u8>) -> Page {
    Page::new("text/plain; charset=utf-8", body)
}

fn json(value: &impl Serialize) -> Answer {
    let body = serde_json::to_vec(value).map_err(|error| error.to_string())?;
    Ok(Page::new("application/json", body))
}

fn parameter<'a>(query: &'a str, name: &str) -> Cow<'a, str> {
    let mut pairs = form_urlencoded::parse(query.as_bytes());
    pairs.find(|(key, _)| key == name).map(|(_, value)| value).unwrap_or_default()
}

/// The routes of the form that starts a game by hand.
fn scenario_pages() -> Pages {
    let read = |file: &[u8]| deliver(crate::scenarios::read(file).and_then(|read| json(&read)));
    Pages::default().upload("/viewer/scenario", Scenario::LARGEST_FILE, read)
}

fn scenario(query: &str) -> Answer {
    json(&Scenario::from_toml(&parameter(query, "toml")).map_err(|mistake| mistake.to_string())?)
}

struct Library {
    shelf: Shelf,
    reviews: Mutex<VecDeque<(String, Arc<Review>)>>,
}

impl Library {
    fn reviews(&self) -> std::sync::MutexGuard<'_, VecDeque<(String, Arc<Review>)>> {
        self.reviews.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recording(&self, name: &str) -> Answer {
        let recording = self.shelf.open(name).map_err(|error| error.to_string())?;
        // The file may have been recorded anew since it was last shown.
        self.reviews().retain(|(reviewed, _)| reviewed != name);
        let page = text(recording.text);
        Ok(match recording.damage {
            Some(damage) => page.header("quaff-damage", damage.escape_default().to_string()),
            None => page,
        })
    }

    fn review(&self, name: &str) -> Result<Arc<Review>, String> {
        if let Some((_, review)) = self.reviews().iter().find(|(reviewed, _)| reviewed == name) {
            return Ok(Arc::clone(review));
        }
        let recording = self.shelf.open(name).map_err(|error| error.to_string())?;
        let review = Arc::new(Review::of(&recording));
        let mut reviews = self.reviews();
        reviews.push_front((name.to_owned(), Arc::clone(&review)));
        reviews.truncate(REVIEWS_KEPT);
        Ok(review)
    }

    fn truth(&self, name: &str, block: &str) -> Answer {
        let review = self.review(name)?;
        let patches = block.parse().ok().and_then(|index| review.block(index));
        Ok(Page::new("application/json", patches.ok_or(format!("{name} has no block {block}"))?))
    }
}
