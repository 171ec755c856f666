//! The sorts of level that a scenario can ask for.

use quaff_catalog::named;

named! {
    /// What sort of level the hero is on.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum LevelKind as "level kind" {
        /// A level of the dungeon, with a floor and a ceiling.
        #[default]
        Ordinary "ordinary",
        /// A level on which a rising hero has nothing to hit.
        NoCeiling "no_ceiling",
        /// The Plane of Air. Its drawn floor is open air.
        Air "air",
        /// The Plane of Water. Its drawn floor is the air of the bubbles.
        Water "water",
        /// The whole level is one shop, and all that lies in it is for sale.
        Shop "shop",
        /// A level whose ceiling is called a temple's.
        Temple "temple",
        /// A level whose ceiling is called a vault's.
        Vault "vault",

        [other games]
        /// The Plane of Fire. It has a floor, and flames for a ceiling.
        Fire "fire",
        [unknown] Unknown,
    }
}

unknown_is!(LevelKind::Unknown);

impl LevelKind {
    /// Whether it is the Plane of Air or of Water, which have no floor.
    pub fn is_plane(self) -> bool {
        matches!(self, Self::Air | Self::Water)
    }

    /// Whether a rising hero can hit something.
    pub fn has_ceiling(self) -> bool {
        !self.is_plane() && self != Self::NoCeiling
    }
}
