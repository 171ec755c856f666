//! What items are made of.

named! {
    /// What an item is made of, which decides whether it rusts and whether it hinders spells.
    #[non_exhaustive]
    pub enum Material as "material" {
        /// Woven fabric.
        Cloth "cloth",
        /// Tanned hide.
        Leather "leather",
        /// Timber, as in a club or a bow.
        Wood "wood",
        /// Iron or steel, which rusts.
        Iron "iron",
        /// A light metal that does not rust.
        Mithril "mithril",
        /// Some other metal that does not rust.
        Metal "metal",
        /// Plain stone.
        Mineral "mineral",
        /// Bone, tooth or horn.
        Bone "bone",

        [other games]
        /// Copper, brass or bronze.
        Copper "copper",
        /// A metal that hurts demons and werecreatures.
        Silver "silver",
        /// The metal of coins.
        Gold "gold",
        /// A precious white metal.
        Platinum "platinum",
        /// The scales of a dragon.
        DragonHide "dragon_hide",
        /// Meat or eggs.
        Flesh "flesh",
        /// Fruit, leaves or grain.
        Plant "plant",
        /// The stuff of scrolls and books.
        Paper "paper",
        /// The stuff of candles.
        Wax "wax",
        /// The stuff of cameras and credit cards.
        Plastic "plastic",
        /// Glass or crystal, which can shatter.
        Glass "glass",
        /// A valuable gem.
        Gemstone "gemstone",
        /// A splash of venom.
        Liquid "liquid",
    }
}

impl Material {
    /// Whether it is any of the metals.
    pub fn is_metal(self) -> bool {
        use Material::*;
        matches!(self, Iron | Mithril | Metal | Copper | Silver | Gold | Platinum)
    }
}
