//! The docs and the system prompt, as resources.

use quaff_protocol::SYSTEM_PROMPT;
use rmcp::model::{Resource, ResourceContents};

/// The file name and the text of each page.
const PAGES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/pages.rs"));
const PREFIX: &str = "quaff://docs/";
const MARKDOWN: &str = "text/markdown";

fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    PAGES.iter().copied().chain([("system-prompt.md", SYSTEM_PROMPT)])
}

pub(crate) fn list() -> Vec<Resource> {
    let resource = |(name, text): (&str, &str)| {
        let title = text.strip_prefix("# ").and_then(|text| text.lines().next());
        let opening = text.split("\n\n").find(|part| !part.starts_with('#')).unwrap_or_default();
        let opening = opening.replace('\n', " ");
        Resource::new(format!("{PREFIX}{name}"), name)
            .with_title(title.unwrap_or("The system prompt for playing"))
            .with_description(opening.split_inclusive(". ").next().unwrap_or_default().trim())
            .with_mime_type(MARKDOWN)
            .with_size(text.len() as u64)
    };
    all().map(resource).collect()
}

pub(crate) fn read(uri: &str) -> Option<ResourceContents> {
    let name = uri.strip_prefix(PREFIX)?;
    Some(ResourceContents::text(page(name)?, uri).with_mime_type(MARKDOWN))
}

pub(crate) fn page(name: &str) -> Option<&'static str> {
    all().find(|(known, _)| *known == name).map(|(_, text)| text)
}

/// The text under a heading of any level, up to the next heading.
pub(crate) fn section<'a>(page: &'a str, title: &str) -> Option<&'a str> {
    page.split("\n#").find_map(|part| {
        let (heading, text) = part.split_once('\n')?;
        heading.trim_start_matches(['#', ' ']).eq_ignore_ascii_case(title).then(|| text.trim())
    })
}
