//! The numbers that each version of the environment gives to kinds, as `codes.toml` lists them.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::OnceLock;

use quaff_catalog::{
    Alignment, Appearance, Artifact, Beatitude, BodySlot, ItemClass, ItemKind, MonsterKind, Named,
    Race, Role, ShopKind, Skill, Spell, Terrain, Tin, Trait, TrapKind,
};
use quaff_protocol::scenario::LevelKind;
use quaff_protocol::{Attitude, Branch, Condition, Encumbrance, Hunger, MonsterCondition};

use crate::error::{Result, bad_request};

/// Each later version keeps the numbers of those before it, and adds more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Version {
    V0,
    V1,
}

type Lists = BTreeMap<String, Vec<String>>;

/// Where the values of an enum are in one of the lists.
pub(super) struct Places<T> {
    /// By the value's index: its place plus one, or 0 if it is not listed.
    codes: Vec<u16>,
    kind: PhantomData<T>,
}

impl<T: Named> Places<T> {
    /// The list may have other names too. Those of `T` begin with `prefix`.
    fn new(lists: &Lists, list: &str, prefix: &str) -> Self {
        let mut codes = vec![0; T::IN_ANY_GAME.len()];
        for (code, name) in (1..).zip(lists.get(list).into_iter().flatten()) {
            if let Some(value) = name.strip_prefix(prefix).and_then(T::from_id) {
                codes[value.index()] = code;
            }
        }
        Self { codes, kind: PhantomData }
    }

    /// 0 stands for nothing, or for what is not known.
    pub(super) fn code(&self, value: impl Into<Option<T>>) -> u16 {
        value.into().and_then(|value| self.codes.get(value.index())).copied().unwrap_or(0)
    }

    pub(super) fn place(&self, value: T) -> Option<usize> {
        usize::from(self.code(value)).checked_sub(1)
    }

    /// The values that are listed, in order.
    pub(super) fn listed(&self) -> Vec<T> {
        let mut values = T::IN_ANY_GAME.to_vec();
        values.retain(|&value| self.code(value) != 0);
        values.sort_by_key(|&value| self.code(value));
        values
    }
}

macro_rules! numbering {
    ($($field:ident: $type:ty = $list:literal $(after $prefix:literal)?,)*) => {
        pub(super) struct Numbering {
            pub(super) version: Version,
            /// The names in each list, in order.
            pub(super) lists: Lists,
            /// Where `branch` is in the list `hero`.
            pub(super) branch_place: Option<usize>,
            $(pub(super) $field: Places<$type>,)*
        }

        impl Numbering {
            fn new(version: Version, lists: Lists) -> Self {
                Self {
                    version,
                    branch_place: lists["hero"].iter().position(|name| name == "branch"),
                    $($field: Places::new(&lists, $list, concat!($($prefix)?)),)*
                    lists,
                }
            }
        }
    };
}

numbering! {
    terrain: Terrain = "map",
    trap: TrapKind = "map",
    is: Condition = "hero" after "is_",
    has: Trait = "hero" after "has_",
    casts: Spell = "hero" after "casts_",
    can_enhance: Skill = "hero" after "can_enhance_",
    monster_condition: MonsterCondition = "monster_condition",
    monster: MonsterKind = "monster",
    attitude: Attitude = "attitude",
    item: ItemKind = "item",
    class: ItemClass = "class",
    appearance: Appearance = "appearance",
    beatitude: Beatitude = "beatitude",
    worn: BodySlot = "worn",
    role: Role = "role",
    race: Race = "race",
    alignment: Alignment = "alignment",
    hunger: Hunger = "hunger",
    encumbrance: Encumbrance = "encumbrance",
    shop: ShopKind = "shop",
    level_kind: LevelKind = "level_kind",
    branch: Branch = "branch",
    artifact: Artifact = "artifact",
    tin: Tin = "tin",
    spell: Spell = "spell",
    skill: Skill = "skill",
}

impl Numbering {
    /// That of `quaff/Game-v{version}`.
    pub(super) fn of(version: usize) -> Result<&'static Self> {
        static ALL: OnceLock<[Numbering; 2]> = OnceLock::new();
        let all = ALL.get_or_init(|| {
            let file: BTreeMap<String, Lists> =
                toml::from_str(include_str!("codes.toml")).expect("the file is valid");
            let mut lists = Lists::new();
            [(Version::V0, "v0"), (Version::V1, "v1")].map(|(version, table)| {
                for (list, names) in &file[table] {
                    lists.entry(list.clone()).or_default().extend_from_slice(names);
                }
                Self::new(version, lists.clone())
            })
        });
        all.get(version).ok_or_else(|| bad_request(format_args!("there is no version {version}")))
    }
}
