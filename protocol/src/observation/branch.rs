//! The parts of NetHack's dungeon.

use quaff_catalog::named;

named! {
    /// A part of the dungeon. Levels of two branches can have the same depth.
    #[non_exhaustive]
    pub enum Branch as "branch" {
        /// The Dungeons of Doom, where the game begins.
        Main "main",
        /// The Gnomish Mines, which lead down from depth 2, 3 or 4 to a dead end.
        Mines "mines",
        /// Sokoban, which leads up from the level below the Oracle's.
        Sokoban "sokoban",
        /// The quest of the hero's role.
        Quest "quest",
        /// Fort Ludios.
        Ludios "ludios",
        /// Gehennom, below the Castle.
        Gehennom "gehennom",
        /// Vlad's Tower.
        Tower "tower",
        /// The Elemental Planes, whose depth is given as 0.
        Planes "planes",
        [unknown] Unknown,
    }
}

unknown_is!(Branch::Unknown);
