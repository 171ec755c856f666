//! What a hero can be told to do.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::scenario::ItemPhrase;
use crate::{Aim, Dir};

/// The most turns that one `wait` or `search` may ask for.
pub const MAX_COUNT: u32 = 1000;

tagged! {
    /// One thing for the hero to do, with all its choices.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Action {
        /// Steps to an adjacent square, attacks a hostile monster there or opens a door there.
        Move { dir: Dir },
        /// Strikes at an adjacent square, whoever is or is not there.
        Attack { dir: Dir },
        /// Rests `count` times (1 to 1000, default 1), or until something happens.
        Wait {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            count: Option<u32>,
        },
        /// Looks for adjacent secrets and traps `count` times (1 to 1000, default 1), or until something happens.
        Search {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            count: Option<u32>,
        },
        /// Walks a shortest known safe path, until there or something happens.
        Travel { x: i32, y: i32 },
        Ascend,
        /// Takes the stairs down or, while levitating, tries to land.
        Descend,
        Open { dir: Dir },
        Close { dir: Dir },
        Kick { dir: Dir },
        /// Picks up the `object` with this id (default: the first one here).
        PickUp {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            object: Option<u32>,
        },
        /// Drops `count` of a stack (default: all of it).
        Drop {
            item: Letter,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            count: Option<u32>,
        },
        /// Drinks a potion.
        Quaff {
            item: Letter,
            /// Whether to let a cursed potion of levitation lift the hero out of the dungeon.
            #[serde(default, skip_serializing_if = "std::ops::Not::not")]
            escape: bool,
            /// For a grateful djinni. Default: 2 blessed potions of full healing.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            wish: Option<ItemPhrase>,
        },
        Throw { item: Letter, dir: Aim },
        /// Takes an item in hand, or with null empties the hands.
        Wield {
            #[serde(with = "LetterOrNull")]
            item: Option<Letter>,
        },
        /// Puts on armor or a ring.
        Wear { item: Letter },
        TakeOff { item: Letter },
        /// Eats either a carried `item` or an `object` that lies here.
        Eat {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            item: Option<Letter>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            object: Option<u32>,
        },
        Chat { dir: Dir },
        Quit,
    }
}

/// The actions that have optional fields, with those at their defaults.
impl Action {
    pub const WAIT: Self = Self::Wait { count: None };
    pub const SEARCH: Self = Self::Search { count: None };

    pub fn quaff(item: Letter) -> Self {
        Self::Quaff { item, escape: false, wish: None }
    }

    pub fn drop(item: Letter) -> Self {
        Self::Drop { item, count: None }
    }

    pub fn pick_up(object: u32) -> Self {
        Self::PickUp { object: Some(object) }
    }

    pub fn eat(item: Letter) -> Self {
        Self::Eat { item: Some(item), object: None }
    }

    pub fn eat_from_floor(object: u32) -> Self {
        Self::Eat { item: None, object: Some(object) }
    }
}

/// An inventory slot: a to z, then A to Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Letter(u8);

impl Letter {
    pub const COUNT: usize = 52;

    /// All slots, in the order in which they are filled.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }
}

impl TryFrom<char> for Letter {
    type Error = String;

    fn try_from(letter: char) -> Result<Self, String> {
        match letter {
            'a'..='z' => Ok(Self(letter as u8 - b'a')),
            'A'..='Z' => Ok(Self(letter as u8 - b'A' + 26)),
            _ => Err(format!("{letter:?} is not an inventory letter (a to z, A to Z)")),
        }
    }
}

impl From<Letter> for char {
    fn from(Letter(index): Letter) -> Self {
        Self::from(if index < 26 { b'a' + index } else { b'A' + index - 26 })
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(*self).fmt(f)
    }
}

impl JsonSchema for Letter {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Letter".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "pattern": "^[a-zA-Z]$" })
    }
}

/// A field that may be null but not absent, so that forgetting it cannot disarm the hero.
struct LetterOrNull;

impl LetterOrNull {
    fn serialize<S: Serializer>(letter: &Option<Letter>, out: S) -> Result<S::Ok, S::Error> {
        letter.serialize(out)
    }

    fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Letter>, D::Error> {
        Option::deserialize(input)
    }
}

impl JsonSchema for LetterOrNull {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "LetterOrNull".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Option::<Letter>::json_schema(generator)
    }
}
