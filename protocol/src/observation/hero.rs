//! What the hero knows of the hero.

use std::collections::BTreeMap;

use quaff_catalog::{
    Alignment, Attributes, Flag, MonsterKind, Named, Race, Role, Set, ShopKind, Spell, Trait, named,
};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::input::lenient::{self, Lenient};
use crate::{Inscription, Pos};

/// Defines [`Hero`] and [`HeroDelta`] from one list of fields, so that they cannot drift apart.
macro_rules! hero {
    ($($(#[$doc:meta])* $field:ident: $of:ty = $default:expr,)*) => {
        /// The hero's position and state, as far as the hero knows them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub struct Hero {
            $($(#[$doc])* #[serde(deserialize_with = "lenient::read")] pub $field: $of,)*
        }

        impl Default for Hero {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        /// The keys of `hero` that changed.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct HeroDelta {
            $(
                $(#[$doc])*
                #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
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
fn present<'de, T: Lenient, D: Deserializer<'de>>(input: D) -> Result<Option<T>, D::Error> {
    T::read(input).map(Some)
}

read_as_usual!(Spells, Option<Inscription>);
unknown_is!(Hunger::NotHungry, Encumbrance::Unencumbered);

hero! {
    /// The hero's column.
    x: i32 = 0,
    /// The hero's row.
    y: i32 = 0,
    /// The hit points that are left. While polymorphed, they are the form's.
    hp: i32 = 0,
    /// The hit points when fully healed.
    max_hp: i32 = 0,
    /// The armor class. Lower is better.
    ac: i32 = 10,
    /// The experience level.
    level: u8 = 1,
    /// The experience points.
    experience: u32 = 0,
    /// The hero's profession, such as `valkyrie`.
    role: Role = Role::Valkyrie,
    /// The hero's own race, even while polymorphed.
    race: Race = Race::Human,
    /// Whether the hero is lawful, neutral or chaotic.
    alignment: Alignment = Alignment::Neutral,
    /// What the hero is polymorphed into.
    #[serde(default)]
    form: Option<MonsterKind> = None,
    /// Strength, dexterity and the other four.
    attributes: Attributes = Attributes::default(),
    /// The energy that is left for spells.
    energy: i32 = 0,
    /// The energy when fully rested.
    max_energy: i32 = 0,
    /// How much the hero needs to eat.
    hunger: Hunger = Hunger::NotHungry,
    /// How much the hero's load gets in the way.
    encumbrance: Encumbrance = Encumbrance::Unencumbered,
    /// The gold pieces that the hero carries.
    gold: u32 = 0,
    /// The lasting abilities that the hero knows of. An unidentified ring may give more.
    traits: Set<Trait> = Set::EMPTY,
    /// The passing states that the hero is in.
    conditions: Set<Condition> = Set::EMPTY,
    /// The spells that the hero can cast.
    spells: Spells = Spells::default(),
    /// What the hero is riding.
    #[serde(default)]
    steed: Option<MonsterKind> = None,
    /// Whether the hero can touch the floor. It is false while levitating over one, and for an
    /// unskilled rider.
    reaches_floor: bool = true,
    /// What is written on the hero's square.
    #[serde(default)]
    engraving: Option<Inscription> = None,
    /// The shop that the hero is in.
    #[serde(default)]
    shop: Option<ShopKind> = None,
}

impl Hero {
    /// The hero's square.
    #[inline]
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }

    /// Whether the hero has a condition.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(from = "BTreeMap<String, u8>")]
pub struct Spells(#[schemars(with = "Vec<u8>")] [u8; Spell::IN_ANY_GAME.len()]);

/// Stands in place of the chance of a spell that is not known.
const NOT_KNOWN: u8 = u8::MAX;

impl Default for Spells {
    fn default() -> Self {
        Self([NOT_KNOWN; Spell::IN_ANY_GAME.len()])
    }
}

impl Spells {
    /// The chance in percent that casting a spell succeeds. `None` if the hero does not know it.
    pub fn chance(&self, spell: Spell) -> Option<u8> {
        Some(self.0[spell.index()]).filter(|&chance| chance != NOT_KNOWN)
    }

    /// Each known spell with its chance.
    pub fn iter(&self) -> impl Iterator<Item = (Spell, u8)> + '_ {
        // Most heroes know only the small game's spells, which come first.
        let knows_more = self.0[Spell::ALL.len()..] != Self::default().0[Spell::ALL.len()..];
        let spells = if knows_more { Spell::IN_ANY_GAME } else { Spell::ALL };
        spells.iter().filter_map(|&spell| Some((spell, self.chance(spell)?)))
    }
}

impl FromIterator<(Spell, u8)> for Spells {
    fn from_iter<I: IntoIterator<Item = (Spell, u8)>>(known: I) -> Self {
        let mut spells = Self::default();
        known.into_iter().for_each(|(spell, chance)| spells.0[spell.index()] = chance);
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
        /// Unable to see.
        Blind "blind",
        /// Unable to hear.
        Deaf "deaf",
        /// Seeing monsters and items as what they are not.
        Hallucinating "hallucinating",
        /// Sometimes moving in a random direction.
        Confused "confused",
        /// Always moving in a random direction.
        Stunned "stunned",
        /// Deathly ill.
        Sick "sick",
        /// Deathly ill from tainted food.
        FoodPoisoned "food_poisoned",
        /// About to throw up.
        Vomiting "vomiting",
        /// Floating above the floor.
        Levitating "levitating",
        /// Very fast for a while.
        Hasted "hasted",
        /// Hard for monsters to see.
        Invisible "invisible",
        /// Unable to kick, and able to carry less.
        WoundedLegs "wounded_legs",
        /// Aware of every monster on the level.
        DetectingMonsters "detecting_monsters",
        /// Unable to act until the paralysis wears off.
        Paralyzed "paralyzed",
        /// Unable to act until waking.
        Asleep "asleep",
        /// Unable to act after fainting or passing out.
        Unconscious "unconscious",
        /// Helpless for another reason, such as fright or changing armor.
        Helpless "helpless",
        /// In a monster's grip.
        Held "held",
        /// At the bottom of a pit.
        InPit "in_pit",
        /// Caught in a bear trap.
        InBearTrap "in_bear_trap",
        /// Sinking into lava.
        InLava "in_lava",
        /// Caught in a web.
        InWeb "in_web",
        /// On a steed.
        Riding "riding",
        [other games]
        /// Turning to stone.
        Stoning "stoning",
        /// Turning into slime.
        Sliming "sliming",
        /// Being strangled.
        Strangled "strangled",
        /// Flying, and so able to cross water and to reach the floor.
        Flying "flying",
        /// Inside a monster, which is then listed on the hero's square.
        Engulfed "engulfed",
        /// Chained to an iron ball.
        Punished "punished",
    }
}

named! {
    /// How much the hero needs to eat, from least to most.
    pub enum Hunger as "hunger state" {
        /// So full that more food may choke the hero.
        Satiated "satiated",
        /// Fed well enough.
        NotHungry "not_hungry",
        /// In need of food, but not yet harmed.
        Hungry "hungry",
        /// So hungry as to lose strength.
        Weak "weak",
        /// So hungry as to pass out now and then. Starvation comes next.
        Fainting "fainting",
    }
}

named! {
    /// How much the hero's load gets in the way, from least to most.
    pub enum Encumbrance as "encumbrance" {
        /// Not at all.
        Unencumbered "unencumbered",
        /// The hero moves at three quarters of the usual speed.
        Burdened "burdened",
        /// The hero moves at half speed.
        Stressed "stressed",
        /// The hero moves at a quarter of the usual speed.
        Strained "strained",
        /// The hero moves at an eighth of the usual speed.
        Overtaxed "overtaxed",
        /// The hero cannot move.
        Overloaded "overloaded",
    }
}
