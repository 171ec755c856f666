//! Which of the catalogue's kinds a game has. The lists are in `data/contents/`.

use crate::{
    Appearance, ItemClass, ItemKind, ItemSpec, Magic, MonsterKind, Named, Race, Role, ShopKind,
    Skill, Spell, Terrain, Trait, TrapKind,
};

/// The kinds that a ruleset has.
///
/// The engine picks from these lists by position, and never from the whole catalogue. A new row
/// therefore changes no game until a content lists it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Content {
    /// The species that it generates, or lets a scenario place.
    pub monsters: &'static [MonsterKind],
    /// The kinds of items that it generates, or lets a scenario place.
    pub items: &'static [ItemKind],
    /// The looks that it shuffles among its unidentified items.
    pub appearances: &'static [Appearance],
    /// The roles that its hero can have.
    pub roles: &'static [Role],
    /// The races that its hero can be of.
    pub races: &'static [Race],
    /// The traps that it generates, or lets a scenario place.
    pub traps: &'static [TrapKind],
    /// The shops that it generates.
    pub shops: &'static [ShopKind],
    /// The spells that its hero can know.
    pub spells: &'static [Spell],
    /// What its wands and spells can do.
    pub magic: &'static [Magic],
    /// The classes of its items.
    pub item_classes: &'static [ItemClass],
    /// The skills that its hero can train.
    pub skills: &'static [Skill],
    /// The traits that its hero can have.
    pub traits: &'static [Trait],
    /// What the squares of its maps can be.
    pub terrain: &'static [Terrain],
    /// Whether its kinds have NetHack's values where the small game has others.
    pub has_nethack_values: bool,
}

/// A sort of kind that a [`Content`] lists.
pub trait InContent: Named {
    /// The kinds of this sort that the content has.
    fn listed_in(content: &Content) -> &'static [Self];
}

macro_rules! in_content {
    ($($kind:ty => $list:ident,)*) => {$(
        impl InContent for $kind {
            fn listed_in(content: &Content) -> &'static [Self] {
                content.$list
            }
        }
    )*};
}

in_content! {
    MonsterKind => monsters,
    ItemKind => items,
    Appearance => appearances,
    Role => roles,
    Race => races,
    TrapKind => traps,
    ShopKind => shops,
    Spell => spells,
    Magic => magic,
    ItemClass => item_classes,
    Skill => skills,
    Trait => traits,
    Terrain => terrain,
}

impl Content {
    /// The kinds of the real NetHack.
    pub const NETHACK: Self =
        Self { monsters: MonsterKind::IN_NETHACK, items: ItemKind::IN_NETHACK, ..Self::EVERYTHING };

    /// The kinds of the ruleset `faithful`. The few from variants of NetHack are never generated.
    pub const FAITHFUL: Self = Self::EVERYTHING;

    const EVERYTHING: Self = Self {
        monsters: MonsterKind::IN_ANY_GAME,
        items: ItemKind::IN_ANY_GAME,
        appearances: Appearance::IN_ANY_GAME,
        roles: Role::IN_ANY_GAME,
        races: Race::IN_ANY_GAME,
        traps: TrapKind::IN_ANY_GAME,
        shops: ShopKind::IN_ANY_GAME,
        spells: Spell::IN_ANY_GAME,
        magic: Magic::IN_ANY_GAME,
        item_classes: ItemClass::IN_ANY_GAME,
        skills: Skill::IN_ANY_GAME,
        traits: Trait::IN_ANY_GAME,
        terrain: Terrain::IN_ANY_GAME,
        has_nethack_values: true,
    };

    /// A kind's row, with the values that it has in this game.
    #[inline]
    pub fn item(&self, kind: ItemKind) -> &'static ItemSpec {
        if self.has_nethack_values { kind.in_nethack() } else { kind.row() }
    }

    /// Whether it lists this monster, item, role or other kind.
    pub fn has<K: InContent>(&self, kind: K) -> bool {
        let list = K::listed_in(self);
        list.get(kind.index()) == Some(&kind) || list.contains(&kind)
    }
}

include!(concat!(env!("OUT_DIR"), "/contents.rs"));
