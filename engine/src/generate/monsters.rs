//! New monsters: their species, levels, hit points and attitudes.

use quaff_catalog::{Feature, Flag, MonsterKind, Terrain};
use quaff_protocol::{Attitude, MonsterCondition, Pos};
use serde::{Deserialize, Serialize};

use crate::rng::Stream;
use crate::ruleset::Ruleset;
use crate::state::{Hero, Level, Monster, MonsterIndex, table};

const EXTINCTION: u8 = 120;
/// A base level above this, as a demon lord has, stands for a fixed level and fixed HP.
const HIGHEST_LEVEL: u8 = 49;

/// When a monster is born.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    WithLevel,
    InPlay,
}

/// How many monsters have been made.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Census {
    pub(crate) total: u32,
    pub(crate) born: table!(MonsterKind => u8),
    pub(crate) genocided: table!(MonsterKind => bool),
    pub(crate) wizards_killed: u8,
}

impl Census {
    /// Whether it is neither genocided nor extinct.
    pub(crate) fn allows(&self, kind: MonsterKind) -> bool {
        self.born[kind] < EXTINCTION && !self.genocided[kind]
    }
}

/// All that making a monster needs, with the stream that pays for it.
pub(crate) struct Spawner<'a> {
    pub(crate) rules: &'a Ruleset,
    pub(crate) level: &'a mut Level,
    pub(crate) census: &'a mut Census,
    pub(crate) hero: &'a Hero,
    pub(crate) rng: &'a mut Stream,
}

/// A d8 for each level, unless the species has dice of its own.
pub(crate) fn roll_hp(kind: MonsterKind, level: u8, rng: &mut Stream) -> i32 {
    match (kind.hit_points, level) {
        (Some(dice), _) => rng.roll(dice),
        (None, _) if kind.level > HIGHEST_LEVEL => 2 * (i32::from(kind.level) - 6),
        (None, 0) => rng.die(4),
        (None, _) => rng.dice(level.into(), 8),
    }
}

impl Spawner<'_> {
    /// A hostile monster that carries nothing.
    pub(crate) fn create(
        &mut self,
        kind: MonsterKind,
        pos: Pos,
        level: Option<u8>,
    ) -> MonsterIndex {
        let level = level.unwrap_or_else(|| {
            if kind.has_feature(Feature::ReturnsStronger) {
                kind.level.saturating_add(self.census.wizards_killed).min(49)
            } else if kind.level > HIGHEST_LEVEL {
                (kind.level - 6) / 2
            } else {
                kind.level_at(self.level.depth(), self.hero.level)
            }
        });
        let hp = roll_hp(kind, level, self.rng);
        self.census.total += 1;
        self.census.born[kind] = self.census.born[kind].saturating_add(1);
        self.level.add_monster(Monster::new(self.census.total, kind, pos, level, hp))
    }

    /// A monster with its own attitude and gear.
    pub(crate) fn spawn(&mut self, kind: MonsterKind, pos: Pos) -> MonsterIndex {
        if self.rules.monsters.is_full() {
            return self.give_birth(kind, pos, Occasion::InPlay);
        }
        let who = self.create(kind, pos, None);
        self.level.monsters[who].attitude = self.attitude(kind);
        self.equip(who);
        who
    }

    pub(super) fn spawn_asleep(&mut self, kind: MonsterKind, pos: Pos) {
        let who = self.spawn(kind, pos);
        self.level.monsters[who].afflict(MonsterCondition::Asleep, 0);
    }

    /// One that is there when the level is made. Thieves are found sleeping.
    pub(super) fn spawn_resident(&mut self, pos: Pos) {
        if self.level.at(pos) == Terrain::Floor
            && self.level.monster_at(pos).is_none()
            && let Some(kind) = self.random_kind()
        {
            if kind.has(Flag::Teleports) {
                self.spawn_asleep(kind, pos);
            } else {
                self.spawn(kind, pos);
            }
        }
    }

    /// One that turns up during play, perhaps with a group.
    pub(crate) fn spawn_wanderer(&mut self, pos: Pos) {
        let Some(kind) = self.random_kind() else { return };
        self.spawn(kind, pos);
        if self.rules.monsters.is_full() {
            return self.bring_group(kind, pos, Occasion::InPlay);
        }
        for _ in 0..self.group_size(kind) {
            if let Some(spot) = self.level.vacancy_near(pos, self.hero.pos, self.rng) {
                self.spawn(kind, spot);
            }
        }
    }

    /// How many more come with one of this kind.
    pub(super) fn group_size(&mut self, kind: MonsterKind) -> i32 {
        let more = if kind.has(Flag::SmallGroups) && self.rng.one_in(2) {
            self.rng.die(3)
        } else if kind.has(Flag::LargeGroups) {
            let sides = if self.rng.chance(2, 3) { 10 } else { 3 };
            self.rng.die(sides)
        } else {
            return 0;
        };
        let divisor = match self.hero.level {
            0..3 => 4,
            3..5 => 2,
            _ => 1,
        };
        (more / divisor).max(1)
    }

    /// A species whose difficulty suits the depth and the hero's level.
    pub(crate) fn random_kind(&mut self) -> Option<MonsterKind> {
        if self.rules.monsters.is_full() {
            return self.draw_species();
        }
        let depth = self.level.depth();
        let difficulties = depth / 6..=(depth + self.hero.level) / 2;
        self.rng.weighted(self.rules.content.monsters, |kind| {
            let fits = difficulties.contains(&kind.difficulty) && self.census.allows(kind);
            if fits { kind.frequency.into() } else { 0 }
        })
    }

    /// Some species have a fixed attitude. The others go by the hero's race and alignment.
    pub(crate) fn attitude(&mut self, kind: MonsterKind) -> Attitude {
        let race = self.hero.race;
        let peaceful = if kind.has(Flag::Hostile) || kind.has(Flag::Peaceful) {
            kind.has(Flag::Peaceful)
        } else if let Some(theirs) = kind.race
            && (race.liked_by | race.hated_by).contains(theirs)
        {
            race.liked_by.contains(theirs)
        } else {
            kind.alignment.signum() == self.hero.faith.sign()
                && !self.rng.one_in(16 + self.hero.faith.record.max(-15))
                && !self.rng.one_in(2 + i32::from(kind.alignment).abs())
        };
        if peaceful { Attitude::Peaceful } else { Attitude::Hostile }
    }
}
