//! Experience points and levels.

use quaff_catalog::{AttackEffect, AttackMethod, Flag, Growth, MonsterKind};
use quaff_protocol::{EventKind, Harm};

use crate::Game;
use crate::rng::Stream;
use crate::state::{Hero, Monster, experience_for};

const TOP_LEVEL: u8 = 30;

/// The experience for a kill. It grows with the monster's level, armor, speed and attacks.
fn kill_value(monster: &Monster) -> u32 {
    use AttackEffect::*;
    use AttackMethod::*;
    let (kind, level) = (monster.kind, i32::from(monster.level));
    let mut value = 1 + level * level;
    value += match monster.ac() {
        ac @ ..0 => 2 * (7 - ac),
        ac @ 0..=2 => 7 - ac,
        _ => 0,
    };
    value += match kind.speed {
        0..=12 => 0,
        13..=18 => 3,
        _ => 5,
    };
    for attack in kind.attacks {
        value += match attack.method {
            Claw | Bite | Kick | Butt | Passive => 0,
            Weapon => 5,
            Spell => 10,
            _ => 3,
        };
        value += match attack.effect {
            Physical if attack.method == Spell => level,
            Physical => 0,
            Fire | Cold | Sleep | Shock | Poison | Acid => 2 * level,
            Drain | Petrify | Slime => 50,
            Wrap if kind.symbol == ';' => 1000,
            _ => level,
        };
        value += level * i32::from(attack.dice.max() > 23);
    }
    (value + 7 * level * i32::from(kind.has(Flag::Nasty)) + 50 * i32::from(level > 8)) as u32
}

impl Hero {
    /// Goes up a level.
    pub(crate) fn grow(&mut self, rng: &mut Stream) {
        let (role, race) = (self.role, self.race);
        let early = self.level < role.cutoff_level;
        let mut roll = |growth: &Growth| rng.roll(if early { growth.early } else { growth.late });
        let con_term = match self.base.con {
            0..=3 => -2,
            4..=6 => -1,
            7..=14 => 0,
            15..=16 => 1,
            17 => 2,
            18 => 3,
            _ => 4,
        };
        let hp = (roll(&role.hp) + roll(&race.hp) + con_term).max(1);
        let (from_race, from_role) = (roll(&race.energy), roll(&role.energy));
        let energy = from_race + rng.die(i32::from(self.base.wis / 2) + from_role) - 1;
        let energy = (energy * i32::from(role.energy_quarters) / 4).max(1);
        self.own_hp.shift(hp, 1);
        self.energy.shift(energy, 0);
        self.gains.push((hp, energy));
        self.level += 1;
        self.peak_level = self.peak_level.max(self.level);
        self.update_innate_traits();
    }

    pub(crate) fn update_innate_traits(&mut self) {
        let all = self.role.row().traits.iter().chain(self.race.row().traits);
        self.innate = all.filter(|(from, _)| *from <= self.level).map(|(_, gift)| *gift).collect();
    }
}

impl Game {
    pub(crate) fn reward_kill(&mut self, monster: &Monster) {
        let fixed = self.rules.nurse_experience.filter(|_| monster.kind.is_nurse());
        self.gain_experience(fixed.unwrap_or_else(|| kill_value(monster)));
    }

    pub(crate) fn gain_experience(&mut self, points: u32) {
        self.add_to_score(4 * points);
        let hero = &mut self.hero;
        hero.experience = hero.experience.saturating_add(points);
        if hero.level < TOP_LEVEL && hero.experience >= experience_for(hero.level + 1) {
            self.gain_level();
        }
    }

    pub(crate) fn gain_level(&mut self) {
        if self.hero.level == TOP_LEVEL {
            return;
        }
        self.hero.grow(&mut self.rng);
        self.knowledge.skills_are_stale = true;
        let level = self.hero.level;
        let (least, most) = (experience_for(level), experience_for(level + 1) - 1);
        self.hero.experience = self.hero.experience.clamp(least, most);
        self.emit(EventKind::LevelChanged { level, gained: true });
    }

    /// Gives back up to `most` levels that were drained.
    pub(crate) fn restore_levels(&mut self, most: u8) {
        (0..most.min(self.hero.peak_level - self.hero.level)).for_each(|_| self.gain_level());
    }

    pub(crate) fn lose_level(&mut self, culprit: Option<MonsterKind>) {
        if self.is_over() {
            return;
        }
        let hero = &mut self.hero;
        let Some((hp, energy)) = hero.gains.pop() else {
            return self.die(Harm::LevelDrain, culprit);
        };
        hero.own_hp.shift(-hp, 1);
        hero.energy.shift(-energy, 0);
        hero.experience = experience_for(hero.level) - 1;
        hero.level -= 1;
        self.knowledge.skills_are_stale = true;
        hero.update_innate_traits();
        self.emit(EventKind::LevelChanged { level: self.hero.level, gained: false });
    }
}
