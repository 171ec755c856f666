//! Which row of the catalogue each of the game's numbers stands for.

use std::sync::OnceLock;

use quaff_catalog::{
    Appearance, Artifact, ItemClass, ItemKind, MonsterKind, Named, ShopKind, Skill, TrapKind,
};

use super::address::Address;
use super::library::game;

pub(super) const SPECIES: usize = 381;
pub(super) const OBJECT_TYPES: usize = 453;

/// The game's tables, by its numbers.
pub(super) struct Kinds {
    pub(super) species: Vec<MonsterKind>,
    /// Some types only lend their looks to others, and have no kind.
    pub(super) items: Vec<Option<ItemKind>>,
    pub(super) classes: Vec<ItemClass>,
    /// The look of each type, before a game shuffles them.
    pub(super) looks: Vec<Option<Appearance>>,
    /// From the game's number 1 on.
    pub(super) artifacts: Vec<Artifact>,
}

static KINDS: OnceLock<Kinds> = OnceLock::new();

#[inline]
pub(super) fn kinds() -> &'static Kinds {
    KINDS.get().expect("a worker learns the kinds when it loads the library")
}

/// The game's `objclass` of a type of object.
pub(super) fn object_type(number: usize) -> Address {
    game().objects.plus(40 * number)
}

/// The game's `permonst` of a species.
pub(super) fn species_row(number: usize) -> Address {
    game().mons.plus(72 * number)
}

pub(super) fn species(number: i32) -> Option<MonsterKind> {
    kinds().species.get(usize::try_from(number).ok()?).copied()
}

pub(super) fn species_number(kind: MonsterKind) -> usize {
    kinds().species.iter().position(|&it| it == kind).expect("`learn` found every species")
}

pub(super) fn type_number(kind: ItemKind) -> usize {
    kinds().items.iter().position(|&it| it == Some(kind)).expect("`learn` found every item")
}

/// From the game's number 1 on.
const CLASSES: [ItemClass; 17] = {
    use ItemClass::*;
    [
        Strange, Weapon, Armor, Ring, Amulet, Tool, Food, Potion, Scroll, Spellbook, Wand, Gold,
        Gem, LargeStone, IronBall, IronChain, Venom,
    ]
};

/// From the game's number 1 on.
pub(super) const TRAPS: [TrapKind; 23] = {
    use TrapKind::*;
    [
        ArrowTrap,
        DartTrap,
        FallingRockTrap,
        SqueakyBoard,
        BearTrap,
        LandMine,
        RollingBoulderTrap,
        SleepingGasTrap,
        RustTrap,
        FireTrap,
        Pit,
        SpikedPit,
        Hole,
        TrapDoor,
        TeleportTrap,
        LevelTeleporter,
        MagicPortal,
        Web,
        StatueTrap,
        MagicTrap,
        AntiMagicField,
        PolymorphTrap,
        VibratingSquare,
    ]
};

/// From the game's number 1 on.
pub(super) const SKILLS: [Skill; 38] = {
    use Skill::*;
    [
        Dagger,
        Knife,
        Axe,
        PickAxe,
        ShortSword,
        Broadsword,
        LongSword,
        TwoHandedSword,
        Scimitar,
        Saber,
        Club,
        Mace,
        MorningStar,
        Flail,
        Hammer,
        Quarterstaff,
        Polearm,
        Spear,
        Trident,
        Lance,
        Bow,
        Sling,
        Crossbow,
        Dart,
        Shuriken,
        Boomerang,
        Whip,
        UnicornHorn,
        AttackSpells,
        HealingSpells,
        DivinationSpells,
        EnchantmentSpells,
        ClericalSpells,
        EscapeSpells,
        MatterSpells,
        BareHands,
        TwoWeapons,
        Riding,
    ]
};

/// From the game's type of room 14 on.
pub(super) const SHOPS: [ShopKind; 12] = {
    use ShopKind::*;
    [
        General, Armor, Books, Liquor, Weapons, Food, Jewelry, Wands, Tools, RareBooks, HealthFood,
        Lighting,
    ]
};

/// The game's number for an entry of one of the lists that begin at 1.
pub(super) fn number_in<T: PartialEq>(list: &[T], entry: T) -> i32 {
    list.iter().position(|it| *it == entry).map_or(0, |place| place as i32 + 1)
}

/// Matches the game's names with the catalogue's. It fails unless each side has all of the other's.
pub(super) fn learn() -> Result<(), String> {
    let mut species = Vec::new();
    for number in 0..SPECIES {
        let name = species_row(number).follow(0).map(Address::text).unwrap_or_default();
        // A werecreature's two forms have one name, and the animal's comes first.
        let is_it = |kind: &MonsterKind| {
            kind.shown_as.unwrap_or(kind.name) == name && !species.contains(kind)
        };
        let forms = MonsterKind::IN_ANY_GAME.iter().copied().filter(is_it);
        species.push(forms.min_by_key(|kind| kind.shown_as).ok_or_else(|| unknown(&name))?);
    }
    let class_of = |number| CLASSES.get(object_type(number).get::<u8>(21).wrapping_sub(1) as usize);
    let classes: Option<Vec<_>> = (0..OBJECT_TYPES).map(|it| class_of(it).copied()).collect();
    let classes = classes.ok_or("it has a class of objects that quaff does not know")?;
    let (mut items, mut looks) = (Vec::new(), Vec::new());
    for (number, &class) in classes.iter().enumerate() {
        let word = |offset| game().obj_descr.follow(16 * number + offset).map(Address::text);
        let name = word(0).filter(|_| class != ItemClass::Strange);
        items.push(name.map(|name| item_named(&name, class)).transpose()?);
        looks.push(word(8).map(|look| look_named(&look, class)).transpose()?);
    }
    if let Some(kind) =
        quaff_catalog::Content::NETHACK.items.iter().find(|&&kind| !items.contains(&Some(kind)))
    {
        return Err(format!("it has no {}", kind.name));
    }
    let artifacts = (1..=Artifact::ALL.len() as i32).map(|number| {
        let name = (game().artiname)(number).text();
        Artifact::parse(&name).map_err(|_| unknown(&name))
    });
    let artifacts = artifacts.collect::<Result<_, _>>()?;
    KINDS.get_or_init(|| Kinds { species, items, classes, looks, artifacts });
    Ok(())
}

fn unknown(name: &str) -> String {
    format!("it has a {name:?}, which quaff does not know")
}

fn item_named(name: &str, class: ItemClass) -> Result<ItemKind, String> {
    // The catalogue has short names for these two.
    let short = name.trim_start_matches("skeleton ").trim_start_matches("expensive ");
    let names = [short.to_owned(), format!("{class} of {name}")];
    let is_it = |kind: &ItemKind| kind.class == class && names.iter().any(|it| it == kind.name);
    ItemKind::IN_ANY_GAME.iter().copied().find(is_it).ok_or_else(|| unknown(name))
}

fn look_named(look: &str, class: ItemClass) -> Result<Appearance, String> {
    let nouns = [class.id(), "stone", "book"].map(|noun| format!("{look} {noun}"));
    let names = nouns.into_iter().chain([format!("{class} labeled {look}"), look.to_owned()]);
    let mut found = names.map(|name| Appearance::IN_ANY_GAME.iter().find(|it| it.name == name));
    found.find_map(|look| look.copied()).ok_or_else(|| unknown(look))
}
