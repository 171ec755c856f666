//! Tells which of a bot's notes come from the same rule.

use std::collections::HashSet;
use std::str::FromStr;
use std::sync::LazyLock;

use quaff_catalog::{MonsterKind, Named};
use serde::Serialize;

/// Only so much of a note is looked at, and shown in a group's name.
const LONGEST_NOTE: usize = 200;
/// The most words in the name of a monster.
const LONGEST_NAME: usize = 4;
/// Stands for what differs between the notes of a group.
const BLANK: &str = "*";
const DIRECTIONS: [&str; 16] = [
    "n",
    "ne",
    "e",
    "se",
    "s",
    "sw",
    "w",
    "nw",
    "north",
    "northeast",
    "east",
    "southeast",
    "south",
    "southwest",
    "west",
    "northwest",
];
/// A number after one of these names a rule.
const NUMBERED: [&str; 7] = ["rule", "strategy", "case", "branch", "phase", "state", "fault"];

static MONSTERS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let names = MonsterKind::IN_ANY_GAME.iter().flat_map(|kind| [kind.id(), kind.name]);
    names.map(str::to_lowercase).collect()
});

/// Which notes count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoteGrouping {
    /// Those that differ only in numbers, monsters and directions.
    #[default]
    Similar,
    /// Those that are the same up to their first colon.
    Prefix,
    /// Those that are the same throughout.
    Exact,
}

impl FromStr for NoteGrouping {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "similar" => Ok(Self::Similar),
            "prefix" => Ok(Self::Prefix),
            "exact" => Ok(Self::Exact),
            _ => Err("choose from similar, prefix, exact"),
        }
    }
}

impl NoteGrouping {
    pub(super) fn shape(self, note: &str) -> Shape {
        let note = shortened(note);
        let fixed = |text: &str| Shape(vec![Piece::Fixed(text.to_owned())]);
        match self {
            Self::Similar => Shape(pieces(note)),
            Self::Prefix => fixed(note.split(':').next().unwrap_or(note).trim()),
            Self::Exact => fixed(note),
        }
    }
}

pub(super) fn shortened(note: &str) -> &str {
    &note[..note.char_indices().nth(LONGEST_NOTE).map_or(note.len(), |(end, _)| end)]
}

/// A note, cut into what names its rule and what may vary.
#[derive(Clone, Debug)]
pub(super) struct Shape(Vec<Piece>);

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Fixed(String),
    Detail(String),
}

impl Shape {
    /// The same for all the notes of a group.
    pub(super) fn key(&self) -> String {
        let texts = self.0.iter().map(|piece| match piece {
            Piece::Fixed(text) => text.replace('\0', "\0 "),
            Piece::Detail(_) => "\0*".into(),
        });
        texts.collect()
    }

    /// Blanks out the details in which another note of the group differs.
    pub(super) fn widen(&mut self, other: &Self) {
        for (own, _) in self.0.iter_mut().zip(&other.0).filter(|(own, other)| **own != **other) {
            *own = Piece::Detail(BLANK.into());
        }
    }

    pub(super) fn text(&self) -> String {
        self.0.iter().map(|(Piece::Fixed(text) | Piece::Detail(text))| text.as_str()).collect()
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '\'')
}

fn pieces(note: &str) -> Vec<Piece> {
    let (mut pieces, mut at) = (Vec::new(), 0);
    while let Some(first) = note[at..].chars().next() {
        let (before, rest) = note.split_at(at);
        let detail = number(before, rest).or_else(|| name(before, rest));
        let word = rest.find(|it| !is_in_word(it)).unwrap_or(rest.len()).max(first.len_utf8());
        let text = rest[..detail.unwrap_or(word)].to_owned();
        at += text.len();
        pieces.push(if detail.is_some() { Piece::Detail(text) } else { Piece::Fixed(text) });
    }
    pieces
}

/// The length of the number that `rest` begins with, unless it is part of a rule's name, as in
/// `flee-2`, `rule 7` and `3: eat`.
fn number(before: &str, rest: &str) -> Option<usize> {
    let sign = usize::from(rest.starts_with('-') && !before.ends_with(is_in_word));
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = sign + Some(digits(&rest[sign..])).filter(|&count| count > 0)?;
    let decimals = rest[whole..].strip_prefix('.').map_or(0, digits);
    let length = whole + decimals + usize::from(decimals > 0);
    let lead = before.trim_end_matches([' ', '#']).to_lowercase();
    let is_name = before.strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphabetic))
        || NUMBERED.contains(&lead.rsplit(|it| !is_in_word(it)).next().unwrap_or_default())
        || lead.is_empty() && (rest.len() == length || rest[length..].starts_with([':', '.', ')']));
    (!is_name).then_some(length)
}

/// The same for a monster or a direction. A note's first word is taken for its rule.
fn name(before: &str, rest: &str) -> Option<usize> {
    if !before.contains(is_in_word) || before.ends_with('-') || !rest.starts_with(is_in_word) {
        return None;
    }
    let ends = rest.match_indices(|it| !is_in_word(it)).map(|(end, _)| end).chain([rest.len()]);
    let is_name = |&end: &usize| {
        let words = rest[..end].to_lowercase();
        MONSTERS.contains(&words) || DIRECTIONS.contains(&words.as_str())
    };
    ends.take(LONGEST_NAME).filter(is_name).last()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The name of the group, if the notes are of one.
    fn group(grouping: NoteGrouping, one: &str, other: &str) -> Option<String> {
        let [mut one, other] = [one, other].map(|note| grouping.shape(note));
        (one.key() == other.key()).then(|| {
            one.widen(&other);
            one.text()
        })
    }

    #[test]
    fn notes_that_differ_in_details_are_of_one_rule() {
        for (one, other, name) in [
            ("fight: jackal at 3,4", "fight: soldier ant at 12,4", "fight: * at *,4"),
            ("hit floating_eye (ne)", "hit floating_eye (w)", "hit floating_eye (*)"),
            ("5 HP left, score=-0.25", "31 HP left, score=7", "* HP left, score=*"),
            ("flee north, 8hp", "flee south, 12hp", "flee *, *hp"),
            ("für 1 → é", "für 2 → é", "für * → é"),
            ("letting the nurse work", "letting the nurse work", "letting the nurse work"),
        ] {
            assert_eq!(group(NoteGrouping::Similar, one, other).as_deref(), Some(name));
            assert_eq!(group(NoteGrouping::Exact, one, other).is_some(), one == other);
        }
    }

    #[test]
    fn the_names_of_rules_are_kept_apart() {
        for (one, other) in [
            ("rule1", "rule2"),
            ("flee-1", "flee-2"),
            ("Rule #3: go", "Rule #4: go"),
            ("3: go", "4: go"),
            ("3", "4"),
            ("nurse", "guard"),
            ("melee-jackal", "melee-newt"),
            ("fight: melee", "fight: throw"),
            ("hit *", "hit 3"),
        ] {
            assert_eq!(group(NoteGrouping::Similar, one, other), None, "{one}");
        }
        let by_prefix = group(NoteGrouping::Prefix, "fight: melee", "fight: throw");
        assert_eq!(by_prefix.as_deref(), Some("fight"));
    }
}
