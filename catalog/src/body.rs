//! The places on a body where things are worn.

named! {
    /// A place on the body that holds one worn item.
    #[non_exhaustive]
    pub enum BodySlot as "body slot" {
        /// The torso, under the suit.
        Shirt "shirt",
        /// The torso, where body armor goes.
        Suit "suit",
        /// The shoulders, over the suit.
        Cloak "cloak",
        /// The head.
        Helm "helm",
        /// The arm that holds no weapon.
        Shield "shield",
        /// Both hands.
        Gloves "gloves",
        /// Both feet.
        Boots "boots",
        /// A finger of the left hand.
        LeftRing "left_ring",
        /// A finger of the right hand.
        RightRing "right_ring",
        /// The face, where a blindfold or a towel goes.
        Eyes "eyes",
        /// The back of a steed. The hero has no such slot.
        Saddle "saddle",

        [other games]
        /// The neck, where an amulet hangs.
        Neck "neck",
    }
}

impl BodySlot {
    /// Whether what is worn here is armor.
    pub fn is_armor(self) -> bool {
        self <= Self::Boots
    }

    /// The slots that must be empty to put something on here or take it off.
    pub fn covered_by(self) -> &'static [Self] {
        match self {
            Self::Shirt => &[Self::Suit, Self::Cloak],
            Self::Suit => &[Self::Cloak],
            _ => &[],
        }
    }
}
