//! Reads a command as players write it: with synonyms, with names for letters, and with filler words.

use quaff_catalog::{ItemClass, Terrain};

use super::advice::no_stairs;
use super::names;
use super::order::{Order, impossible, unreadable};
use super::synonyms::{aim, direction, misspelled, split_verb, without};
use crate::text::grammar::{LONGEST_COMMAND, usage};
use crate::{Action, Dir, ErrorReply, MAX_COUNT, Observation, Reason, WIDTH};

type Read = Result<Order, ErrorReply>;

const COUNT_FILLERS: [&str; 9] =
    ["for", "turn", "turns", "times", "step", "steps", "square", "squares", "by"];
const PREPOSITIONS: [&str; 5] = ["at", "on", "to", "toward", "towards"];

pub(super) fn read(command: &str, view: &Observation) -> Read {
    match Action::from_command(command) {
        Ok(action) => return Ok(Order::Act(action)),
        Err(too_long) if command.len() > LONGEST_COMMAND => return Err(unreadable(too_long)),
        Err(_) => {}
    }
    if command.trim().contains([';', '\n']) {
        return Err(unreadable("send one command at a time"));
    }
    let bare = without_punctuation(command);
    let words = Vec::from_iter(bare.split_whitespace());
    let Some((verb, rest)) = split_verb(&words) else {
        return walk(&words).unwrap_or_else(|| Err(unknown(words.first().unwrap_or(&""))));
    };
    let sentence = Sentence { verb, rest, view };
    sentence.order().unwrap_or_else(|| {
        sentence.as_action(rest).ok_or_else(|| {
            unreadable(format!("cannot read {command:?}; write it as \"{}\"", form(verb)))
        })
    })
}

/// Models put a command in quotes, end it with a full stop, and write a square as "(3, 4)".
fn without_punctuation(command: &str) -> String {
    let command = command.trim().trim_matches(['`', '"', '\'', '*']).trim_start_matches('#');
    if command.len() <= 1 {
        return command.to_owned();
    }
    command.trim_end_matches('.').replace([',', '(', ')'], " ")
}

fn unknown(word: &str) -> ErrorReply {
    let word = String::from_iter(word.chars().take(60));
    unreadable(match misspelled(&word) {
        Some(verb) => format!("unknown command {word:?}; the nearest is {verb:?}"),
        None => format!("unknown command {word:?}"),
    })
}

fn form(verb: &str) -> String {
    match verb {
        "go" | "move" => "move DIR [COUNT]".into(),
        "run" => "run DIR".into(),
        "rest" => "rest [TURNS]".into(),
        _ => usage(verb).unwrap_or_else(|| verb.into()),
    }
}

fn count(word: &str) -> Option<Result<u32, ErrorReply>> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| {
        let count = word.parse().ok().filter(|count| (1..=MAX_COUNT).contains(count));
        count.ok_or_else(|| {
            impossible(Reason::BadCount, format!("a count is from 1 to {MAX_COUNT}"))
        })
    })
}

/// A direction, with or without a count before or after it.
fn walk(words: &[&str]) -> Option<Read> {
    let words = without(&without(words, &COUNT_FILLERS), &["to", "the"]);
    if let Some(dir) = direction(&words) {
        return Some(Ok(Order::Act(Action::Move { dir })));
    }
    let counted = |(number, way): (&&str, &[&str])| direction(way).zip(count(number));
    let (dir, count) =
        words.split_last().and_then(counted).or_else(|| counted(words.split_first()?))?;
    Some(count.map(|count| Order::Run(dir, Some(count))))
}

struct Sentence<'a> {
    verb: &'static str,
    rest: &'a [&'a str],
    view: &'a Observation,
}

impl Sentence<'_> {
    /// `None` if the sentence is in the plain grammar or in none.
    fn order(&self) -> Option<Read> {
        let Self { verb, rest, view } = *self;
        let is_all = rest.len() == 1 && without(rest, &["all", "everything"]).is_empty();
        let only = |fillers: &[&str], order| without(rest, fillers).is_empty().then_some(Ok(order));
        match verb {
            "look" => Some(Ok(Order::Look)),
            "help" => Some(Ok(Order::Help)),
            "explore" => {
                only(&["the", "this", "level", "dungeon", "room", "area", "more"], Order::Explore)
            }
            "undress" => only(&["all", "fully", "naked"], Order::Undress),
            "take_off" if is_all => Some(Ok(Order::Undress)),
            "pick_up" if is_all => Some(Ok(Order::PickUpAll)),
            "elbereth" => only(&[], Order::Act(Action::ELBERETH)),
            "unwield" => Some(Ok(Order::Act(Action::Wield { item: None }))),
            "pray" => only(&["to", "my", "the", "god", "for", "help"], Order::Act(Action::Pray)),
            "rest" | "wait" | "search" => self.stay(),
            "ascend" | "descend" | "stairs" => self.climb(verb, rest),
            "go" | "move" | "run" | "travel" => self.go(),
            "attack" | "chat" | "kick" | "open" | "close" => Some(self.reach_out()),
            "fire" | "cast" | "throw" | "zap" | "apply" | "use" => self.aim_at(),
            "pick_up" | "buy" if self.as_action(rest).is_none() => {
                let object = names::object(rest, view).map(|object| object.id.to_string());
                object.map(|id| self.as_action(&[&id])).transpose()
            }
            "quaff"
                if !rest.is_empty()
                    && without(rest, &["from", "the", "fountain", "sink"]).is_empty() =>
            {
                Some(Ok(Order::Act(Action::Drink)))
            }
            "dip" => self.dip(),
            "quaff" | "eat" | "read" | "wear" | "take_off" | "wield" | "equip" | "drop"
            | "sell" | "quiver" | "offer" | "rub" | "stash" => self.with_item(rest, None),
            _ => None,
        }
    }

    fn as_action(&self, values: &[&str]) -> Option<Order> {
        Action::from_command(&format!("{} {}", self.verb, values.join(" "))).ok().map(Order::Act)
    }

    fn stay(&self) -> Option<Read> {
        let fillers =
            ["until", "healed", "full", "hp", "here", "secret", "hidden", "doors", "door", "traps"];
        let turns = match without(&without(self.rest, &COUNT_FILLERS), &fillers)[..] {
            [] => None,
            [number] => Some(count(number)?),
            _ => return None,
        };
        Some(turns.transpose().map(|count| match self.verb {
            "rest" => Order::Rest(count),
            "wait" => Order::Act(Action::Wait { count }),
            _ => Order::Act(Action::Search { count }),
        }))
    }

    fn climb(&self, verb: &str, rest: &[&str]) -> Option<Read> {
        let view = self.view;
        let rest = without(rest, &["the", "stairs", "staircase"]).join(" ").to_lowercase();
        let goes_up = match (verb, rest.as_str()) {
            ("stairs", "") => view.map.at(view.hero.pos()).leads_up(),
            ("ascend", "") | ("stairs", "up" | "upstairs") => true,
            ("descend", "") | ("stairs", "down" | "downstairs") => false,
            _ => return None,
        };
        Some(match goes_up {
            false => Ok(Order::Act(Action::Descend)),
            true if !view.map.at(view.hero.pos()).leads_up() => {
                Err(no_stairs(Terrain::StairsUp, view))
            }
            // "up" may have meant north, and must not end the game.
            true if view.depth == 1 => Err(unreadable(
                "these stairs leave the dungeon, which ends the game; if you mean that, send ascend",
            )),
            true => Ok(Order::Act(Action::Ascend)),
        })
    }

    fn go(&self) -> Option<Read> {
        let Self { verb, rest, view } = *self;
        let way = without(rest, &["to", "the", "toward", "towards"]);
        if let Some(dir) =
            direction(&without(&way, &["corridor"])).filter(|_| matches!(verb, "run" | "travel"))
        {
            return Some(Ok(Order::Run(dir, None)));
        }
        let is_vertical = way.first().is_some_and(|word| {
            without(&[word], &["up", "down", "upstairs", "downstairs"]).is_empty()
        });
        match verb {
            _ if way.is_empty() => None,
            "go" if is_vertical => self.climb("stairs", &way),
            "move" | "run" if is_vertical => Some(Err(unreadable(
                "write move DIR, as in move n, or take stairs with ascend and descend",
            ))),
            _ => walk(&way).or_else(|| {
                Some(names::destination(&way, view).map(|it| Order::Travel(it.into())))
            }),
        }
    }

    /// A verb for an adjacent square.
    fn reach_out(&self) -> Read {
        let Self { verb, rest, view } = *self;
        let is_about_door =
            without(rest, &["the", "door", "locked", "closed", "open", "down"]).is_empty();
        let dir: Option<Dir> = match verb {
            "open" | "kick" if is_about_door => Some(names::door(Terrain::ClosedDoor, view)?),
            "close" if is_about_door => Some(names::door(Terrain::OpenDoor, view)?),
            "open" | "close" => (0..rest.len()).find_map(|from| direction(&rest[from..])),
            _ => names::target(rest, 1, view)?.dir(),
        };
        let order = dir.and_then(|dir| self.as_action(&[&dir.to_string()]));
        order.ok_or_else(|| unreadable(format!("write it as \"{}\"", form(verb))))
    }

    /// A verb whose last words may be a direction, or "at" and a monster.
    fn aim_at(&self) -> Option<Read> {
        let Self { verb, rest, view } = *self;
        let is_preposition = |word: &&str| without(&[word], &PREPOSITIONS).is_empty();
        let by_preposition =
            rest.iter().position(is_preposition).map(|at| (&rest[..at], &rest[at + 1..]));
        let by_direction =
            || (1..rest.len()).map(|at| rest.split_at(at)).find(|(_, way)| aim(way).is_some());
        let (what, target) = match by_preposition.or_else(by_direction) {
            _ if verb == "fire" && rest.is_empty() => return None,
            None if verb == "fire" => (&[][..], Some(rest)),
            Some((what, target)) => (what, Some(target)),
            None => (rest, None),
        };
        let aim = match target.map(|target| names::target(target, WIDTH, view)).transpose() {
            Ok(aim) => aim.map(|aim| aim.to_string()),
            Err(error) => return Some(Err(error)),
        };
        match verb {
            "fire" if !what.is_empty() => {
                Sentence { verb: "throw", ..*self }.with_item(what, aim.as_deref())
            }
            "fire" | "cast" => self.as_action(&[what, aim.as_deref().as_slice()].concat()).map(Ok),
            _ => self.with_item(what, aim.as_deref()),
        }
    }

    fn dip(&self) -> Option<Read> {
        let at = self.rest.iter().position(|word| without(&[word], &["in", "into"]).is_empty())?;
        let (what, vessel) = (&self.rest[..at], &self.rest[at + 1..]);
        if without(vessel, &["the", "here", "fountain", "sink", "pool"]).is_empty() {
            return self.with_item(what, Some("here"));
        }
        match names::item("quaff", vessel, self.view) {
            Ok(potion) => self.with_item(what, Some(&potion.slot?.to_string())),
            Err(error) => Some(Err(error)),
        }
    }

    /// `what` names an item, and `last` is the value that follows it.
    fn with_item(&self, what: &[&str], last: Option<&str>) -> Option<Read> {
        // "a" before more words is an article. Any other letter is a slot, and the game says if it is empty.
        let is_plain =
            what.first().is_some_and(|word| word.len() == 1 && (*word != "a" || what.len() == 1));
        if let Some(order) = self.as_action(&[what, last.as_slice()].concat()).filter(|_| is_plain)
        {
            return Some(Ok(order));
        }
        let (what, last) = match what {
            [number, name @ ..]
                if matches!(self.verb, "drop" | "sell") && count(number).is_some() =>
            {
                (name, Some(*number))
            }
            _ => (what, last),
        };
        let item = match names::item(self.verb, what, self.view) {
            Ok(item) => item,
            Err(error) => return Some(Err(error)),
        };
        let verb = match (self.verb, item.class) {
            ("use" | "equip", ItemClass::Armor | ItemClass::Ring | ItemClass::Amulet) => "wear",
            ("use", ItemClass::Potion) => "quaff",
            ("use", ItemClass::Scroll | ItemClass::Spellbook) => "read",
            ("use", ItemClass::Wand) => "zap",
            ("use", ItemClass::Food) => "eat",
            ("use", ItemClass::Weapon) | ("equip", _) => "wield",
            ("use", _) => "apply",
            (verb, _) => verb,
        };
        let name = item.slot.map_or_else(|| item.id.to_string(), |slot| slot.to_string());
        Sentence { verb, ..*self }.as_action(&[&[name.as_str()], last.as_slice()].concat()).map(Ok)
    }
}
