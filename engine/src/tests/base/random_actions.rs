//! The actions of random play.

use quaff_catalog::{ItemClass, ItemKind, MonsterKind, Named, Skill, Spell, Terrain};
use quaff_protocol::scenario::ItemPhrase;
use quaff_protocol::{
    Action, Aim, Decline, HEIGHT, Hunger, Item, Letter, Observation, Pos, Vessel, WIDTH,
};

use crate::rng::Stream;
use crate::{Game, legality};

/// How many types of action [`any_action`] and [`choose`] make between them: all but `quit`.
pub(super) const VERBS: usize = 29;

/// An action that will be accepted, of a mix that keeps a hero busy and mostly alive.
pub(in crate::tests) fn choose(game: &Game, dice: &mut Stream) -> Action {
    let view = game.observation();
    loop {
        let action = match dice.below(120) {
            0 => Action::Wait { count: Some(dice.die(20) as u32) },
            1 => Action::Search { count: Some(dice.die(20) as u32) },
            2 => journey(view, dice),
            3..45 => Action::Move { dir: dice.direction() },
            45..55 => Action::PickUp { object: None },
            55..65 => Action::Descend,
            65..69 => Action::Buy { object: None, count: dice.one_in(2).then_some(1) },
            69..75 => Action::Ride { dir: Some(dice.direction().into()) },
            75..85 if view.branch.is_some() => rarer_action(view, dice),
            _ => any_action(view, dice),
        };
        let is_rash = match action {
            Action::Ascend => view.depth == 1,
            Action::Move { dir } => view.map.at(view.hero.pos().step(dir)) == Terrain::Lava,
            Action::Eat { .. } => view.hero.hunger == Hunger::Satiated,
            Action::Ride { .. } => view.hero.steed.is_some(),
            Action::Read { genocide, .. } => genocide.is_some_and(|kind| kind.symbol == '@'),
            _ => false,
        };
        if (!is_rash || dice.one_in(20))
            && legality::check(view, &game.knowledge.walkable, action).is_ok()
        {
            return action;
        }
    }
}

/// To the stairs down if they are known, or to anywhere near.
fn journey(view: &Observation, dice: &mut Stream) -> Action {
    let mut known = view.map.iter();
    let stairs = dice.one_in(3).then(|| known.find(|(_, at)| *at == Terrain::StairsDown)).flatten();
    let here = view.hero.pos();
    let near = Pos::new(here.x + dice.between(-8, 8), here.y + dice.between(-4, 4));
    let Pos { x, y } = stairs.map_or(near, |(pos, _)| pos);
    Action::Travel { x, y }
}

fn perhaps<T>(dice: &mut Stream, make: impl FnOnce(&mut Stream) -> T) -> Option<T> {
    dice.one_in(2).then(|| make(dice))
}

/// Mostly the slot of an item of this class, and now and then any slot, even an empty one.
fn any_slot(view: &Observation, class: Option<ItemClass>, dice: &mut Stream) -> Letter {
    let class = class.filter(|_| !dice.one_in(5));
    let fitting =
        view.inventory.iter().filter(|item| class.is_none_or(|class| item.class == class));
    let carried = dice.pick(fitting).and_then(|item| item.slot).filter(|_| !dice.one_in(20));
    carried.or_else(|| Letter::all().nth(dice.below(Letter::COUNT as i32) as usize)).unwrap()
}

fn any_object(view: &Observation, dice: &mut Stream) -> u32 {
    let (here, anywhere) = (view.hero.pos(), dice.one_in(5));
    let lying = view.objects.iter().filter(|item| anywhere || item.pos() == Some(here));
    dice.pick(lying).map_or(u32::MAX, |object| object.id)
}

fn any_square(dice: &mut Stream) -> Pos {
    let on_map = Pos::new(dice.below(WIDTH), dice.below(HEIGHT));
    if dice.one_in(10) { Pos::new(i32::MIN, i32::MAX) } else { on_map }
}

fn any_kind(dice: &mut Stream) -> MonsterKind {
    dice.pick_from(MonsterKind::ALL)
}

fn any_wish(dice: &mut Stream) -> ItemPhrase {
    let wishes =
        ["3 blessed scrolls of genocide", "Amulet of Yendor", "troll corpse", "+7 helmet (worn)"];
    dice.pick_from(&wishes).parse().unwrap()
}

/// Any action but `travel` and `quit`, sensible or not, with any answers.
pub(super) fn any_action(view: &Observation, dice: &mut Stream) -> Action {
    use ItemClass::*;
    let (dir, aim) = (dice.direction(), dice.pick_from(Aim::ALL));
    let aimed = (!dice.one_in(4)).then_some(aim);
    let slot = |class, dice: &mut Stream| any_slot(view, class, dice);
    let object = |dice: &mut Stream| perhaps(dice, |dice| any_object(view, dice));
    match dice.below(38) {
        0 => Action::Move { dir },
        1 => Action::Attack { dir },
        2 => Action::Open { dir },
        3 => Action::Close { dir },
        4 => Action::Kick { dir },
        5 => Action::Chat { dir },
        6 => dice.pick_from(&[Action::WAIT, Action::SEARCH, Action::Pray]),
        7 => Action::Ascend,
        8 => Action::Descend,
        9 => Action::PickUp { object: object(dice) },
        10 => Action::Drop { item: slot(None, dice), count: perhaps(dice, |_| 1) },
        11 | 12 => Action::Quaff {
            item: slot(Some(Potion), dice),
            escape: dice.one_in(9),
            wish: perhaps(dice, any_wish),
            form: perhaps(dice, any_kind),
        },
        13 | 14 => Action::Throw { item: slot(None, dice), dir: aim },
        15 => Action::Wield { item: perhaps(dice, |dice| slot(Some(Weapon), dice)) },
        16 | 17 => Action::Wear { item: slot(dice.pick_from(&[Armor, Ring, Tool]).into(), dice) },
        18 => Action::TakeOff { item: slot(dice.pick_from(&[Armor, Ring, Tool]).into(), dice) },
        19..=21 => Action::Eat {
            item: perhaps(dice, |dice| slot(Some(Food), dice)),
            object: object(dice),
            decline: perhaps(dice, |dice| dice.pick_from(Decline::ALL)),
        },
        22 | 23 => Action::Dip {
            item: slot(perhaps(dice, |_| Potion), dice),
            into: perhaps(dice, |dice| slot(Some(Potion), dice))
                .map_or(Vessel::Here, Vessel::Potion),
        },
        24 | 25 => Action::Read {
            item: slot(dice.pick_from(&[Scroll, Scroll, Spellbook]).into(), dice),
            genocide: perhaps(dice, any_kind),
            identify: perhaps(dice, |dice| [slot(None, dice)].into_iter().collect()),
            to: perhaps(dice, any_square),
        },
        26..=28 => Action::Zap {
            item: slot(Some(Wand), dice),
            dir: aimed,
            to: perhaps(dice, any_square),
            form: perhaps(dice, any_kind),
        },
        29..=32 => Action::Apply {
            item: slot(Some(Tool), dice),
            dir: aimed,
            object: object(dice),
            corpse: perhaps(dice, |dice| slot(Some(Food), dice)),
        },
        33 => Action::Cast {
            spell: dice.pick_from(if view.branch.is_some() {
                Spell::IN_ANY_GAME
            } else {
                Spell::ALL
            }),
            dir: aimed,
        },
        34 => Action::Engrave { text: dice.one_in(3).then(|| " x?".parse().unwrap()) },
        35 => Action::Ride { dir: aimed },
        36 => Action::Buy { object: object(dice), count: None },
        _ => Action::Sell { item: slot(None, dice), count: perhaps(dice, |_| 1) },
    }
}

/// One of the actions that the small game lacks.
fn rarer_action(view: &Observation, dice: &mut Stream) -> Action {
    let (aim, item) = (dice.pick_from(Aim::ALL), any_slot(view, None, dice));
    let tool = perhaps(dice, |dice| any_slot(view, Some(ItemClass::Tool), dice));
    let skill = dice.pick(view.can_enhance.iter().flatten().copied()).unwrap_or(Skill::Dagger);
    let object = perhaps(dice, |dice| any_object(view, dice));
    dice.pick_from(&[
        Action::Drink,
        Action::Pay,
        Action::Loot { item: tool, object },
        Action::Stash { item, into: tool, object },
        Action::Force,
        Action::Quiver { item: Some(item) },
        Action::Fire { dir: aim },
        Action::Offer { item: Some(item), object: None },
        Action::Enhance { skill },
        Action::Untrap { dir: aim },
        Action::Sit,
        Action::Rub { item, on: tool },
    ])
}

/// The action as a list would have it: its object named, and without what is free or not needed.
pub(super) fn as_listed(view: &Observation, action: Action) -> Action {
    let first_here = |test: fn(&&Item) -> bool| {
        view.objects_at(view.hero.pos()).find(test).map_or(u32::MAX, |item| item.id)
    };
    let kind_in = |slot| view.item(slot).and_then(|item| item.kind);
    match action {
        Action::PickUp { object: None } => Action::pick_up(first_here(|_| true)),
        Action::Buy { object: None, .. } => Action::buy(first_here(|item| item.price.is_some())),
        Action::Drop { item, .. } => Action::drop(item),
        Action::Sell { item, .. } => Action::sell(item),
        Action::Quaff { item, .. } => Action::quaff(item),
        Action::Read { item, .. } => Action::read(item),
        Action::Eat { item, object, .. } => Action::Eat { item, object, decline: None },
        Action::Engrave { .. } => Action::ELBERETH,
        Action::Ride { .. } if view.hero.steed.is_some() => Action::Ride { dir: None },
        Action::Cast { spell, .. } if spell.magic.range.is_none() => {
            Action::Cast { spell, dir: None }
        }
        Action::Zap { item, dir, .. } => {
            let magic = kind_in(item).and_then(|kind| kind.magic);
            Action::zap(item, dir.filter(|_| magic.is_none_or(|magic| magic.range.is_some())))
        }
        Action::Apply { item, dir, object, corpse } => match kind_in(item) {
            Some(ItemKind::TinningKit) => Action::Apply { item, dir: None, object, corpse },
            Some(ItemKind::UnicornHorn | ItemKind::OilLamp | ItemKind::PotionOfOil) => {
                Action::apply(item, None)
            }
            _ => Action::apply(item, dir),
        },
        plain => plain,
    }
}
