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

#[macro_use]
mod names;
#[macro_use]
mod set;

mod appearance;
mod attributes;
mod dice;
mod item;
mod items;
mod magic;
mod monster;
mod monsters;
mod recipes;
mod role;
mod shop;
mod terrain;
mod traits;

pub use appearance::{Appearance, AppearanceSpec, Looks};
pub use attributes::{Attribute, Attributes};
pub use dice::Dice;
pub use item::{
    Armor, Beatitude, BodySlot, Food, Handling, ItemClass, ItemSpec, Material, Potion, Rank, Skill,
    Tin, Weapon,
};
pub use items::ItemKind;
pub use magic::{Magic, MagicSpec, Spell, SpellSpec};
pub use monster::{Attack, AttackEffect, AttackMethod, Flag, Size, Species};
pub use monsters::MonsterKind;
pub use names::{Named, UnknownName};
pub use recipes::Recipe;
pub use role::{Alignment, Casting, Growth, KitEntry, Race, RaceSpec, Role, RoleSpec};
pub use set::Set;
pub use shop::{Customer, ShopKind, ShopSpec};
pub use terrain::{Terrain, TerrainSpec, TrapKind, TrapSpec};
pub use traits::Trait;

#[doc(hidden)]
pub mod macro_support {
    pub use crate::names::{NameVisitor, name_schema};
    pub use {schemars, serde};
}
