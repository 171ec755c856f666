//! The hero's blows and kicks.

use quaff_catalog::{
    Alignment, Artifact, AttackMethod, Attribute, BodySlot, Feature, Handling, Material,
    Peculiarity, Skill,
};
use quaff_protocol::MonsterCondition::{Asleep, Confused, Fleeing, Immobile};
use quaff_protocol::{Attitude, Notice};

use crate::Game;
use crate::rules::Cause;
use crate::rules::blows::AttackReport;
use crate::rules::melee::{Blow, is_melee_weapon, weapon_damage};
use crate::state::{Item, Monster, MonsterIndex};
use crate::turn::Time;

/// A spell's or a scroll's strength when a monster rolls to resist the hero's glowing hands.
const POWER_OF_HANDS: i32 = 9;

impl Game {
    /// What every blow and kick begins with. Returns whether the hero is still up to it.
    fn wind_up(&mut self, who: MonsterIndex, scuffs: i32) -> bool {
        self.digest();
        self.exert_by_attacking();
        if self.hero.helpless.is_some() || self.is_over() {
            return false;
        }
        self.erase_abused_elbereth(who);
        self.scuff(self.hero.pos, scuffs);
        self.exercise(Attribute::Str);
        self.expose(who);
        self.note_if_unseen(who);
        let target = self.level.monsters[who];
        let is_unfair =
            target.is_helpless() || (target.is(Fleeing) && target.attitude == Attitude::Hostile);
        if is_unfair
            && self.hero.role.has(Peculiarity::Chivalrous)
            && self.hero.faith.alignment == Alignment::Lawful
        {
            self.notice(Notice::Guilt);
            self.adjust_record(-1);
        }
        true
    }

    pub(crate) fn strike_fully(
        &mut self,
        who: MonsterIndex,
        item: Option<Item>,
        skill: Option<Skill>,
    ) -> Time {
        if !self.wind_up(who, 3) {
            return Time::Spent;
        }
        let target = self.level.monsters[who];
        let total = self.melee_total(&target, item, skill) + self.special_aim(item);
        if target.is(Immobile) && self.rng.one_in(10) {
            self.level.monsters[who].cure(Immobile);
        }
        let hit = total > self.rng.die(20) || self.hero.is_swallowed();
        self.tell_of_attack(AttackReport::ByHero { target: who, hit }, AttackMethod::Weapon, None);
        if hit {
            self.level.monsters[who].cure(Asleep);
            self.exercise(Attribute::Dex);
            self.land_heros_blow(who, item, skill);
        }
        if hit || !self.level.monsters[who].is_helpless() {
            self.anger(who);
        }
        self.suffer_passive_fully(who, hit, BodySlot::Gloves);
        Time::Spent
    }

    /// What a Monk's way of fighting, or Excalibur, adds to a roll to hit.
    fn special_aim(&mut self, item: Option<Item>) -> i32 {
        let (hero, worn) = (&self.hero, self.hero.pack.gear().worn);
        let is_monk = hero.role.has(Peculiarity::Ascetic) && hero.form.is_none();
        match item {
            _ if is_monk && worn.contains(BodySlot::Suit) => -20,
            None if is_monk && !worn.contains(BodySlot::Shield) => 2 + i32::from(hero.level) / 3,
            Some(Item { artifact: Some(Artifact::Excalibur), .. }) => self.rng.die(5),
            _ => 0,
        }
    }

    fn land_heros_blow(&mut self, who: MonsterIndex, item: Option<Item>, skill: Option<Skill>) {
        if item.is_some_and(|item| item.kind.potion.is_some()) {
            return self.land_blow(who, item, skill);
        }
        let target = self.level.monsters[who];
        let is_proper = item
            .is_none_or(|item| is_melee_weapon(&item) || item.handling() == Some(Handling::Reach));
        let base = self.base_of_blow(&target, item.filter(|_| is_proper), is_proper);
        self.deal_damage(
            who,
            Blow { base, skill: skill.filter(|_| is_proper), with_strength: true },
        );
        self.mistreat(who, base);
        let monster = self.level.monsters[who];
        if monster.gone {
            return;
        }
        item.iter().for_each(|weapon| self.split_pudding(who, weapon));
        if self.hero.fortunes.confusing_blows > 0 {
            self.hero.fortunes.confusing_blows -= 1;
            if !monster.resists(POWER_OF_HANDS, &mut self.rng) {
                self.level.monsters[who].afflict(Confused, 0);
            }
        }
        if 2 * monster.hp.now < monster.hp.max && !self.hero.is_swallowed() && self.rng.one_in(25) {
            let turns = if self.rng.one_in(3) { self.rng.die(100) } else { 0 };
            self.scare(who, turns);
        }
    }

    fn base_of_blow(&mut self, target: &Monster, weapon: Option<Item>, is_proper: bool) -> i32 {
        let (kind, role) = (target.kind, self.hero.role);
        let Some(weapon) = weapon else {
            return match self.hero.form.map(|form| form.kind).filter(|it| !it.wields_weapons()) {
                Some(form) => form.active_attacks().map(|it| self.rng.roll(it.dice)).sum(),
                None => self.rng.die(if is_proper && role.has(Peculiarity::MartialArts) {
                    4
                } else {
                    2
                }),
            };
        };
        let hates_silver =
            kind.has_feature(Feature::Lycanthrope) || matches!(kind.symbol, 'V' | '&' | 'i');
        let extras = [
            (weapon.artifact == Some(Artifact::Excalibur), 10),
            (hates_silver && weapon.kind.material() == Some(Material::Silver), 20),
            (target.is(Fleeing) && role.has(Peculiarity::Backstabs), self.hero.level.into()),
        ];
        let extra: i32 =
            extras.into_iter().filter(|it| it.0).map(|(_, sides)| self.rng.die(sides)).sum();
        extra + weapon_damage(&weapon, kind.size, kind.is_unholy(), &mut self.rng)
    }

    pub(crate) fn kick_monster_fully(&mut self, who: MonsterIndex) -> Time {
        if self.wind_up(who, 2) {
            self.level.monsters[who].cure(Asleep);
            self.tell_of_attack(
                AttackReport::ByHero { target: who, hit: true },
                AttackMethod::Kick,
                None,
            );
            self.anger(who);
            let plus =
                self.hero.pack.worn(BodySlot::Boots).map_or(0, |boots| boots.enchantment.into());
            let is_tough = self.level.monsters[who].kind.has(quaff_catalog::Flag::ThickHide);
            let damage = plus + if is_tough { 0 } else { self.rng.die(self.hero.vigor() / 5) };
            self.mistreat(who, damage);
            self.wound(who, damage.max(0), Cause::Hero);
            self.suffer_passive_fully(who, true, BodySlot::Boots);
        }
        Time::Spent
    }
}
