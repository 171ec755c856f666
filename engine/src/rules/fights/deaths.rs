//! What a monster leaves, and what its death brings to its killer.

use quaff_catalog::{Alignment, AttackMethod, Feature, Flag, ItemKind, MonsterKind, Size, Trait};
use quaff_protocol::{Attitude, Deed, Harm, Pos};

use crate::Game;
use crate::rules::Cause;
use crate::state::{Item, Monster, MonsterIndex};

/// How long the corpse that a zombie or a mummy leaves has been dead.
const AGE_OF_UNDEAD: i32 = 100;

impl Game {
    /// Returns whether an amulet brought it back.
    pub(crate) fn saves_monsters_life(&mut self, who: MonsterIndex) -> bool {
        let saves =
            |item: &Item| item.worn.is_some() && item.kind.grants == Some(Trait::LifeSaving);
        let Some((index, _)) = self.level.belongings(who).find(|(_, item)| saves(item)) else {
            return false;
        };
        self.level.take_carried(index, 1);
        let hp = &mut self.level.monsters[who].hp;
        hp.now = hp.max;
        self.witness(who, Deed::Revived);
        true
    }

    /// It has dropped its things, and is off the map.
    pub(crate) fn mourn(&mut self, monster: &Monster, by: Cause) {
        let kind = monster.mind.true_form.unwrap_or(monster.kind);
        self.note_empty_if_felt(monster.pos, by);
        if by == Cause::Hero
            && !kind.has(Flag::NoCorpse)
            && !monster.mind.is_clone
            && kind.symbol != 'K'
            && self.rng.one_in(6)
        {
            let item = self.spawner().loot().any();
            if kind.size >= Size::Medium || item.weight() <= 30 {
                self.come_to_rest(item, monster.pos);
            }
        }
        self.leave_remains(monster, kind);
        match by {
            Cause::Hero => self.judge_kill(monster),
            Cause::Monster(killer) => self.grow_by_kill(killer, monster),
            Cause::NoOne => {}
        }
        if let Some(burst) = kind.attacks.iter().find(|it| it.method == AttackMethod::DeathBurst) {
            let damage = self.rng.roll(burst.dice);
            self.explode_around(monster.pos, damage, None, by, Some(kind));
        }
    }

    fn note_empty_if_felt(&mut self, pos: Pos, by: Cause) {
        if by == Cause::Hero {
            self.note_empty(pos);
        }
    }

    fn leave_remains(&mut self, monster: &Monster, kind: MonsterKind) {
        use MonsterKind::*;
        let (was, now) = (kind.in_nethack().was, self.turn as i32);
        let is_certain = (kind.size >= Size::Large && !monster.mind.is_clone)
            || kind.has_feature(Feature::AlwaysLeavesCorpse)
            || kind.symbol == '\'';
        let odds =
            2 + i32::from(kind.in_nethack().frequency < 2) + i32::from(kind.size == Size::Tiny);
        if !is_certain && !self.rng.one_in(odds) {
            return;
        }
        let (material, count) = match kind {
            GrayOoze => (ItemKind::GlobOfGrayOoze, 1),
            BrownPudding => (ItemKind::GlobOfBrownPudding, 1),
            BlackPudding => (ItemKind::GlobOfBlackPudding, 1),
            GreenSlime => (ItemKind::GlobOfGreenSlime, 1),
            PaperGolem => (ItemKind::ScrollOfBlankPaper, self.rng.die(4)),
            LeatherGolem => (ItemKind::LeatherArmor, 1),
            WoodGolem => (ItemKind::Quarterstaff, 1),
            GoldGolem => (ItemKind::GoldPiece, self.rng.between(100, 200)),
            ClayGolem => (ItemKind::Rock, self.rng.between(50, 69)),
            WhiteUnicorn | GrayUnicorn | BlackUnicorn => (ItemKind::UnicornHorn, 1),
            _ => (ItemKind::Corpse, 0),
        };
        if count > 0 {
            self.come_to_rest(Item::new(material, count as u32), monster.pos);
        }
        let corpse = match was {
            Some(once_living) => Item::corpse(once_living, now - AGE_OF_UNDEAD),
            None if kind.has(Flag::NoCorpse) || kind.symbol == 'P' => return,
            None => Item::corpse(kind, now),
        };
        self.come_to_rest(Item { race: monster.mind.race, ..corpse }, monster.pos);
    }

    fn judge_kill(&mut self, monster: &Monster) {
        let kind = monster.kind;
        let (zeal, is_kindred) =
            (i32::from(kind.alignment).abs(), kind.alignment.signum() == self.hero.faith.sign());
        let merit = match () {
            _ if kind.has(Flag::Peaceful) => -3 * zeal.max(5),
            _ if kind.has(Flag::Hostile) => zeal.max(5) * i32::from(!is_kindred),
            _ if is_kindred => zeal.max(3) * if monster.mind.was_born_peaceful { -3 } else { 1 },
            _ => zeal,
        };
        let (blame, bad_luck) = match monster.attitude {
            Attitude::Tame => (15, 1),
            Attitude::Peaceful => (5, self.rng.below(2)),
            Attitude::Hostile => (0, 0),
        };
        self.adjust_record(merit - blame);
        let is_murder = kind.race.is_some_and(|race| race.protected_by_law)
            && kind.has(Flag::Peaceful)
            && self.hero.faith.alignment != Alignment::Chaotic;
        let is_sacred = kind.symbol == 'u' && kind.has_feature(Feature::LikesGems) && is_kindred;
        self.lose_luck(bad_luck + 2 * i32::from(is_murder) + 5 * i32::from(is_sacred));
        self.reward_kill(monster);
    }

    fn grow_by_kill(&mut self, who: MonsterIndex, victim: &Monster) {
        let killer = &mut self.level.monsters[who];
        if killer.gone || killer.hp.now <= 0 {
            return;
        }
        let threshold = (8 * i32::from(killer.level)).max(4);
        let gain =
            self.rng.die(i32::from(victim.level) + 1).min(threshold + 1 - killer.hp.max).max(0);
        killer.hp.max += gain;
        killer.hp.now += self.rng.below(gain);
        let adult = killer.kind.grows_into.filter(|&it| !self.census.genocided[it]);
        let limit = (3 * u32::from(killer.kind.level) / 2)
            .clamp(5, 49)
            .max(adult.map_or(0, |it| it.level.into()));
        if killer.hp.max > threshold && u32::from(killer.level) < limit {
            killer.level += 1;
            if let Some(adult) = adult.filter(|it| killer.level >= it.level) {
                self.witness(who, Deed::GrewUp);
                self.level.monsters[who].kind = adult;
            }
        }
    }

    /// Harms all within a step of `middle`, whatever their armor.
    pub(crate) fn explode_around(
        &mut self,
        middle: Pos,
        damage: i32,
        resisted_by: Option<Trait>,
        by: Cause,
        culprit: Option<MonsterKind>,
    ) {
        if self.sees_square(middle) || middle.distance(self.hero.pos) <= 1 {
            self.alarm(quaff_protocol::Notice::Blast);
        }
        self.make_noise(middle, (damage * damage).max(50));
        for pos in middle.neighbors().chain([middle]) {
            if let Some(who) = self.level.monster_at(pos) {
                if !resisted_by.is_some_and(|it| self.monster_has(who, it)) {
                    self.wound(who, damage, by);
                }
                if by == Cause::Hero {
                    self.anger(who);
                }
            }
        }
        if middle.distance(self.hero.pos) <= 1 && !resisted_by.is_some_and(|it| self.hero.has(it)) {
            self.hurt_physically(damage, Harm::Explosion, culprit);
        }
    }
}
