//! What the hero knows of the hero.

use std::collections::BTreeMap;

use quaff_catalog::{
    Alignment, Attributes, Flag, MonsterKind, Named, Race, Role, Set, ShopKind, Spell, Trait, named,
};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Inscription, Pos};

/// Defines [`Hero`] and [`HeroDelta`] from one list of fields, so that they cannot drift apart.
macro_rules! hero {
    ($($(#[$doc:meta])* $field:ident: $of:ty = $default:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub struct Hero { $($(#[$doc])* pub $field: $of,)* }

        impl Default for Hero {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        /// The keys of `hero` that changed.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub struct HeroDelta {
            $(
                #[serde(default, deserialize_with = "present")]
                #[serde(skip_serializing_if = "Option::is_none")]
                pub $field: Option<$of>,
            )*
        }

        impl HeroDelta {
            #[inline]
            pub(crate) fn between(before: &Hero, after: &Hero) -> Self {
                Self { $($field: (before.$field != after.$field).then_some(after.$field),)* }
            }

            pub(crate) fn apply(&self, hero: &mut Hero) {
                $(hero.$field = self.$field.unwrap_or(hero.$field);)*
            }
        }
    };
}

/// Tells a key that is null from one that is absent.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

hero! {
    x: i32 = 0,
    y: i32 = 0,
    /// The form's, while polymorphed.
    hp: i32 = 0,
    max_hp: i32 = 0,
    ac: i32 = 10,
    /// The experience level.
    level: u8 = 1,
    experience: u32 = 0,
    role: Role = Role::Valkyrie,
    race: Race = Race::Human,
    alignment: Alignment = Alignment::Neutral,
    /// What the hero is polymorphed into.
    form: Option<MonsterKind> = None,
    attributes: Attributes = Attributes::default(),
    energy: i32 = 0,
    max_energy: i32 = 0,
    hunger: Hunger = Hunger::NotHungry,
    encumbrance: Encumbrance = Encumbrance::Unencumbered,
    gold: u32 = 0,
    /// Those that the hero knows of; an unidentified ring may give more.
    traits: Set<Trait> = Set::EMPTY,
    conditions: Set<Condition> = Set::EMPTY,
    spells: Spells = Spells::default(),
    /// What the hero is riding.
    steed: Option<MonsterKind> = None,
    /// False while levitating over a floor, and for an unskilled rider.
    reaches_floor: bool = true,
    /// What is written on the hero's square.
    engraving: Option<Inscription> = None,
    /// The shop that the hero is in.
    shop: Option<ShopKind> = None,
}

impl Hero {
    #[inline]
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }

    #[inline]
    pub fn is(&self, condition: Condition) -> bool {
        self.conditions.contains(condition)
    }

    /// Whether the hero's form can wield, wear, throw, open doors and speak.
    pub fn has_hands(&self) -> bool {
        self.form.is_none_or(|form| form.has(Flag::UsesItems))
    }
}

impl HeroDelta {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// The spells that the hero knows, each with its chance of success in percent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(from = "BTreeMap<String, u8>")]
pub struct Spells([Option<u8>; Spell::ALL.len()]);

impl Spells {
    /// `None` if the hero does not know it.
    pub fn chance(&self, spell: Spell) -> Option<u8> {
        self.0[spell.index()]
    }

    pub fn iter(&self) -> impl Iterator<Item = (Spell, u8)> + '_ {
        Spell::ALL.iter().filter_map(|&spell| Some((spell, self.chance(spell)?)))
    }
}

impl FromIterator<(Spell, u8)> for Spells {
    fn from_iter<I: IntoIterator<Item = (Spell, u8)>>(known: I) -> Self {
        let mut spells = Self::default();
        known.into_iter().for_each(|(spell, chance)| spells.0[spell.index()] = Some(chance));
        spells
    }
}

/// Spells of a later release are skipped.
impl From<BTreeMap<String, u8>> for Spells {
    fn from(named: BTreeMap<String, u8>) -> Self {
        named.iter().filter_map(|(id, &chance)| Some((Spell::from_id(id)?, chance))).collect()
    }
}

impl Serialize for Spells {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.iter())
    }
}

named! {
    /// A passing state of the hero.
    #[non_exhaustive]
    pub enum Condition as "condition" {
        Blind "blind",
        Deaf "deaf",
        Hallucinating "hallucinating",
        Confused "confused",
        Stunned "stunned",
        /// Deathly ill.
        Sick "sick",
        FoodPoisoned "food_poisoned",
        Vomiting "vomiting",
        Levitating "levitating",
        Hasted "hasted",
        Invisible "invisible",
        WoundedLegs "wounded_legs",
        DetectingMonsters "detecting_monsters",
        Paralyzed "paralyzed",
        Asleep "asleep",
        Unconscious "unconscious",
        /// Helpless for another reason, such as fright or changing armor.
        Helpless "helpless",
        Held "held",
        InPit "in_pit",
        InBearTrap "in_bear_trap",
        InLava "in_lava",
        InWeb "in_web",
        Riding "riding",
    }
}

named! {
    pub enum Hunger as "hunger state" {
        Satiated "satiated",
        NotHungry "not_hungry",
        Hungry "hungry",
        Weak "weak",
        Fainting "fainting",
    }
}

named! {
    pub enum Encumbrance as "encumbrance" {
        Unencumbered "unencumbered",
        Burdened "burdened",
        Stressed "stressed",
        Strained "strained",
        Overtaxed "overtaxed",
        Overloaded "overloaded",
    }
}
