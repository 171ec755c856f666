//! Matches messages against patterns.
//!
//! In a pattern, `@` stands for someone's name, `%` for an item's name, and `*` for any text.
//! `{a|b}` is either of the two. A message's closing marks are left off before it is matched.

const HOLES: [char; 3] = ['@', '%', '*'];

/// The patterns without braces that this one stands for.
pub(super) fn spelled_out(pattern: &str) -> Vec<String> {
    let Some((head, rest)) = pattern.split_once('{') else { return vec![pattern.to_owned()] };
    let (choices, tail) = rest.split_once('}').unwrap_or((rest, ""));
    choices.split('|').flat_map(|choice| spelled_out(&format!("{head}{choice}{tail}"))).collect()
}

pub(super) fn without_marks(message: &str) -> &str {
    message.trim_start_matches('"').trim_end_matches(['.', '!', '?', '"', ' '])
}

/// The names that a message has in a pattern's holes.
#[derive(Default)]
pub(super) struct Names<'a> {
    pub(super) actors: Vec<&'a str>,
    pub(super) item: Option<&'a str>,
}

/// A pattern without braces.
pub(super) struct Pattern {
    start: String,
    /// Each hole, with the text after it.
    rest: Vec<(char, String)>,
}

impl Pattern {
    pub(super) fn new(pattern: &str) -> Self {
        let mut texts = pattern.split(HOLES).map(str::to_owned);
        let start = texts.next().unwrap_or_default();
        Self { start, rest: pattern.chars().filter(|it| HOLES.contains(it)).zip(texts).collect() }
    }

    pub(super) fn find<'a>(
        &self,
        message: &'a str,
        is_actor: &impl Fn(&str) -> bool,
    ) -> Option<Names<'a>> {
        let text = message.strip_prefix(&self.start)?;
        self.rest.last().is_none_or(|(_, end)| text.ends_with(end)).then_some(())?;
        fill(&self.rest, text, is_actor)
    }
}

fn fill<'a>(
    holes: &[(char, String)],
    text: &'a str,
    is_actor: &impl Fn(&str) -> bool,
) -> Option<Names<'a>> {
    let Some(((hole, after), holes)) = holes.split_first() else {
        return text.is_empty().then(Names::default);
    };
    let take = |name: &'a str, rest: &'a str| {
        let mut names = fill(holes, rest, is_actor)?;
        match hole {
            '@' if !is_actor(name) => return None,
            '@' => names.actors.insert(0, name),
            '%' => names.item = Some(name),
            _ => {}
        }
        Some(names)
    };
    if holes.is_empty() {
        return take(text.strip_suffix(after)?, "");
    }
    text.match_indices(after).find_map(|(at, _)| take(&text[..at], &text[at + after.len()..]))
}
