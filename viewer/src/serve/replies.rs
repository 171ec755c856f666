//! The replies that every served page needs, whatever games it shows.

use std::borrow::Cow;
use std::sync::OnceLock;

use quaff_protocol::Scenario;
use quaff_server::{Page, Pages};
use serde::Serialize;

use crate::document::{self, Mode, Opening};
use crate::kinds::Kinds;
use crate::scenarios;

/// The message is for the user.
pub(super) type Answer = Result<Page, String>;

/// `home` is the page itself. `answer` is given the path and the query of each other request.
pub(super) fn pages(
    home: impl Fn() -> Page + Send + Sync + 'static,
    answer: impl Fn(&str, &str) -> Option<Answer> + Send + Sync + 'static,
) -> Pages {
    let token_form = OnceLock::new();
    Pages::default()
        .token_form(move || {
            token_form.get_or_init(|| page(Mode::Locked, &[], &Opening::default())).clone()
        })
        .dynamic(move |path, query| {
            Some(deliver(match path {
                "/" => return Some(home()),
                // The page asks for this to learn whether its access token is still good.
                "/viewer/ping" => json(&()),
                "/viewer/scenario" => scenario(query),
                _ => answer(path, query)?,
            }))
        })
        .upload("/viewer/scenario", Scenario::LARGEST_FILE, |file| {
            deliver(scenarios::read(file).and_then(|scenario| json(&scenario)))
        })
}

fn deliver(answer: Answer) -> Page {
    let page = answer.unwrap_or_else(|message| text(message.into()).header("quaff-error", "1"));
    page.header("content-security-policy", "default-src 'none'; sandbox")
}

pub(super) fn page(mode: Mode, shown: &[&str], opening: &Opening) -> Page {
    // Only a header can forbid framing.
    let policy = document::policy(mode) + "; frame-ancestors 'none'";
    let kinds = if mode == Mode::Locked { Kinds::Small } else { Kinds::All };
    let html = document::html(mode, kinds, shown, opening, &[]);
    Page::new("text/html; charset=utf-8", html.into_bytes())
        .header("content-security-policy", policy)
}

pub(super) fn text(body: Vec<u8>) -> Page {
    Page::new("text/plain; charset=utf-8", body)
}

pub(super) fn json(value: &impl Serialize) -> Answer {
    let body = serde_json::to_vec(value).map_err(|error| error.to_string())?;
    Ok(Page::new("application/json", body))
}

pub(super) fn parameter<'a>(query: &'a str, name: &str) -> Cow<'a, str> {
    let mut pairs = form_urlencoded::parse(query.as_bytes());
    pairs.find(|(key, _)| key == name).map(|(_, value)| value).unwrap_or_default()
}

fn scenario(query: &str) -> Answer {
    json(&Scenario::from_toml(&parameter(query, "toml")).map_err(|mistake| mistake.to_string())?)
}
