//! What may be dipped, read, zapped, applied, cast, engraved, ridden and bought.

use quaff_catalog::effects::ToolUse;
use quaff_catalog::{Flag, ItemClass, ItemKind, Magic, Quality, Set, Spell, Terrain, set};
use quaff_protocol::{
    Aim, Attitude, Condition, Encumbrance, Item, Letter, Monster, MonsterCondition, Observation,
    Reason, Refusal, Vessel,
};

use super::gear::{carried, underfoot, within_reach};
use super::requirements::{
    Verdict, count_within, has_hands, has_strength_to_spare, is_trapped, unless,
};

const AROUND: Set<Aim> = set![Aim: N, Ne, E, Se, S, Sw, W, Nw];

fn is_fit(view: &Observation) -> Verdict {
    has_hands(view).and(has_strength_to_spare(view))
}

fn aimed_within(aims: Set<Aim>, dir: Option<Aim>) -> Verdict {
    unless(!dir.is_some_and(|dir| aims.contains(dir)), Reason::BadDirection)
}

fn charged(view: &Observation, slot: Letter) -> Verdict {
    unless(carried(view, slot)?.charges == Some(0), Reason::NoCharges.about(slot))
}

pub(super) fn dip(view: &Observation, slot: Letter, into: Vessel) -> Verdict {
    carried(view, slot)?;
    if let Vessel::Potion(bottle) = into {
        unless(
            carried(view, bottle)?.class != ItemClass::Potion,
            Reason::NotAPotion.about(bottle),
        )?;
        return unless(bottle == slot, Reason::SameItem);
    }
    let (here, is_pool) = (view.hero.pos(), |pos| view.map.at(pos) == Terrain::Water);
    let has_tap = matches!(view.map.at(here), Terrain::Fountain | Terrain::Sink);
    unless(!has_tap && !here.neighbors().chain([here]).any(is_pool), Reason::NoWater)?;
    unless(!view.hero.reaches_floor, Reason::OutOfReach)
}

pub(super) fn read(view: &Observation, slot: Letter) -> Verdict {
    let text = carried(view, slot)?;
    // A label that has been seen can be spoken from memory.
    let by_heart = text.class == ItemClass::Scroll && text.appearance.is_some();
    let readable = matches!(text.class, ItemClass::Scroll | ItemClass::Spellbook);
    unless(!readable, Reason::NotReadable.about(slot))?;
    unless(view.hero.is(Condition::Blind) && !by_heart, Reason::Blind)?;
    has_strength_to_spare(view)
}

pub(super) fn zap(view: &Observation, slot: Letter, dir: Option<Aim>) -> Verdict {
    let wand = carried(view, slot)?;
    unless(wand.class != ItemClass::Wand, Reason::NotAWand.about(slot))?;
    let is_aimed = wand.kind.and_then(|kind| kind.magic).is_none_or(|magic| magic.range.is_some());
    unless(is_aimed && dir.is_none(), Reason::BadDirection)?;
    charged(view, slot).and(is_fit(view))
}

/// Empty for a spell that is not aimed.
pub(super) fn aims_of_spell(spell: Spell) -> Set<Aim> {
    if spell.magic.range.is_some() { AROUND | set![Aim: Oneself] } else { Set::EMPTY }
}

pub(super) fn cast(view: &Observation, spell: Spell, dir: Option<Aim>) -> Verdict {
    unless(view.hero.spells.chance(spell).is_none(), Reason::NoSuchSpell)?;
    let aims = aims_of_spell(spell);
    if !aims.is_empty() && (dir.is_some() || spell.magic == Magic::Striking) {
        aimed_within(aims, dir)?;
    }
    unless(view.hero.energy < spell.energy.into(), Reason::NoEnergy)?;
    is_fit(view)
}

/// Empty for what is applied without a direction, and `None` for what cannot be applied.
pub(super) fn aims_of_tool(kind: ItemKind) -> Option<Set<Aim>> {
    Some(match kind.tool? {
        ToolUse::Tinning | ToolUse::Curing | ToolUse::Lighting => Set::EMPTY,
        ToolUse::Saddling | ToolUse::Unlocking | ToolUse::Flashing => AROUND,
        ToolUse::Listening => AROUND | set![Aim: Oneself],
        ToolUse::Digging => AROUND | set![Aim: Down],
        _ => return None,
    })
}

pub(super) fn apply(
    view: &Observation,
    slot: Letter,
    dir: Option<Aim>,
    corpse: (Option<Letter>, Option<u32>),
) -> Verdict {
    let tool = carried(view, slot)?.kind.and_then(|kind| kind.tool.zip(aims_of_tool(kind)));
    let (purpose, aims) = tool.ok_or(Reason::NotATool.about(slot))?;
    if !aims.is_empty() {
        aimed_within(aims, dir)?;
    }
    charged(view, slot).and(is_fit(view))?;
    let ahead = dir.and_then(Aim::dir).map(|dir| view.hero.pos().step(dir));
    match purpose {
        ToolUse::Tinning => corpse_to_tin(view, corpse).map(drop),
        ToolUse::Listening => unless(view.hero.is(Condition::Deaf), Reason::Deaf),
        ToolUse::Saddling => {
            let bare =
                steed_toward(view, dir).is_some_and(|steed| !steed.is(MonsterCondition::Saddled));
            unless(!bare, Reason::NoSteed)
        }
        ToolUse::Unlocking => {
            unless(ahead.is_none_or(|pos| view.map.at(pos) != Terrain::ClosedDoor), Reason::NoDoor)
        }
        ToolUse::Digging if ahead.is_none() => unless(!view.hero.reaches_floor, Reason::OutOfReach)
            .and(unless(is_trapped(view), Reason::Trapped)),
        _ => Ok(()),
    }
}

/// The corpse in this slot or with this id, or without either, the first here or else carried.
pub(crate) fn corpse_to_tin(
    view: &Observation,
    named: (Option<Letter>, Option<u32>),
) -> Result<&Item, Refusal> {
    let is_whole = |item: &&Item| {
        item.kind.is_some_and(|kind| kind.has(Quality::Carcass)) && !item.partly_eaten
    };
    let corpse = match named {
        (Some(slot), None) => Some(carried(view, slot)?),
        (None, Some(id)) => Some(within_reach(view, Some(id))?),
        (None, None) => {
            let lying = view.objects_at(view.hero.pos());
            let free = lying.filter(|item| view.hero.reaches_floor && item.price.is_none());
            free.chain(&view.inventory).find(is_whole)
        }
        (Some(_), Some(_)) => return Err(Reason::ItemOrObject.into()),
    };
    corpse.filter(is_whole).ok_or(Reason::NoCorpse.into())
}

pub(super) fn engrave(view: &Observation) -> Verdict {
    use Terrain::*;
    let dusty = matches!(
        view.map.at(view.hero.pos()),
        Floor | Corridor | Doorway | OpenDoor | StairsUp | StairsDown | Ice | Bridge
    );
    unless(!view.hero.reaches_floor, Reason::OutOfReach)?;
    unless(!dusty, Reason::NoDust)?;
    is_fit(view)
}

fn steed_toward(view: &Observation, aim: Option<Aim>) -> Option<&Monster> {
    let beast = view.monster_at(view.hero.pos().step(aim?.dir()?))?;
    (beast.attitude == Attitude::Tame && beast.kind.has(Flag::Steed)).then_some(beast)
}

pub(super) fn ride(view: &Observation, dir: Option<Aim>) -> Verdict {
    let hero = &view.hero;
    unless(is_trapped(view), Reason::Trapped)?;
    if hero.steed.is_some() {
        return Ok(());
    }
    let unfit = hero.is(Condition::Hallucinating)
        || hero.is(Condition::WoundedLegs)
        || hero.encumbrance > Encumbrance::Burdened;
    unless(unfit, Reason::UnfitToRide)?;
    let saddled = steed_toward(view, dir).is_some_and(|steed| steed.is(MonsterCondition::Saddled));
    unless(!saddled, Reason::NoSteed).and(has_hands(view))
}

/// The ware that `object` names, or without it the first one here, and its price.
pub(crate) fn ware(view: &Observation, object: Option<u32>) -> Result<(&Item, u32), Refusal> {
    let first = view.objects_at(view.hero.pos()).find(|item| item.price.is_some());
    let item = underfoot(view, object.or(first.map(|item| item.id)))?;
    Ok((item, item.price.ok_or(Reason::NotForSale)?))
}

pub(super) fn buy(view: &Observation, object: Option<u32>, count: Option<u32>) -> Verdict {
    let (item, price) = ware(view, object)?;
    count_within(count, item.count)?;
    let cost = price.checked_mul(count.unwrap_or(item.count));
    unless(cost.is_none_or(|cost| cost > view.hero.gold), Reason::NoGold)
}
