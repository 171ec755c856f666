//! What the hero perceives happening.

use std::borrow::Cow;
use std::fmt;

use quaff_catalog::{
    Appearance, AttackMethod, Attribute, ItemKind, Magic, MonsterKind, Set, Spell, Trait, TrapKind,
    named,
};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::{
    Ceiling, Condition, Deed, Encumbrance, Failure, Footing, Harm, Hunger, Inscription, Item,
    MonsterCondition, Notice, Speech,
};

/// Something that the hero perceived. Its `Display` is its text, worded only on demand.
#[derive(Clone, Debug)]
pub struct Event {
    pub turn: u32,
    pub kind: EventKind,
    /// The sender's wording, if this event came over the wire.
    received_text: Option<Box<str>>,
}

impl Event {
    #[inline]
    pub fn new(turn: u32, kind: EventKind) -> Self {
        Self { turn, kind, received_text: None }
    }
}

/// Who did or suffered something, as far as the hero can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Actor {
    Hero,
    Monster { id: u32, kind: MonsterKind },
    Unseen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// One blow or missile, hit or miss. `damage` is known only for hits on the hero.
    Attack {
        attacker: Actor,
        target: Actor,
        method: AttackMethod,
        missile: Option<Item>,
        hit: bool,
        intent: Intent,
        damage: Option<i32>,
    },
    /// `by` is null if no one did it.
    Killed {
        victim: Actor,
        by: Option<Actor>,
    },
    /// The hero lost HP to something other than a blow.
    Hurt {
        harm: Harm,
        damage: i32,
    },
    /// `form` is what the hero is polymorphed into.
    HitHead {
        ceiling: Ceiling,
        form: Option<MonsterKind>,
        damage: i32,
    },
    Quaffed {
        who: Actor,
        item: Item,
    },
    /// `amount` and `max_hp_gain` are known only for the hero.
    Healed {
        who: Actor,
        remedy: Remedy,
        amount: Option<i32>,
        max_hp_gain: Option<i32>,
    },
    Threw {
        who: Actor,
        item: Item,
    },
    PotionHit {
        target: Actor,
        item: Item,
    },
    PotionBroke {
        item: Item,
        x: i32,
        y: i32,
    },
    /// A potion of paralysis took hold of the hero.
    Frozen {
        footing: Footing,
        form: Option<MonsterKind>,
    },
    ConditionStarted {
        condition: Condition,
    },
    /// One that ends `silently` has no text.
    ConditionEnded {
        condition: Condition,
        silently: bool,
    },
    Identified {
        kind: ItemKind,
        appearance: Appearance,
    },
    /// The attempt was foiled by something that the hero did not know.
    ActionFailed {
        reason: Failure,
    },
    Said {
        who: Actor,
        speech: Speech,
    },
    /// A monster did or underwent something plain to see.
    MonsterDid {
        who: Actor,
        deed: Deed,
    },
    PickedUp {
        item: Item,
    },
    Dropped {
        item: Item,
    },
    /// `item` is null for empty hands.
    Wielded {
        item: Option<Item>,
    },
    Wore {
        item: Item,
    },
    TookOff {
        item: Item,
    },
    Ate {
        item: Item,
        finished: bool,
    },
    Stolen {
        thief: Actor,
        item: Item,
    },
    ItemDestroyed {
        item: Item,
    },
    TrapFound {
        trap: TrapKind,
        x: i32,
        y: i32,
    },
    TrapSprung {
        who: Actor,
        trap: TrapKind,
    },
    DepthChanged {
        depth: u8,
    },
    LevelChanged {
        level: u8,
        gained: bool,
    },
    AttributeChanged {
        attribute: Attribute,
        gained: bool,
    },
    TraitGained {
        #[serde(rename = "trait")]
        gained: Trait,
    },
    HungerChanged {
        hunger: Hunger,
    },
    EncumbranceChanged {
        encumbrance: Encumbrance,
    },
    /// `form` is null on a return to the hero's own body.
    Polymorphed {
        form: Option<MonsterKind>,
    },
    /// `into` is null for water that is not in a bottle.
    Dipped {
        item: Item,
        into: Option<Item>,
    },
    /// A carried item became something else.
    ItemChanged {
        before: Item,
        after: Item,
    },
    /// An altar or a scroll told more of an item.
    ItemRevealed {
        item: Item,
    },
    Read {
        who: Actor,
        item: Item,
    },
    Zapped {
        who: Actor,
        item: Item,
    },
    Applied {
        item: Item,
    },
    Cast {
        spell: Spell,
        success: bool,
    },
    SpellLearned {
        spell: Spell,
    },
    /// A ray or a force bolt reached someone. Damage to the hero follows as `hurt`.
    MagicHit {
        target: Actor,
        magic: Magic,
        resisted: bool,
    },
    /// What a stethoscope tells.
    Examined {
        who: Actor,
        level: u8,
        hp: i32,
        max_hp: i32,
        ac: i32,
        conditions: Set<MonsterCondition>,
    },
    Genocided {
        kind: MonsterKind,
    },
    /// What the hero meant to write. `hero.engraving` has what came of it.
    Engraved {
        inscription: Inscription,
    },
    /// It shows the tin's contents.
    TinOpened {
        item: Item,
    },
    /// `gold` is for all the pieces.
    Bought {
        item: Item,
        gold: u32,
    },
    Sold {
        item: Item,
        gold: u32,
    },
    /// A message that needs no fields.
    Notice {
        notice: Notice,
    },
    /// An event from a later release. Its text is kept.
    #[schemars(skip)]
    Unknown,
}

named! {
    /// What a blow was meant to do. Only a nurse's can be other than `harm`.
    #[non_exhaustive]
    pub enum Intent as "intent" {
        Harm "harm",
        Heal "heal",
        Spare "spare",
    }
}

named! {
    /// What did the healing.
    #[non_exhaustive]
    pub enum Remedy as "remedy" {
        Healing "healing",
        ExtraHealing "extra_healing",
        FullHealing "full_healing",
        /// A potion that broke on a monster.
        Splash "splash",
        Vapors "vapors",
        Nurse "nurse",
        NurseMeat "nurse_meat",
        Drink "drink",
        Spell "spell",
        Prayer "prayer",
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.received_text {
            Some(text) => f.write_str(text),
            None => self.kind.fmt(f),
        }
    }
}

/// Wording is no part of what happened.
impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        (self.turn, &self.kind) == (other.turn, &other.kind)
    }
}

/// Something that the hero perceived. Clients must ignore types that they do not know.
#[derive(Serialize, JsonSchema)]
struct Worded<'a> {
    #[serde(flatten)]
    kind: &'a EventKind,
    turn: u32,
    /// What a player would read. It is empty where the game says nothing.
    #[schemars(with = "String")]
    text: fmt::Arguments<'a>,
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Worded { kind: &self.kind, turn: self.turn, text: format_args!("{self}") }.serialize(out)
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let event = Value::deserialize(input)?;
        Ok(Self {
            turn: u32::deserialize(&event["turn"]).map_err(de::Error::custom)?,
            kind: EventKind::deserialize(&event).unwrap_or(EventKind::Unknown),
            received_text: event["text"].as_str().map(Box::from),
        })
    }
}

impl JsonSchema for Event {
    fn schema_name() -> Cow<'static, str> {
        "Event".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Worded::json_schema(generator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_of_a_later_release_keeps_its_text() {
        let json = r#"{"type":"sang","turn":7,"text":"The nymph sings.","key":"F"}"#;
        let event: Event = serde_json::from_str(json).unwrap();
        assert_eq!((event.turn, event.kind), (7, EventKind::Unknown));
        assert_eq!(event.to_string(), "The nymph sings.");
    }
}
