//! Roles. Their rows are in `data/roles.toml`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Alignment, Attribute, Attributes, Growth, ItemClass, ItemKind, MonsterKind, Race, Rank, Set,
    Skill, Trait,
};

include!(concat!(env!("OUT_DIR"), "/roles.rs"));

impl Role {
    /// Asks for a role that the seed picks, in a `start` request or a scenario. It is written
    /// `random` there. No hero has this role, so it shares the value of [`Role::Unknown`].
    pub const RANDOM: Self = Self::Unknown;
}

/// What a hero gets from a role.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RoleSpec {
    /// Its name, as messages give it.
    pub name: &'static str,
    /// The races that can take it.
    pub races: Set<Race>,
    /// The alignments that can take it.
    pub alignments: Set<Alignment>,
    /// How well it casts spells.
    pub casting: Casting,
    /// The attributes of a new hero, before the remaining points are shared out.
    pub minimums: Attributes,
    /// Percent of the remaining points that go to Str, Int, Wis, Dex, Con and Cha.
    pub weights: [u8; 6],
    /// The role's part of the hero's hit points.
    pub hp: Growth,
    /// The role's part of the hero's energy.
    pub energy: Growth,
    /// Energy gained with a level is multiplied by this many quarters.
    pub energy_quarters: u8,
    /// The level from which hit points and energy grow at their late rate.
    pub cutoff_level: u8,
    /// How pleased a new hero's god is.
    pub alignment_record: i8,
    /// The role's traits, each with the level from which the hero has it.
    pub traits: &'static [(u8, Trait)],
    /// The starting inventory.
    pub kit: &'static [KitEntry],
    /// Kinds identified from the start, besides those in the kit.
    pub knows: &'static [ItemKind],
    /// In NetHack the hero starts with a pet of one of these kinds.
    #[serde(skip)]
    pub pets: &'static [MonsterKind],
    /// In NetHack these start at basic, besides those of the kit's weapons.
    #[serde(skip)]
    pub skills: &'static [Skill],
    /// In NetHack these skills stop at basic. [`RoleSpec::highest_rank`] reads the three lists.
    #[serde(skip)]
    pub basic_at_most: Set<Skill>,
    /// These stop at skilled.
    #[serde(skip)]
    pub skilled_at_most: Set<Skill>,
    /// These can reach expert.
    #[serde(skip)]
    pub expert_at_most: Set<Skill>,
    /// The skills with which its volleys are larger than other roles' are.
    #[serde(skip)]
    pub shoots_fast: Set<Skill>,
    /// The rules that treat this role differently.
    #[serde(skip)]
    pub peculiarities: Set<Peculiarity>,
}

impl RoleSpec {
    /// The rank at which NetHack stops its training in a skill.
    pub fn highest_rank(&self, skill: Skill) -> Rank {
        let lists = [
            (self.expert_at_most, Rank::Expert),
            (self.skilled_at_most, Rank::Skilled),
            (self.basic_at_most, Rank::Basic),
        ];
        lists.iter().find(|(list, _)| list.contains(skill)).map_or(Rank::Unskilled, |it| it.1)
    }

    /// Whether the rules treat it differently in this way.
    pub fn has(&self, peculiarity: Peculiarity) -> bool {
        self.peculiarities.contains(peculiarity)
    }
}

/// One line of a starting inventory.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct KitEntry {
    /// What is given. Null for random kinds of `class`.
    pub kind: Option<ItemKind>,
    /// The class of the random kinds, if `kind` is null.
    pub class: Option<ItemClass>,
    /// Its enchantment, if it is a weapon or armor.
    pub enchantment: i8,
    /// Whether it is always blessed.
    pub blessed: bool,
    /// The fewest pieces, or for food and flint, the fewest lots of one or two.
    pub least: u16,
    /// The most pieces or lots.
    pub most: u16,
    /// The hero has it one time in this many.
    pub one_in: u8,
    /// Whether it is an alternative to the entry before it. It is left out if that entry, or an
    /// earlier alternative, was given.
    pub fallback: bool,
    /// Whether it is given exactly when the entry before it is.
    #[serde(skip)]
    pub with_previous: bool,
    /// The schools that random books must be of. Empty allows any.
    #[serde(skip)]
    pub schools: &'static [Skill],
}

/// A role's terms in the chance to cast a spell. All but `attribute` are penalties.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Casting {
    /// The attribute that makes casting easier.
    pub attribute: Attribute,
    /// The penalty that always applies.
    pub base: i8,
    /// The penalty for wearing metal body armor.
    pub metal_suit: i8,
    /// The penalty for carrying a shield.
    pub shield: i8,
    /// The penalty on healing spells. Below 0 it is a bonus.
    pub healing: i8,
}

named! {
    /// A way in which the rules treat a role differently.
    #[non_exhaustive]
    pub enum Peculiarity as "peculiarity of a role" {
        /// It fights best with no suit, weapon or shield, and should eat no meat.
        Ascetic "ascetic",
        /// It deals extra damage to a fleeing monster.
        Backstabs "backstabs",
        /// Its energy returns faster, and intelligence spares it the hunger of spells.
        CastsWithEase "casts_with_ease",
        /// It should not strike the helpless or the fleeing.
        Chivalrous "chivalrous",
        /// It is not punished for cannibalism.
        EatsOwnRace "eats_own_race",
        /// It knows all armor that is not magical.
        KnowsArmor "knows_armor",
        /// It knows all weapons.
        KnowsWeapons "knows_weapons",
        /// Shops give it worse prices below level 15.
        LooksGullible "looks_gullible",
        /// Its bare hands deal more damage.
        MartialArts "martial_arts",
        /// Potions of sickness do it no harm, and nurses treat it as a colleague.
        MedicalTraining "medical_training",
        /// It knows at a glance whether an item is blessed or cursed.
        SeesBeatitude "sees_beatitude",
        /// Its volleys are small, except with the skills of `shoots_fast`.
        SlowToShoot "slow_to_shoot",
    }
}
