//! The classes of items.

named! {
    /// The broad sort of an item, which is plain to see even when its kind is not.
    #[non_exhaustive]
    pub enum ItemClass as "item class" {
        /// Something to wield, throw or shoot.
        Weapon "weapon",
        /// Something worn for protection.
        Armor "armor",
        /// A ring for either hand.
        Ring "ring",
        /// An amulet, such as the Amulet of Yendor.
        Amulet "amulet",
        /// Something to eat, corpses and tins included.
        Food "food",
        /// Something to drink, throw or dip into.
        Potion "potion",
        /// A gem or a small stone.
        Gem "gem",
        /// Gold pieces.
        Gold "gold",
        /// Something that works once, when it is read.
        Scroll "scroll",
        /// Something that is zapped, and has charges.
        Wand "wand",
        /// Something that is applied.
        Tool "tool",
        /// A book, most of which teach a spell.
        Spellbook "spellbook",

        [other games]
        /// A boulder or a statue.
        LargeStone "large_stone",
        /// The ball of a punished hero.
        IronBall "iron_ball",
        /// The chain of a punished hero.
        IronChain "iron_chain",
        /// What a monster spits.
        Venom "venom",
        /// The "strange object" that a mimic may pretend to be.
        Strange "strange",

        [unknown] Unknown,
    }
}

impl ItemClass {
    /// How it is drawn on a map.
    pub fn symbol(self) -> char {
        match self {
            Self::Weapon => ')',
            Self::Armor => '[',
            Self::Ring => '=',
            Self::Amulet => '"',
            Self::Food => '%',
            Self::Potion => '!',
            Self::Gem => '*',
            Self::Gold => '$',
            Self::Scroll => '?',
            Self::Wand => '/',
            Self::Tool => '(',
            Self::Spellbook => '+',
            Self::LargeStone => '`',
            Self::IronBall => '0',
            Self::IronChain => '_',
            Self::Venom => '.',
            Self::Strange | Self::Unknown => ']',
        }
    }

    /// Its weight in the small game's random generation.
    pub fn odds(self) -> u16 {
        match self {
            Self::Food => 20,
            Self::Potion | Self::Scroll => 16,
            Self::Weapon | Self::Armor => 10,
            Self::Gem | Self::Tool => 8,
            Self::Spellbook | Self::Wand => 4,
            Self::Ring => 3,
            Self::Amulet
            | Self::Gold
            | Self::LargeStone
            | Self::IronBall
            | Self::IronChain
            | Self::Venom
            | Self::Strange
            | Self::Unknown => 0,
        }
    }
}
