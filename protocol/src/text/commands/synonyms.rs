//! The other words that players use for a command.

use crate::text::grammar::{COMPASS, verbs};
use crate::{Aim, Dir};

/// The commands that are no action.
const OWN: [&str; 7] = ["explore", "run", "rest", "undress", "look", "help", "go"];

/// A verb, and what else stands for it.
const SYNONYMS: [(&str, &[&str]); 27] = [
    ("go", &["walk", "step", "head"]),
    ("travel", &["goto", "go to", "walk to", "move to", "run to", "head to", "approach"]),
    ("run", &["follow", "dash"]),
    ("explore", &["autoexplore", "auto explore", "auto-explore", "wander"]),
    ("rest", &["sleep", "recover"]),
    ("wait", &[".", "pass", "stay", "skip"]),
    ("undress", &["strip", "disrobe"]),
    ("look", &["l", "i", ":", "inventory", "inv", "status", "stats", "map", "examine", "observe"]),
    ("help", &["?", "commands"]),
    ("descend", &[">", "down", "downstairs", "climb down"]),
    ("ascend", &["<", "up", "upstairs", "climb up"]),
    ("stairs", &["climb", "take stairs", "use stairs", "take the stairs", "use the stairs"]),
    ("attack", &["fight", "hit", "kill", "strike", "melee"]),
    ("pick_up", &[",", "pick up", "pickup", "pick", "get", "take", "grab"]),
    ("quaff", &["drink"]),
    ("wear", &["put on", "put_on", "puton", "don"]),
    ("take_off", &["take off", "takeoff", "remove", "doff", "unequip"]),
    ("unwield", &["sheathe", "disarm"]),
    ("equip", &["ready"]),
    ("use", &["activate"]),
    ("throw", &["toss", "hurl"]),
    ("fire", &["shoot"]),
    ("engrave", &["write", "inscribe"]),
    ("elbereth", &[]),
    ("chat", &["talk", "speak"]),
    ("offer", &["sacrifice"]),
    ("ride", &["mount", "dismount"]),
];

/// The verb that a command begins with, and the words after it.
pub(super) fn split_verb<'a>(words: &'a [&'a str]) -> Option<(&'static str, &'a [&'a str])> {
    [3, 2, 1].into_iter().find_map(|length| {
        let (first, rest) = words.split_at_checked(length)?;
        let first = first.join(" ").to_lowercase();
        let mut table = SYNONYMS.iter();
        let meant = table.find(|(verb, others)| *verb == first || others.contains(&first.as_str()));
        let verb =
            meant.map(|(verb, _)| *verb).or_else(|| verbs().chain(OWN).find(|it| *it == first));
        Some((verb?, rest))
    })
}

/// The verb that a word is a slip of the pen for, if any.
pub(super) fn misspelled(word: &str) -> Option<&'static str> {
    let (word, slips) = (word.to_lowercase(), if word.len() > 5 { 2 } else { 1 });
    let known = verbs().chain(OWN).chain(COMPASS.map(|(long, _)| long));
    let distances = known.map(|verb| (strsim::damerau_levenshtein(&word, verb), verb));
    distances
        .min()
        .filter(|&(distance, _)| distance <= slips && word.len() > 2)
        .map(|(_, verb)| verb)
}

/// Such as "ne", "north east" and "left".
pub(super) fn direction(words: &[&str]) -> Option<Dir> {
    let word = words.concat().to_lowercase().replace('-', "");
    let word = word.strip_suffix("wards").or(word.strip_suffix("ward")).unwrap_or(&word);
    let sides = [("left", "w"), ("right", "e")];
    let point = COMPASS
        .iter()
        .chain(&sides)
        .find(|&&(long, short)| word == long || (word == short && words.len() == 1));
    point?.1.parse().ok()
}

/// A direction, or one of up, down and self.
pub(super) fn aim(words: &[&str]) -> Option<Aim> {
    direction(words).map(Aim::from).or_else(|| match words.join(" ").to_lowercase().as_str() {
        "self" | "myself" | "me" | "yourself" => Some(Aim::Oneself),
        "up" => Some(Aim::Up),
        "down" => Some(Aim::Down),
        _ => None,
    })
}

/// The words that are none of these.
pub(super) fn without<'a>(words: &[&'a str], fillers: &[&str]) -> Vec<&'a str> {
    let is_filler = |word: &str| fillers.iter().any(|filler| word.eq_ignore_ascii_case(filler));
    words.iter().copied().filter(|word| !is_filler(word)).collect()
}
