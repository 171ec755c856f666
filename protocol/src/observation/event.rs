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

use crate::input::lenient;
use crate::{
    Ceiling, Condition, Deed, Encumbrance, Failure, Footing, Harm, Hunger, Inscription, Item,
    MonsterCondition, Notice, Speech,
};

/// Something that the hero perceived. Its `Display` is its text, worded only on demand.
#[derive(Clone, Debug)]
pub struct Event {
    /// The turn on which it happened.
    pub turn: u32,
    /// What happened.
    pub kind: EventKind,
    /// Its wording, if that comes from the real NetHack or came over the wire.
    received_text: Option<Box<str>>,
}

impl Event {
    /// An event that is worded by this release.
    #[inline]
    pub fn new(turn: u32, kind: EventKind) -> Self {
        Self { turn, kind, received_text: None }
    }

    /// An event that has this text, such as a message of the real NetHack.
    pub fn worded(turn: u32, kind: EventKind, text: impl Into<Box<str>>) -> Self {
        Self { turn, kind, received_text: Some(text.into()) }
    }

    /// The text that it was given or that it arrived with, if any.
    pub fn given_text(&self) -> Option<&str> {
        self.received_text.as_deref()
    }
}

/// Who did or suffered something, as far as the hero can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Actor {
    /// The hero.
    Hero,
    /// A monster that the hero perceives.
    Monster {
        /// Its id in the observation.
        id: u32,
        /// Its species.
        #[serde(deserialize_with = "lenient::read")]
        kind: MonsterKind,
    },
    /// Someone that the hero cannot perceive.
    Unseen,
}

/// What happened in an event: its `type`, with the fields of that type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// Someone struck or shot at someone. There is one event for each blow or missile.
    Attack {
        /// Who attacked.
        attacker: Actor,
        /// Who was attacked.
        target: Actor,
        /// How, such as by a bite.
        method: AttackMethod,
        /// What was thrown or fired, if anything.
        missile: Option<Item>,
        /// Whether it landed.
        hit: bool,
        /// What it was meant to do.
        intent: Intent,
        /// The HP that it cost. This is known only for hits on the hero.
        damage: Option<i32>,
    },
    /// Someone died.
    Killed {
        /// Who died.
        victim: Actor,
        /// Who did it. It is null if no one did.
        by: Option<Actor>,
    },
    /// The hero lost HP to something other than a blow.
    Hurt {
        /// What did it.
        harm: Harm,
        /// The HP that it cost.
        damage: i32,
    },
    /// The hero rose and hit the ceiling.
    HitHead {
        /// What the ceiling is called.
        ceiling: Ceiling,
        /// What the hero is polymorphed into, if anything.
        form: Option<MonsterKind>,
        /// The HP that it cost.
        damage: i32,
    },
    /// Someone drank a potion.
    Quaffed {
        /// Who drank.
        who: Actor,
        /// The potion.
        item: Item,
    },
    /// Someone was healed.
    Healed {
        /// Who was healed.
        who: Actor,
        /// What did the healing.
        remedy: Remedy,
        /// The HP regained. This is known only for the hero.
        amount: Option<i32>,
        /// The rise in maximum HP. This is known only for the hero.
        max_hp_gain: Option<i32>,
    },
    /// Someone threw an item.
    Threw {
        /// Who threw it.
        who: Actor,
        /// What was thrown.
        item: Item,
    },
    /// A thrown potion broke on someone.
    PotionHit {
        /// Who was hit.
        target: Actor,
        /// The potion.
        item: Item,
    },
    /// A potion broke on a square.
    PotionBroke {
        /// The potion.
        item: Item,
        /// The square's column.
        x: i32,
        /// The square's row.
        y: i32,
    },
    /// A potion of paralysis took hold of the hero.
    Frozen {
        /// What the hero is frozen to.
        footing: Footing,
        /// What the hero is polymorphed into, if anything.
        form: Option<MonsterKind>,
    },
    /// The hero came under a condition.
    ConditionStarted {
        /// The new condition.
        condition: Condition,
    },
    /// One of the hero's conditions ended.
    ConditionEnded {
        /// The condition that ended.
        condition: Condition,
        /// Whether the game says nothing of it. The event's text is then empty.
        silently: bool,
    },
    /// The hero learned what all items of one look are.
    Identified {
        /// What they are.
        kind: ItemKind,
        /// What they look like.
        appearance: Appearance,
    },
    /// The attempt was foiled by something that the hero did not know.
    ActionFailed {
        /// What foiled it.
        reason: Failure,
    },
    /// A monster spoke.
    Said {
        /// Who spoke.
        who: Actor,
        /// What was said.
        speech: Speech,
    },
    /// A monster did or underwent something plain to see.
    MonsterDid {
        /// The monster.
        who: Actor,
        /// What it did or underwent.
        deed: Deed,
    },
    /// The hero picked something up.
    PickedUp {
        /// What was picked up.
        item: Item,
    },
    /// The hero dropped something.
    Dropped {
        /// What was dropped.
        item: Item,
    },
    /// The hero changed weapons.
    Wielded {
        /// What the hero now holds. It is null for empty hands.
        item: Option<Item>,
    },
    /// The hero put something on.
    Wore {
        /// What was put on.
        item: Item,
    },
    /// The hero took something off.
    TookOff {
        /// What was taken off.
        item: Item,
    },
    /// The hero ate.
    Ate {
        /// The food.
        item: Item,
        /// Whether it was eaten up. If not, the meal was interrupted.
        finished: bool,
    },
    /// Someone stole from the hero.
    Stolen {
        /// Who stole it.
        thief: Actor,
        /// What was stolen.
        item: Item,
    },
    /// An item was destroyed.
    ItemDestroyed {
        /// The item as it was.
        item: Item,
    },
    /// The hero discovered a trap.
    TrapFound {
        /// What sort of trap it is.
        trap: TrapKind,
        /// Its column.
        x: i32,
        /// Its row.
        y: i32,
    },
    /// Someone set off a trap.
    TrapSprung {
        /// Who set it off.
        who: Actor,
        /// What sort of trap it is.
        trap: TrapKind,
    },
    /// The hero arrived on another level.
    DepthChanged {
        /// The depth of that level.
        depth: u8,
    },
    /// The hero's experience level changed.
    LevelChanged {
        /// The new level.
        level: u8,
        /// Whether it rose.
        gained: bool,
    },
    /// One of the hero's attributes changed.
    AttributeChanged {
        /// The attribute, such as strength.
        attribute: Attribute,
        /// Whether it rose.
        gained: bool,
    },
    /// The hero gained a lasting ability.
    TraitGained {
        /// The new ability.
        #[serde(rename = "trait")]
        gained: Trait,
    },
    /// The hero became more or less hungry.
    HungerChanged {
        /// The new state.
        hunger: Hunger,
    },
    /// The hero's load became more or less of a burden.
    EncumbranceChanged {
        /// The new state.
        encumbrance: Encumbrance,
    },
    /// The hero changed form.
    Polymorphed {
        /// The new form. It is null on a return to the hero's own body.
        form: Option<MonsterKind>,
    },
    /// The hero dipped something.
    Dipped {
        /// What was dipped.
        item: Item,
        /// The potion that it was dipped into. It is null for water that is not in a bottle.
        into: Option<Item>,
    },
    /// A carried item became something else.
    ItemChanged {
        /// The item as it was.
        before: Item,
        /// The item as it is now.
        after: Item,
    },
    /// An altar or a scroll told more of an item.
    ItemRevealed {
        /// The item, with what is now known of it.
        item: Item,
    },
    /// Someone read a scroll or a spellbook.
    Read {
        /// Who read it.
        who: Actor,
        /// What was read.
        item: Item,
    },
    /// Someone used a wand.
    Zapped {
        /// Who used it.
        who: Actor,
        /// The wand.
        item: Item,
    },
    /// The hero used a tool.
    Applied {
        /// The tool.
        item: Item,
    },
    /// The hero tried to cast a spell.
    Cast {
        /// The spell.
        spell: Spell,
        /// Whether the casting worked.
        success: bool,
    },
    /// The hero learned a spell.
    SpellLearned {
        /// The new spell.
        spell: Spell,
    },
    /// A ray or a force bolt reached someone. Damage to the hero follows as `hurt`.
    MagicHit {
        /// Who was reached.
        target: Actor,
        /// What sort of magic it was.
        magic: Magic,
        /// Whether the target shrugged it off.
        resisted: bool,
    },
    /// The hero listened to someone with a stethoscope.
    Examined {
        /// Who was examined.
        who: Actor,
        /// Their experience level.
        level: u8,
        /// Their hit points.
        hp: i32,
        /// Their hit points when fully healed.
        max_hp: i32,
        /// Their armor class.
        ac: i32,
        /// Their conditions, even those that cannot be seen.
        conditions: Set<MonsterCondition>,
    },
    /// A species was wiped out.
    Genocided {
        /// The species.
        kind: MonsterKind,
    },
    /// The hero wrote in the dust.
    Engraved {
        /// What the hero meant to write. `hero.engraving` has what came of it.
        inscription: Inscription,
    },
    /// The hero opened a tin.
    TinOpened {
        /// The tin, with its contents now known.
        item: Item,
    },
    /// The hero bought something.
    Bought {
        /// What was bought.
        item: Item,
        /// The price of all the pieces together.
        gold: u32,
    },
    /// The hero sold something.
    Sold {
        /// What was sold.
        item: Item,
        /// The payment for all the pieces together.
        gold: u32,
    },
    /// A message that needs no fields.
    Notice {
        /// The message's stable name.
        notice: Notice,
    },
    /// A message of the real NetHack that has no type of its own. Only its text tells what happened.
    Message,
    /// The real NetHack asked something that the action did not answer, and got the harmless
    /// answer. The text is the question.
    PromptDeclined,
    /// An event from a later release. Its text is kept.
    #[schemars(skip)]
    Unknown,
}

named! {
    /// What a blow was meant to do. Only a nurse's can be other than `harm`.
    #[non_exhaustive]
    pub enum Intent as "intent" {
        /// To do damage.
        Harm "harm",
        /// To heal the hero.
        Heal "heal",
        /// To do nothing, as a nurse does to a Healer whom she cannot treat.
        Spare "spare",
    }
}

named! {
    /// What did the healing.
    #[non_exhaustive]
    pub enum Remedy as "remedy" {
        /// A potion of healing.
        Healing "healing",
        /// A potion of extra healing.
        ExtraHealing "extra_healing",
        /// A potion of full healing.
        FullHealing "full_healing",
        /// A potion that broke on a monster.
        Splash "splash",
        /// The vapors of a potion that broke nearby.
        Vapors "vapors",
        /// A nurse's touch.
        Nurse "nurse",
        /// The meat of a nurse.
        NurseMeat "nurse_meat",
        /// Another drink, such as booze.
        Drink "drink",
        /// A healing spell.
        Spell "spell",
        /// The hero's god.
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
struct EventWithText<'a> {
    #[serde(flatten)]
    kind: &'a EventKind,
    turn: u32,
    /// What a player would read. It is empty where the game says nothing.
    #[schemars(with = "String")]
    text: fmt::Arguments<'a>,
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        EventWithText { kind: &self.kind, turn: self.turn, text: format_args!("{self}") }
            .serialize(out)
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
        EventWithText::json_schema(generator)
    }
}
