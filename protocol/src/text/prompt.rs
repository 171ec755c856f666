//! What a language model is told before it plays.

/// A system prompt that teaches a language model the text view, the text commands and the game.
pub const SYSTEM_PROMPT: &str = include_str!("system_prompt.md");

/// The prompt's section on commands.
pub(super) fn help() -> &'static str {
    SYSTEM_PROMPT.split("## ").find(|section| section.starts_with("Commands")).unwrap_or_default()
}
