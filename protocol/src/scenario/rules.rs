//! The names of the rulesets.

use quaff_catalog::{Content, named};

use crate::Text;

named! {
    /// The name of a ruleset.
    #[non_exhaustive]
    pub enum Rules as "ruleset": Text {
        /// The game as the NetHack wiki describes it. This is the default.
        Wiki "wiki" => Text("As the NetHack wiki describes the game."),
        /// The game as NetHack 3.6.7 behaves, where that differs from the wiki.
        NetHack367 "nethack-3.6.7" => Text("As the released game behaves."),
        /// Like 3.6.7, with the changes of NetHack 3.7 to extra healing and the nurse.
        NetHack37 "nethack-3.7" => Text("3.6.7, with 3.7's changes to extra healing and the nurse."),
        /// NetHack 3.6.7 as a hero meets it on the first twelve levels and in the Gnomish Mines.
        Faithful "faithful" => Text("A model of the real game's first twelve levels and its Mines."),

        [unknown] Unknown => Text("A ruleset of a later release."),
    }
}

impl Rules {
    /// The monsters, items, roles and other kinds that this ruleset has.
    pub const fn content(self) -> &'static Content {
        match self {
            Self::Wiki | Self::NetHack367 | Self::NetHack37 | Self::Unknown => &Content::SMALL_GAME,
            Self::Faithful => &Content::FAITHFUL,
        }
    }
}

unknown_is!(Rules::Unknown);
