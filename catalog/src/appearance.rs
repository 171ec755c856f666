//! What unidentified things look like. The rows are in `data/appearances.toml`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{BodySlot, Color, Material};

include!(concat!(env!("OUT_DIR"), "/appearances.rs"));

/// The facts about one appearance, or look.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AppearanceSpec {
    /// The name of an item that is known by this look alone.
    pub name: &'static str,
    /// The set that it belongs to.
    pub looks: AppearanceSet,
    /// The color of an item with this look, where that goes by the look.
    #[serde(skip)]
    pub color: Option<Color>,
    /// What a ring or a wand with this look is made of.
    #[serde(skip)]
    pub material: Option<Material>,
    /// Where armor with this look is worn.
    #[serde(skip)]
    pub armor_slot: Option<BodySlot>,
}

named! {
    /// A set of appearances, which each game deals out anew among the kinds that share it.
    #[non_exhaustive]
    pub enum AppearanceSet as "set of appearances", in schemas "Looks" {
        /// The colors of potions.
        Potion "potion",
        /// The one look of water, which is always clear.
        Water "water",
        /// The stones and metals of rings.
        Ring "ring",
        /// The looks of magical cloaks.
        Cloak "cloak",
        /// The looks of magical boots.
        Boots "boots",
        /// The materials and shapes of wands.
        Wand "wand",
        /// The labels of scrolls.
        Scroll "scroll",
        /// The covers of spellbooks.
        Spellbook "spellbook",

        [other games]
        /// The looks of the helmet and of magical helms.
        Helm "helm",
        /// The looks of gloves and gauntlets.
        Gloves "gloves",
        /// The shapes of amulets.
        Amulet "amulet",
        /// Looks that are never dealt out. A kind names its own in `fixed_look`.
        Fixed "fixed",
    }
}
