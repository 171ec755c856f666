//! How much a monster can hurt, going by the public tables.

use quaff_catalog::{AttackEffect, AttackMethod, BodySlot, Dice, Feature, MonsterKind, Trait};
use quaff_protocol::{
    Actor, Attitude, Condition, EventKind, Harm, Monster, MonsterCondition, Observation,
};

use super::pack::mean;

/// What a monster's weapon is taken to add, since the hero cannot see what it holds.
const GUESSED_WEAPON: Dice = Dice::new(1, 6);

/// Damage that the hero may take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Threat {
    /// If every blow lands and rolls its highest.
    pub worst: i32,
    /// The damage on average.
    pub mean: f32,
    /// The variance of the damage.
    pub variance: f32,
}

impl Threat {
    /// From one turn next to a monster that is free to attack.
    pub fn per_turn(view: &Observation, monster: &Monster) -> Self {
        let (round, pace) = (Self::per_action(view, monster), f32::from(monster.kind.speed) / 12.0);
        Self {
            worst: round.worst * most_actions(monster),
            mean: round.mean * pace,
            variance: round.variance * pace,
        }
    }

    /// From all monsters, between this move and the next, if the hero stays where it is.
    pub fn before_next_move(view: &Observation) -> Self {
        Self::within(view, 1)
    }

    /// From all monsters over some turns, if they close in and the hero stays where it is.
    pub fn within(view: &Observation, turns: i32) -> Self {
        let mut total = Self::from_unseen(view, turns);
        for monster in foes(view) {
            let approach = monster.pos().distance(view.hero.pos()) - 1;
            let actions = (i32::from(monster.kind.speed) * turns + 11) / 12 - approach;
            if actions > 0 {
                let round = Self::per_action(view, monster);
                total.worst += round.worst * actions;
                total.mean += round.mean * actions as f32;
                total.variance += round.variance * actions as f32;
            }
        }
        total
    }

    /// The damage after bad luck of so many standard deviations.
    pub fn unlucky(self, deviations: f32) -> f32 {
        (self.mean + deviations * self.variance.sqrt()).min(self.worst as f32)
    }

    /// From one action of a monster, in which it makes all its attacks. The hero's armor class
    /// lowers the chance of each hit and, when it is below zero, the damage too.
    fn per_action(view: &Observation, monster: &Monster) -> Self {
        let (hero, ac) = (&view.hero, view.hero.ac as f32);
        let armor = if ac < 0.0 { (ac - 1.0) / 2.0 } else { ac };
        let share = if hero.traits.contains(Trait::HalfPhysicalDamage) { 0.5 } else { 1.0 };
        let kind = match view.depth {
            // What a hallucinating hero sees says nothing, so a typical foe stands in.
            _ if !hero.is(Condition::Hallucinating) => monster.kind,
            ..=4 => MonsterKind::HillOrc,
            _ => MonsterKind::Rothe,
        };
        let level = f32::from(kind.level_at(view.depth, hero.level));
        let mut threat = Self::default();
        for (index, attack) in (0_u8..).zip(kind.active_attacks()) {
            if attack.effect == AttackEffect::Blind {
                continue;
            }
            let chance = ((9.0 + level + armor) / f32::from(20 + index)).clamp(0.05, 1.0);
            let weapon = (attack.method == AttackMethod::Weapon).then_some(GUESSED_WEAPON);
            let (mut highest, mut usual, mut variance) = (0, armor.min(0.0), 0.0);
            for dice in weapon.into_iter().chain([attack.dice]) {
                highest += dice.max();
                usual += mean(dice);
                variance += f32::from(dice.count) * (f32::from(dice.sides).powi(2) - 1.0) / 12.0;
            }
            let usual = share * usual.max(1.0);
            threat.worst += (share * highest as f32).ceil() as i32;
            threat.mean += chance * usual;
            threat.variance += chance * (share * share * variance + (1.0 - chance) * usual * usual);
        }
        threat
    }

    /// What cannot be seen, or comes from afar, is judged by what it just did.
    pub(super) fn from_unseen(view: &Observation, turns: i32) -> Self {
        let is_recent = |turn: u32| turn + 1 >= view.turn;
        let recent = view.events.iter().filter(|event| is_recent(event.turn));
        let damage = recent.filter_map(|event| match event.kind {
            EventKind::Attack { attacker: Actor::Unseen, damage, .. }
            | EventKind::Attack { missile: Some(_), damage, .. } => damage,
            EventKind::Hurt { harm: Harm::Magic, damage } => Some(damage),
            _ => None,
        });
        let taken = turns * damage.sum::<i32>();
        Self { worst: 2 * taken, mean: taken as f32, variance: (taken as f32).powi(2) / 4.0 }
    }
}

fn most_actions(monster: &Monster) -> i32 {
    monster.kind.speed.div_ceil(12).into()
}

/// The HP that killing an unhurt monster in melee is likely to cost.
pub fn cost_of_fight(view: &Observation, monster: &Monster) -> f32 {
    let (hero, body) = (&view.hero, &view.hero.attributes);
    let plus = i32::from(view.wielded().and_then(|item| item.enchantment).unwrap_or(0));
    let weapon = view.wielded().and_then(|item| item.kind?.weapon);
    let dice = weapon.map_or(1.5, |weapon| {
        weapon.dice_against(monster.kind.size).iter().copied().map(mean).sum()
    });
    let aim = i32::from(hero.level) + i32::from(monster.kind.ac) + plus;
    let chance = ((aim + body.str_to_hit() + body.dex_to_hit()) as f32 / 20.0).clamp(0.1, 1.0);
    let blow = (dice + (plus + body.str_damage()) as f32).max(1.0);
    let hp = 4.5 * f32::from(monster.kind.level_at(view.depth, hero.level)).max(0.5);
    Threat::per_turn(view, monster).mean * (hp / blow + 0.5) / chance
}

/// The hostile monsters that the hero sees or senses.
pub fn hostiles(view: &Observation) -> impl Iterator<Item = &Monster> + Clone {
    view.monsters.iter().filter(|monster| monster.attitude == Attitude::Hostile)
}

/// The hostile monsters that are able to come and attack.
pub fn foes(view: &Observation) -> impl Iterator<Item = &Monster> + Clone {
    hostiles(view).filter(|monster| {
        let dormant =
            monster.is(MonsterCondition::Immobile) || monster.is(MonsterCondition::Asleep);
        !dormant && !is_best_left_alone(monster)
    })
}

/// Whether it harms only those who strike it, like a mold, a floating eye or a gas spore.
pub fn is_best_left_alone(monster: &Monster) -> bool {
    monster.kind.active_attacks().all(|attack| attack.method == AttackMethod::DeathBurst)
}

/// Whether it explodes when it is killed.
pub(crate) fn bursts(monster: &Monster) -> bool {
    monster.kind.attacks.iter().any(|attack| attack.method == AttackMethod::DeathBurst)
}

/// Whether striking it would turn the hero to stone.
pub(crate) fn petrifies_attacker(view: &Observation, monster: &Monster) -> bool {
    monster.kind.has_feature(Feature::PetrifiesOnTouch)
        && view.wielded().is_none()
        && view.worn(BodySlot::Gloves).is_none()
}

/// Whether striking it may leave the hero paralyzed for long.
pub(crate) fn freezes_attacker(view: &Observation, monster: &Monster) -> bool {
    monster.kind == MonsterKind::FloatingEye
        && !view.hero.is(Condition::Blind)
        && !view.hero.traits.contains(Trait::FreeAction)
}

pub(crate) fn has_attack(kind: MonsterKind, effect: AttackEffect) -> bool {
    kind.active_attacks().any(|attack| attack.effect == effect)
}

/// Whether its attack costs more than HP, so that it is best killed first and from afar.
pub(crate) fn is_nuisance(kind: MonsterKind) -> bool {
    [
        AttackEffect::Theft,
        AttackEffect::Blind,
        AttackEffect::Drain,
        AttackEffect::Petrify,
        AttackEffect::Lycanthropy,
    ]
    .into_iter()
    .any(|it| has_attack(kind, it))
}

pub(crate) fn is_thief(kind: MonsterKind) -> bool {
    has_attack(kind, AttackEffect::Theft)
}
