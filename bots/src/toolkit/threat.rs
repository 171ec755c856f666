//! How much a monster can hurt, going by the public tables.

use quaff_catalog::{AttackEffect, AttackMethod, Dice};
use quaff_protocol::{Actor, Attitude, EventKind, Monster, MonsterCondition, Observation};

/// What a monster's weapon is taken to add, since the hero cannot see what it holds.
const GUESSED_WEAPON: Dice = Dice::new(1, 6);

/// Damage that the hero may take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Threat {
    /// If every blow lands and rolls its highest.
    pub worst: i32,
    pub mean: f32,
}

impl Threat {
    /// From one turn next to a monster that is free to attack.
    pub fn per_turn(view: &Observation, monster: &Monster) -> Self {
        let round = Self::per_action(view, monster);
        let mean = round.mean * f32::from(monster.kind.speed) / 12.0;
        Self { worst: round.worst * most_actions(monster), mean }
    }

    /// From all monsters, between this move and the next, if the hero stays where it is.
    pub fn before_next_move(view: &Observation) -> Self {
        let mut total = Self::from_unseen(view);
        for monster in hostiles(view).filter(|monster| !monster.is(MonsterCondition::Immobile)) {
            let approach = monster.pos().distance(view.hero.pos()) - 1;
            let (attacks, round) =
                ((most_actions(monster) - approach).max(0), Self::per_action(view, monster));
            total.worst += round.worst * attacks;
            total.mean += round.mean * attacks as f32;
        }
        total
    }

    fn per_action(view: &Observation, monster: &Monster) -> Self {
        let ac = view.hero.ac as f32;
        let armor = if ac < 0.0 { (ac - 1.0) / 2.0 } else { ac };
        let level = f32::from(monster.kind.level_at(view.depth, view.hero.level));
        let mut threat = Self::default();
        for (index, attack) in (0_u8..).zip(monster.kind.active_attacks()) {
            if attack.effect == AttackEffect::Blind {
                continue;
            }
            let chance = ((9.0 + level + armor) / f32::from(20 + index)).clamp(0.0, 1.0);
            let weapon = (attack.method == AttackMethod::Weapon).then_some(GUESSED_WEAPON);
            for dice in weapon.into_iter().chain([attack.dice]) {
                threat.worst += dice.max();
                threat.mean += chance * (dice.max() + i32::from(dice.count)) as f32 / 2.0;
            }
        }
        threat
    }

    /// What cannot be seen is judged by what it just did.
    fn from_unseen(view: &Observation) -> Self {
        let damage = view.events.iter().filter_map(|event| match event.kind {
            EventKind::Attack { attacker: Actor::Unseen, damage, .. } => damage,
            _ => None,
        });
        let taken: i32 = damage.sum();
        Self { worst: 2 * taken, mean: taken as f32 }
    }
}

fn most_actions(monster: &Monster) -> i32 {
    monster.kind.speed.div_ceil(12).into()
}

pub fn hostiles(view: &Observation) -> impl Iterator<Item = &Monster> + Clone {
    view.monsters.iter().filter(|monster| monster.attitude == Attitude::Hostile)
}

/// Whether it harms only those who strike it, like a mold or a floating eye.
pub fn is_best_left_alone(monster: &Monster) -> bool {
    monster.kind.active_attacks().next().is_none()
}
