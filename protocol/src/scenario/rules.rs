//! The names of the rulesets.

use quaff_catalog::named;

use crate::Text;

named! {
    /// The name of a ruleset.
    #[non_exhaustive]
    pub enum Rules as "ruleset": Text {
        Wiki "wiki" => Text("As the NetHack wiki describes the game."),
        NetHack367 "nethack-3.6.7" => Text("As the released game behaves."),
        NetHack37 "nethack-3.7" => Text("3.6.7, with 3.7's changes to extra healing and the nurse."),
    }
}
