//! The public facts of quaff's game, as data: what any player may look up.
//!
//! Each kind is a small `Copy` enum that dereferences to its row:
//!
//! ```
//! use quaff_catalog::{ItemKind, MonsterKind, Named};
//!
//! assert_eq!(MonsterKind::Nurse.level, 11);
//! assert_eq!(ItemKind::PotionOfLevitation.price, 200);
//! assert_eq!(ItemKind::parse("Leather Armour"), Ok(ItemKind::LeatherArmor));
//! ```
//!
//! The catalogue has every species, object and role of NetHack 3.6.7. A game has only those that its
//! [`Content`] lists. The *small game*, which quaff plays by default, has the kinds of
//! [`Named::ALL`], and [`Named::IN_ANY_GAME`] has them all:
//!
//! ```
//! use quaff_catalog::{Content, ItemKind, MonsterKind, Named};
//!
//! assert!(MonsterKind::IN_ANY_GAME.contains(&MonsterKind::Cockatrice));
//! assert!(!Content::SMALL_GAME.has(MonsterKind::Cockatrice));
//!
//! // A few of the small game's values are its own.
//! assert_eq!(ItemKind::Towel.odds, 0);
//! assert_eq!(ItemKind::Towel.in_nethack().odds, 50);
//! ```

#![warn(missing_docs)]

#[macro_use]
mod names;
#[macro_use]
mod set;

mod appearance;
mod artifact;
mod attack;
mod attributes;
mod body;
mod color;
mod content;
mod dice;
#[doc(hidden)]
pub mod effects;
mod item;
mod item_class;
mod item_state;
mod magic;
mod material;
mod monster;
mod monster_flags;
mod potion;
mod race;
mod recipes;
mod role;
mod shop;
mod size;
mod skill;
mod terrain;
mod traits;

pub use appearance::{Appearance, AppearanceSet, AppearanceSpec};
pub use artifact::{Artifact, ArtifactSpec};
pub use attack::{Attack, AttackEffect, AttackMethod};
pub use attributes::{Attribute, Attributes};
pub use body::BodySlot;
pub use color::Color;
pub use content::{Content, InContent};
pub use dice::Dice;
pub use item::{Aiming, Armor, Book, Food, Handling, ItemKind, ItemSpec, Quality, Weapon};
pub use item_class::ItemClass;
pub use item_state::{Beatitude, Tin};
pub use magic::{Magic, MagicSpec, Spell, SpellSpec};
pub use material::Material;
pub use monster::{MonsterKind, Species};
pub use monster_flags::{Feature, Flag};
pub use names::{Named, UnknownName};
pub use potion::Potion;
pub use race::{Alignment, Gender, Growth, Race, RaceSpec};
pub use recipes::Recipe;
pub use role::{Casting, KitEntry, Peculiarity, Role, RoleSpec};
pub use set::Set;
pub use shop::{Customer, ShopKind, ShopSpec};
pub use size::Size;
pub use skill::{Rank, Skill};
pub use terrain::{Terrain, TerrainSpec, TrapKind, TrapSpec};
pub use traits::Trait;

// A type alias would not do, since `use Looks::*` does not work through one.
#[deprecated(note = "renamed to `AppearanceSet`")]
pub use AppearanceSet as Looks;

#[doc(hidden)]
pub mod macro_support {
    pub use crate::names::{NameVisitor, name_schema};
    pub use {schemars, serde};
}
