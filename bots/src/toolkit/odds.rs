//! The odds of a fight: what it will cost, and how likely the next turns are to kill the hero.

use quaff_catalog::{
    Attack, AttackEffect, AttackMethod, Dice, Feature, Magic, MonsterKind, Race, Trait,
};
use quaff_protocol::{Actor, Condition, Encumbrance, EventKind, Item, Monster, Observation};

use super::pack::mean;
use super::prowess::{Prowess, Target, weapon_of};
use super::threat::{Threat, foes};

/// How often Elbereth, written in the dust, comes out wrong.
const SLIP: f32 = 0.28;
/// Foes that are further off than this play no part in a fight yet.
const HORIZON: i32 = 7;

/// Humans, elves and minotaurs ignore the word. Nearly all other monsters fear it.
pub fn fears_elbereth(monster: &Monster) -> bool {
    monster.kind.symbol != '@'
        && !matches!(monster.kind, MonsterKind::Minotaur | MonsterKind::Pestilence)
        && !monster.kind.has_feature(Feature::IgnoresElbereth)
}

/// What a hallucinating hero sees says nothing, so a typical foe stands in.
fn species(view: &Observation, monster: &Monster) -> MonsterKind {
    match view.depth {
        _ if !view.hero.is(Condition::Hallucinating) => monster.kind,
        ..=4 => MonsterKind::HillOrc,
        5..=8 => MonsterKind::Rothe,
        _ => MonsterKind::Jaguar,
    }
}

fn is_resisted(view: &Observation, effect: AttackEffect) -> bool {
    use AttackEffect::*;
    let resistance = match effect {
        Fire => Trait::FireResistance,
        Cold => Trait::ColdResistance,
        Shock => Trait::ShockResistance,
        Sleep => Trait::SleepResistance,
        Poison | PoisonDex | PoisonCon => Trait::PoisonResistance,
        _ => return false,
    };
    view.hero.traits.contains(resistance)
}

/// The damage of one attack, if it hits.
fn wound(view: &Observation, kind: MonsterKind, attack: &Attack, level: u8) -> Threat {
    use AttackEffect::*;
    let is_resisted = is_resisted(view, attack.effect);
    let dice = match attack.effect {
        Blind | Hallucinate | Confuse | DrainEnergy => return Threat::default(),
        Fire | Cold | Shock if is_resisted => return Threat::default(),
        MageSpell | PriestSpell => Dice::new(level / 2 + 1, 6),
        _ => attack.dice,
    };
    let weapon = Dice::new(1, if kind.race == Some(Race::Dwarf) { 10 } else { 6 });
    let mut wound = Threat::default();
    for dice in (attack.method == AttackMethod::Weapon).then_some(weapon).into_iter().chain([dice])
    {
        wound.worst += dice.max();
        wound.mean += mean(dice);
        wound.variance +=
            f32::from(dice.count) * (f32::from(dice.sides).powi(2) - 1.0).max(0.0) / 12.0;
    }
    // These come only now and then, but cost much.
    if matches!(attack.effect, Poison | PoisonDex | PoisonCon | Sleep | Paralyze) && !is_resisted {
        wound = Threat {
            worst: wound.worst + 12,
            mean: wound.mean + 1.5,
            variance: wound.variance + 12.0,
        };
    }
    wound
}

/// From one action of a monster that stands next to the hero.
fn per_action(view: &Observation, monster: &Monster) -> Threat {
    let (kind, ac) = (species(view, monster), view.hero.ac as f32);
    let level = kind.level_at(view.depth, view.hero.level);
    let armor = if ac < 0.0 { (ac - 1.0) / 2.0 } else { ac };
    let mut total = Threat::default();
    for (index, attack) in (0_u8..).zip(kind.active_attacks()) {
        let roll = ((9.0 + f32::from(level) + armor) / f32::from(20 + index)).clamp(0.05, 1.0);
        let chance = match attack.method {
            AttackMethod::DeathBurst => continue,
            AttackMethod::Spell | AttackMethod::Breath | AttackMethod::Spit => 0.3,
            AttackMethod::Gaze | AttackMethod::Explode => 0.8,
            AttackMethod::Hug => roll * roll,
            _ => roll,
        };
        let wound = wound(view, kind, attack, level);
        let usual = (wound.mean + armor.min(0.0)).max(wound.mean.min(1.0));
        total.worst += wound.worst;
        total.mean += chance * usual;
        total.variance += chance * (wound.variance + (1.0 - chance) * usual * usual);
    }
    total
}

/// The actions that a monster gets for each of the hero's.
pub(crate) fn pace(view: &Observation, monster: &Monster) -> f32 {
    let load = match view.hero.encumbrance {
        Encumbrance::Unencumbered => 1.0,
        Encumbrance::Burdened => 0.75,
        _ => 0.5,
    };
    let own = view.hero.form.map_or(12, |form| form.speed.max(1));
    f32::from(species(view, monster).speed) / (f32::from(own) * load)
}

/// The mean damage of a turn next to it.
pub(crate) fn damage_per_turn(view: &Observation, monster: &Monster) -> f32 {
    per_action(view, monster).mean * pace(view, monster)
}

/// The most that its passive defense does to one who strikes it.
pub(crate) fn worst_backlash(view: &Observation, monster: &Monster) -> i32 {
    let level = monster.kind.level_at(view.depth, view.hero.level);
    let passive = monster.kind.passive().filter(|attack| !is_resisted(view, attack.effect));
    passive.map_or(0, |Attack { dice, .. }| {
        i32::from(if dice.count == 0 { level + 1 } else { dice.count }) * i32::from(dice.sides)
    })
}

/// The damage of a wand that a monster has just zapped, if it is a weapon.
fn attack_dice(view: &Observation, wand: &Item) -> Option<Dice> {
    let mut hits = view.events.iter().filter_map(|event| match event.kind {
        EventKind::MagicHit { target: Actor::Hero, magic, resisted: false } => Some(magic),
        _ => None,
    });
    let magic = hits.next().or(wand.kind.and_then(|kind| kind.magic))?;
    let is_immune = magic.resisted_by.is_some_and(|it| view.hero.traits.contains(it));
    match magic {
        _ if is_immune => None,
        Magic::Striking | Magic::MagicMissile => magic.dice,
        Magic::Fire | Magic::Cold | Magic::Sleep | Magic::OtherAimed => Some(Dice::new(6, 6)),
        _ => None,
    }
}

impl Threat {
    /// The chance that it comes to so much, by the normal distribution.
    fn reaches(self, damage: i32) -> f32 {
        if self.worst < damage {
            return 0.0;
        }
        let z = (damage as f32 - 0.5 - self.mean) / self.variance.max(0.25).sqrt();
        // A polynomial, since `exp` may differ from one machine to the next.
        let base = 1.0 + z.abs() * (0.196_854 + z.abs() * (0.115_194 + z * z * 0.019_527));
        let tail = 0.5 / (base * base * base * base);
        if z < 0.0 { 1.0 - tail } else { tail }
    }
}

/// The fight that the hero is in, or is about to be in.
#[derive(Clone, Default)]
pub struct Odds {
    /// Each monster's id, the damage that it has probably taken, and when it last took any.
    wounds: Vec<(u32, f32, u32)>,
    /// The ids of the monsters that have zapped an attack wand, each with its dice.
    wands: Vec<(u32, Dice)>,
    /// The chance of death within one to five turns, for a hero who stands idle.
    by_turns: [f32; 5],
    pub(crate) prowess: Prowess,
}

impl Odds {
    pub(super) fn observe(&mut self, view: &Observation) {
        self.wounds.retain(|wound| view.turn < wound.2 + 150);
        for event in &view.events {
            let (id, damage) = match event.kind {
                EventKind::Zapped { who: Actor::Monster { id, .. }, item } => {
                    let dice =
                        attack_dice(view, &item).filter(|_| self.wands.iter().all(|it| it.0 != id));
                    self.wands.extend(dice.map(|dice| (id, dice)));
                    continue;
                }
                EventKind::Attack {
                    attacker: Actor::Hero,
                    target: Actor::Monster { id, kind },
                    hit: true,
                    missile,
                    ..
                } => match missile {
                    Some(_) => (id, 3.5),
                    None => (id, self.prowess.blow(view, view.wielded(), Target::of(kind)).1),
                },
                EventKind::MagicHit { target: Actor::Monster { id, .. }, .. } => (id, 8.0),
                _ => continue,
            };
            self.wounds.push((id, damage, event.turn));
        }
        self.by_turns = [1, 2, 3, 4, 5].map(|turns| self.damage(view, turns).reaches(view.hero.hp));
    }

    /// From as many of the nearest foes as can get at the hero.
    fn damage(&self, view: &Observation, turns: i32) -> Threat {
        let here = view.hero.pos();
        let mut total = Threat::from_unseen(view, turns);
        let mut near = Vec::from_iter(Self::near_foes(view));
        near.sort_by_key(|foe| foe.pos().distance(here));
        let is_open = |pos| view.map.at(pos).passable || view.monster_at(pos).is_some();
        for foe in
            near.into_iter().take(here.neighbors().filter(|&pos| is_open(pos)).count().max(1))
        {
            let (pace, approach) = (pace(view, foe), (foe.pos().distance(here) - 1).max(0));
            if let Some(&(_, dice)) = self.wands.iter().find(|it| it.0 == foe.id) {
                let (zaps, each) = (0.6 * turns as f32, mean(dice));
                total.worst += dice.max() * turns;
                total.mean += zaps * each;
                total.variance += zaps * 0.5 * each * each;
            }
            let most = pace.ceil() as i32 * turns - approach;
            if most > 0 {
                let (one, luck) = (per_action(view, foe), pace.fract() * (1.0 - pace.fract()));
                let actions = (pace * turns as f32 - approach as f32).max(0.1);
                total.worst += one.worst * most;
                total.mean += one.mean * actions;
                total.variance +=
                    one.variance * actions + luck * turns as f32 * one.mean * one.mean;
            }
        }
        total
    }

    pub(crate) fn near_foes(view: &Observation) -> impl Iterator<Item = &Monster> + Clone {
        foes(view).filter(|foe| foe.pos().distance(view.hero.pos()) <= HORIZON)
    }

    /// Whether it has a burning gaze, or has been seen to zap an attack wand.
    pub(crate) fn outranges_elbereth(&self, view: &Observation, monster: &Monster) -> bool {
        let burns = |it: &Attack| {
            (it.method, it.effect) == (AttackMethod::Gaze, AttackEffect::Fire)
                && !is_resisted(view, it.effect)
        };
        self.wands.iter().any(|wand| wand.0 == monster.id)
            || species(view, monster).attacks.iter().any(burns)
    }

    /// The chance that the foes kill a hero who stands idle for so many turns, from 1 to 5.
    pub fn death_within(&self, turns: usize) -> f32 {
        self.by_turns[turns.clamp(1, 5) - 1]
    }

    /// The chance of death for a hero who fights one more turn, and only then writes Elbereth until
    /// it comes out right.
    pub fn risk_of_fighting_on(&self) -> f32 {
        self.by_turns
            .iter()
            .rev()
            .fold(self.by_turns[4], |later, &by_then| (1.0 - SLIP) * by_then + SLIP * later)
    }

    /// The blows that it will probably take to kill it, misses included.
    pub(crate) fn blows_to_kill(&self, view: &Observation, monster: &Monster) -> f32 {
        let kind = species(view, monster);
        let whole = 4.5 * f32::from(kind.level_at(view.depth, view.hero.level)).max(0.55);
        let whole = kind.hit_points.map_or(whole, mean);
        let taken: f32 = self.wounds.iter().filter(|it| it.0 == monster.id).map(|it| it.1).sum();
        let weapons = view.inventory.iter().filter(|item| weapon_of(item).is_some());
        let weapons = weapons.map(Some).chain([None]);
        let blows = weapons.map(|held| self.prowess.blow(view, held, Target::of(kind)));
        let (chance, damage) =
            blows.fold(
                (0.05, 1.0),
                |best, blow| {
                    if blow.0 * blow.1 > best.0 * best.1 { blow } else { best }
                },
            );
        ((whole - taken).max(0.25 * whole) / damage + 0.5).max(1.0) / chance
    }

    /// The HP that killing it in melee is likely to cost, after the blows that it has taken.
    pub fn cost(&self, view: &Observation, monster: &Monster) -> f32 {
        let backlash = worst_backlash(view, monster) as f32 / 4.0;
        (damage_per_turn(view, monster) + backlash) * (self.blows_to_kill(view, monster) - 0.5)
    }

    /// The HP that killing all the foes nearby is likely to cost, one after the other.
    pub fn cost_of_all(&self, view: &Observation) -> f32 {
        Self::near_foes(view).map(|foe| self.cost(view, foe)).sum()
    }

    /// Whether a fight with it may well be lost, even from full health.
    pub fn is_overwhelming(&self, view: &Observation, monster: &Monster) -> bool {
        let (most, one) = (view.hero.max_hp, per_action(view, monster));
        let is_deadly =
            || self.cost(view, monster) > 1.1 * most as f32 || one.reaches(most * 3 / 4) > 0.05;
        one.mean > 0.0 && !view.hero.is(Condition::Hallucinating) && is_deadly()
    }
}
