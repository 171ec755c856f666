//! Keeps the text of bots and users from being taken for anything else.

use std::borrow::Cow;
use std::fmt::Write;

/// Without the control characters that would steer a terminal, break XML, or reverse what follows.
pub fn printable(text: &str) -> String {
    let is_safe = |c: char| {
        matches!(c, '\n' | '\t')
            || !(c.is_control() || sets_direction(c) || ('\u{fffe}'..='\u{ffff}').contains(&c))
    };
    text.chars().map(|c| if is_safe(c) { c } else { char::REPLACEMENT_CHARACTER }).collect()
}

/// Whether it changes the direction in which the text after it is shown.
pub(crate) fn sets_direction(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// For the text and attribute values of HTML and XML.
pub(crate) fn markup(text: &str) -> String {
    printable(text).chars().fold(String::new(), |mut out, c| {
        match c {
            '&' | '<' | '>' | '"' | '\'' => _ = write!(out, "&#{};", u32::from(c)),
            _ => out.push(c),
        }
        out
    })
}

/// For a spreadsheet, which would run a cell that begins like a formula.
pub(crate) fn cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}

/// One word of a shell command.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(&text.replace('\0', "")).map(Cow::into_owned).unwrap_or_default()
}

/// A share as a percentage with one decimal.
pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// A bot's own number with two decimals, or with an exponent if those would not show it well.
pub(crate) fn figure(value: f64) -> String {
    let is_ordinary = value == 0.0 || (0.01..1e12).contains(&value.abs());
    if is_ordinary { format!("{value:.2}") } else { format!("{value:.2e}") }
}

/// Each line behind a margin, as quoted output.
pub(crate) fn quoted(text: &str) -> String {
    printable(text).lines().fold(String::new(), |out, line| out + "      | " + line + "\n")
}

pub(crate) fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
