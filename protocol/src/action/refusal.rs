//! Why an action was not accepted.

use std::fmt;

use crate::Letter;
use crate::text::worded::{Text, worded};

worded! {
    /// The stable `reason` of an `illegal_action` error.
    #[non_exhaustive]
    pub enum Reason as "reason": Text {
        GameOver "game_over" => Text("the game has ended"),
        Unsupported "unsupported" => Text("this engine does not have that action"),
        BadCount "bad_count" => Text("count must be from 1 to 1000, or for an item to the size of the stack"),
        Blocked "blocked" => Text("the way is blocked"),
        DiagonalDoor "diagonal_door" => Text("a door cannot be entered or left diagonally"),
        Occupied "occupied" => Text("someone or something is in the way"),
        NoPath "no_path" => Text("no known safe path leads to that square, or the hero is on it"),
        NoStairs "no_stairs" => Text("there are no such stairs here"),
        NoDoor "no_door" => Text("there is no such door there"),
        NoOneThere "no_one_there" => Text("there is no one there"),
        Trapped "trapped" => Text("the hero is trapped or held"),
        Overburdened "overburdened" => Text("the hero carries too much to do that"),
        OutOfReach "out_of_reach" => Text("the floor is out of reach of a levitating hero or an unskilled rider"),
        NothingToBraceOn "nothing_to_brace_on" => Text("kicking aloft needs a wall behind"),
        WoundedLegs "wounded_legs" => Text("the hero's legs are wounded"),
        Deaf "deaf" => Text("the hero cannot hear"),
        WrongForm "wrong_form" => Text("the hero's form cannot do that"),
        BadDirection "bad_direction" => Text("that direction makes no sense here"),
        NoSuchObject "no_such_object" => Text("no such object lies here"),
        ItemOrObject "item_or_object" => Text("give exactly one of item and object"),
        NoSuchItem "no_such_item" => Text("there is no item"),
        NotAPotion "not_a_potion" => Text("there is no potion"),
        NotFood "not_food" => Text("there is no food"),
        NotWearable "not_wearable" => Text("there is nothing to wear"),
        NotWorn "not_worn" => Text("the hero does not wear the item"),
        Worn "worn" => Text("the hero is wearing the item"),
        SlotTaken "slot_taken" => Text("something else is worn in the place of the item"),
        Covered "covered" => Text("an outer layer is in the way: the item"),
        Cursed "cursed" => Text("a curse holds fast the item"),
        HandsFull "hands_full" => Text("a shield does not go with a two-handed weapon"),
        AlreadyWielded "already_wielded" => Text("the hero's hands are already so"),
        Blind "blind" => Text("the hero cannot see"),
        Riding "riding" => Text("that cannot be done from the saddle"),
        UnfitToRide "unfit_to_ride" => Text("mounting needs a clear head, sound legs and no more than a burden"),
        NoSteed "no_steed" => Text("there is no tame steed there that is ready for it"),
        NoWater "no_water" => Text("there is no fountain, sink or water here"),
        NoDust "no_dust" => Text("nothing can be written here"),
        NoCorpse "no_corpse" => Text("there is no uneaten corpse to tin"),
        NoCharges "no_charges" => Text("no charge is left in the item"),
        NoSuchSpell "no_such_spell" => Text("the hero does not know that spell"),
        NoEnergy "no_energy" => Text("the hero has too little energy for that spell"),
        ForSale "for_sale" => Text("that belongs to the shop; buy it"),
        NotForSale "not_for_sale" => Text("that is not for sale"),
        NoGold "no_gold" => Text("the hero cannot afford that"),
        NoOffer "no_offer" => Text("no shop here makes an offer for the item"),
        SameItem "same_item" => Text("a stack cannot be dipped into itself"),
        NotReadable "not_readable" => Text("there is nothing to read"),
        NotAWand "not_a_wand" => Text("there is no wand"),
        NotATool "not_a_tool" => Text("there is nothing to apply"),
        NoSuchKind "no_such_kind" => Text("this game's ruleset does not have that monster or item"),
        [other games]
        NoAltar "no_altar" => Text("there is no altar here"),
        NoContainer "no_container" => Text("there is no such container"),
        NoTrap "no_trap" => Text("there is no known trap, door or box there"),
        NothingOwed "nothing_owed" => Text("the hero owes nothing, and no shopkeeper is near"),
        EmptyQuiver "empty_quiver" => Text("the quiver is empty"),
        NoWeapon "no_weapon" => Text("the hero wields no weapon"),
        NotReady "not_ready" => Text("that skill cannot be raised now"),
        NotRubbable "not_rubbable" => Text("there is no lamp or gray stone"),
    }
}

/// An action that the hero knows to be impossible. The game is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// Why the action is impossible.
    pub reason: Reason,
    /// The inventory slot that the reason speaks of.
    pub slot: Option<Letter>,
}

impl Reason {
    /// A refusal for this reason that names an inventory slot.
    pub fn about(self, slot: Letter) -> Refusal {
        Refusal { reason: self, slot: Some(slot) }
    }
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        Self { reason, slot: None }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.reason.0)?;
        self.slot.map_or(Ok(()), |slot| write!(f, " in slot {slot}"))
    }
}

impl std::error::Error for Refusal {}
