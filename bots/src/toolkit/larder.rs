//! Which corpses are safe to eat, and how much more the hero can hold.

use quaff_catalog::{AttackEffect, Feature, Flag, ItemKind, MonsterKind, Race, Role, Trait};
use quaff_protocol::{Actor, Condition, EventKind, Hero, Hunger, Item, Monster, Observation, Pos};

use super::threat::has_attack;

/// A corpse may be tainted from the age of 60.
const FRESH_TURNS: u32 = 48;
/// A meal that begins on a full stomach chokes at 2,000.
const SAFE_NUTRITION: u32 = 1600;

#[derive(Clone)]
struct Kill {
    kind: MonsterKind,
    pos: Pos,
    turn: u32,
    /// Whether it may have died a step away from where it was last seen.
    may_have_moved: bool,
    /// A corpse with no higher id was there before.
    newest_id: u32,
    /// The id of its corpse, once that has been seen.
    corpse: Option<u32>,
}

impl Kill {
    /// The top of a pile is its newest item, and gets its id first.
    fn look_for_corpse(&mut self, view: &Observation) {
        let reach = i32::from(std::mem::take(&mut self.may_have_moved));
        let is_it = |item: &&Item| {
            (item.kind, item.species) == (Some(ItemKind::Corpse), Some(self.kind))
                && item.id > self.newest_id
                && item.pos().is_some_and(|pos| pos.distance(self.pos) <= reach)
        };
        self.corpse = self.corpse.or_else(|| Some(view.objects.iter().find(is_it)?.id));
    }
}

/// The monsters that the hero has lately seen die.
#[derive(Clone, Default)]
pub struct Larder {
    kills: Vec<Kill>,
    newest_id: u32,
    /// The most nutrition that the hero can have.
    fullness: u32,
    turn: u32,
}

impl Larder {
    /// `before` has the monsters of the last observation.
    pub(super) fn observe(&mut self, view: &Observation, before: &[Monster]) {
        self.kills.retain(|kill| view.turn < kill.turn + FRESH_TURNS);
        self.fullness = self.fullness.saturating_sub(view.turn.saturating_sub(self.turn));
        for event in &view.events {
            match event.kind {
                EventKind::DepthChanged { .. } => self.kills.clear(),
                EventKind::Ate { item, .. } => self.fullness += nutrition(&item),
                EventKind::Killed { victim: Actor::Monster { id, kind }, by } => {
                    let victim = before.iter().find(|monster| monster.id == id);
                    let victim = victim.filter(|_| !view.hero.is(Condition::Hallucinating));
                    self.kills.extend(victim.map(|victim| Kill {
                        kind,
                        pos: victim.pos(),
                        turn: event.turn,
                        may_have_moved: by != Some(Actor::Hero),
                        newest_id: self.newest_id,
                        corpse: None,
                    }));
                }
                _ => {}
            }
        }
        self.kills.iter_mut().for_each(|kill| kill.look_for_corpse(view));
        self.fullness = match view.hero.hunger {
            Hunger::Satiated if self.turn == 0 => SAFE_NUTRITION,
            Hunger::Satiated => self.fullness.max(1000),
            Hunger::NotHungry if self.turn == 0 => 1000,
            Hunger::NotHungry => self.fullness.clamp(150, 1000),
            _ => 150,
        };
        self.turn = view.turn;
        self.newest_id = self.newest_id.max(view.objects.last().map_or(0, |item| item.id));
    }

    /// The corpses on this level that are fresh, do the hero no harm, and are not too much to eat.
    pub fn meals<'a>(&'a self, view: &'a Observation) -> impl Iterator<Item = &'a Item> + Clone {
        let floor = if self.kills.is_empty() { &[] } else { &view.objects[..] };
        floor.iter().filter(move |item| {
            let Some((kind, pos)) = item.species.zip(item.pos()) else { return false };
            let has_room = view.hero.hunger != Hunger::Satiated
                || self.fullness + nutrition(item) < SAFE_NUTRITION;
            let is_undead =
                |kill: &Kill| kill.kind.was == Some(kind) && kill.pos.distance(pos) <= 1;
            // A stack has the mean age of its corpses, and a zombie leaves an old one.
            (item.count, item.price) == (1, None)
                && self.kills.iter().any(|kill| kill.corpse == Some(item.id))
                && !self.kills.iter().any(is_undead)
                && has_room
                && is_wholesome(&view.hero, kind)
        })
    }
}

/// Of one piece.
pub(crate) fn nutrition(food: &Item) -> u32 {
    match (food.kind, food.species) {
        (Some(ItemKind::Corpse), Some(kind)) => kind.nutrition.into(),
        (Some(ItemKind::Tin), _) => 100,
        (kind, _) => kind.and_then(|kind| kind.food).map_or(0, |food| food.nutrition.into()),
    }
}

/// Whether eating this is eating one's own kind, which costs Luck. Orcs and cavemen are exempt.
pub(crate) fn is_cannibalism(hero: &Hero, kind: MonsterKind) -> bool {
    (kind.race == Some(hero.race) || hero.form == Some(kind))
        && hero.race != Race::Orc
        && hero.role != Role::Caveman
}

/// Whether its meat does harm in the real game, from stunning the eater to turning them to stone.
pub(crate) fn has_side_effects(kind: MonsterKind) -> bool {
    use Feature::{DeadlyToEat, Lycanthrope, PetrifiesOnTouch, Shapeshifter};
    [DeadlyToEat, Lycanthrope, PetrifiesOnTouch, Shapeshifter].into_iter().any(|it| kind.has_feature(it))
        || kind.has(Flag::Teleports)
        || (kind.has(Flag::Domestic) && matches!(kind.symbol, 'd' | 'f'))
        // Bats, mimics, stalkers and quantum mechanics.
        || matches!(kind.symbol, 'B' | 'm' | 'E' | 'Q')
        || matches!(kind, MonsterKind::VioletFungus | MonsterKind::YellowMold)
        || [AttackEffect::Slime, AttackEffect::Stun].into_iter().any(|it| has_attack(kind, it))
}

/// Whether its meat is neither poison, acid nor a sin to this hero.
pub(crate) fn is_digestible(hero: &Hero, kind: MonsterKind) -> bool {
    let poisonous = kind.has(Flag::Poisonous) && !hero.traits.contains(Trait::PoisonResistance);
    !(poisonous || is_cannibalism(hero, kind) || kind.has(Flag::Acidic) || kind.has(Flag::Unique))
}

pub(crate) fn is_wholesome(hero: &Hero, kind: MonsterKind) -> bool {
    is_digestible(hero, kind) && !has_side_effects(kind)
}
