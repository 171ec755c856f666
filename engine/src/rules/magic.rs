//! Wands, and the beams and rays of wands and spells.

use quaff_catalog::{Beatitude, Magic, MonsterKind, Terrain, Trait};
use quaff_protocol::MonsterCondition::{Asleep, Blind, Cancelled, Immobile};
use quaff_protocol::{
    Actor, Aim, Condition, Deed, Dir, EventKind, Failure, Harm, Letter, Notice, Pos, Remedy,
};

use super::elements::Element;
use super::potion::Identifies;
use super::sorcery::Bolt;
use super::{Answers, Cause, no_rule_for};
use crate::Game;
use crate::state::{Item, MonsterIndex};
use crate::turn::Time;

/// A wand's strength when a monster rolls to resist it.
const WAND_POWER: i32 = 12;

fn cancel(item: &mut Item) {
    if let Some(kind) = item.kind.cancels_to {
        item.kind = kind;
    } else if item.kind.potion.is_some() {
        item.turn_to_water();
    }
    item.beatitude = Beatitude::Uncursed;
}

impl Game {
    pub(crate) fn zap(&mut self, slot: Letter, aim: Option<Aim>, answers: Answers) -> Time {
        let (Some(item), Some(wand)) = (self.examine_slot(slot), self.hero.pack.get(slot)) else {
            return Time::Free;
        };
        self.emit(EventKind::Zapped { who: Actor::Hero, item });
        self.hero.pack.edit(slot, |wand| wand.charges = wand.charges.saturating_sub(1));
        if self.rules.items.is_full() {
            return self.zap_fully(slot, &wand, aim, answers);
        }
        match wand.kind.magic.filter(|_| wand.charges > 0) {
            None => self.tell_of_failure(Failure::NoCharges),
            Some(magic) if self.work_magic(magic, aim, answers) == Identifies::Yes => {
                self.identify(&wand)
            }
            Some(_) => {}
        }
        Time::Spent
    }

    /// The hero's wand or spell.
    pub(super) fn work_magic(
        &mut self,
        magic: Magic,
        aim: Option<Aim>,
        answers: Answers,
    ) -> Identifies {
        let (here, aim) = (self.hero.pos, aim.unwrap_or(Aim::Oneself));
        match (magic, aim.dir()) {
            (Magic::CreateMonster, _) => self.summon_near(here, None).into(),
            (_, Some(meant)) => {
                let dir = self.actual_direction(meant);
                self.send_beam(magic, here, dir, Cause::Hero)
            }
            _ if aim == Aim::Oneself => self.zap_oneself(magic, answers),
            (Magic::Digging, _) if aim == Aim::Down => self.dig_down().into(),
            _ if aim == Aim::Down => self.zap_objects(magic, here).into(),
            _ => Identifies::No,
        }
    }

    pub(super) fn zap_oneself(&mut self, magic: Magic, answers: Answers) -> Identifies {
        match magic {
            Magic::Cancellation => {
                let changed = Letter::all().filter(|&slot| self.cancel_carried(slot)).count() > 0;
                let reverts = self.hero.form.is_some();
                self.return_to_own_body();
                return (changed || reverts).into();
            }
            Magic::Polymorph => self.polymorph_hero(answers.form),
            Magic::Teleportation => return self.teleport_hero(answers.to).into(),
            Magic::Healing | Magic::ExtraHealing => {
                let amount = magic.dice.map_or(0, |dice| self.rng.roll(dice));
                self.heal_hero(Remedy::Spell, |hp| hp.heal(amount));
                if magic == Magic::ExtraHealing {
                    self.cure(&[Condition::Blind]);
                }
            }
            Magic::Striking | Magic::Sleep | Magic::MagicMissile | Magic::Fire | Magic::Cold => {
                self.magic_hits_hero(magic, None, true)
            }
            Magic::Digging => return Identifies::No,
            _ => no_rule_for(magic),
        }
        Identifies::Yes
    }

    /// Returns whether it looks any different.
    fn cancel_carried(&mut self, slot: Letter) -> bool {
        let before = self.examine_slot(slot);
        self.alter(slot, cancel) && self.examine_slot(slot) != before
    }

    /// Sends a beam or a ray along a line. A ray comes straight back off whatever is solid.
    pub(super) fn send_beam(
        &mut self,
        magic: Magic,
        from: Pos,
        mut dir: Dir,
        by: Cause,
    ) -> Identifies {
        if self.rules.items.is_full() {
            return self.send_bolt(Bolt::of_wand(magic, by), from, dir);
        }
        let [least, most] = magic.range.unwrap_or_default();
        let culprit =
            if let Cause::Monster(who) = by { Some(self.level.monsters[who].kind) } else { None };
        let (mut pos, level, mut noticed) = (from, self.level.id, false);
        for _ in 0..self.rng.between(least.into(), most.into()) {
            pos = pos.step(dir);
            noticed |= magic.ray && self.sees_square(pos);
            if magic == Magic::Digging {
                noticed |= self.dig(pos) && self.sees_square(pos);
                continue;
            }
            if let Some(who) = self.level.monster_at(pos) {
                noticed |= self.magic_hits_monster(magic, who, by);
            } else if pos == self.hero.pos {
                self.magic_hits_hero(magic, culprit, false);
                noticed = true;
            }
            if self.is_over() || self.level.id != level {
                break;
            }
            noticed |= self.zap_objects(magic, pos);
            match self.level.at(pos) {
                terrain if terrain.passable => {}
                _ if magic.ray => dir = dir.reverse(),
                Terrain::ClosedDoor | Terrain::Boulder if magic == Magic::Striking => {
                    noticed |= self.dig(pos) && self.sees_square(pos);
                    break;
                }
                _ => break,
            }
        }
        noticed.into()
    }

    /// At point-blank range sleep is shorter, and fire and cold are sure to reach the pack.
    fn magic_hits_hero(&mut self, magic: Magic, culprit: Option<MonsterKind>, point_blank: bool) {
        let resisted = magic.resisted_by.is_some_and(|resistance| self.hero.has(resistance));
        self.emit(EventKind::MagicHit { target: Actor::Hero, magic, resisted });
        self.knowledge.alarmed = true;
        let roll = match magic.dice {
            _ if magic == Magic::Sleep && point_blank => self.rng.die(50),
            dice => dice.map_or(0, |dice| self.rng.roll(dice)),
        };
        let (harm, element) = match magic {
            Magic::Fire => (Harm::Fire, Some(Element::Fire)),
            Magic::Cold => (Harm::Cold, Some(Element::Cold)),
            Magic::Striking | Magic::Sleep | Magic::MagicMissile => (Harm::Magic, None),
            _ => return no_rule_for(magic),
        };
        match magic {
            _ if resisted => {}
            Magic::Sleep => self.make_helpless(Condition::Asleep, roll),
            _ => self.hurt(roll, harm, culprit),
        }
        if let Some(element) = element.filter(|_| point_blank || self.rng.one_in(3)) {
            self.expose_pack(element, culprit);
        }
    }

    /// Returns whether the hero saw something come of it.
    pub(super) fn magic_hits_monster(
        &mut self,
        magic: Magic,
        who: MonsterIndex,
        by: Cause,
    ) -> bool {
        let seen = self.sees(who);
        let roll = magic.dice.map_or(0, |dice| self.rng.roll(dice));
        self.level.monsters[who].cure(Asleep);
        if matches!(magic, Magic::Healing | Magic::ExtraHealing) {
            self.level.monsters[who].hp.heal(roll);
            if magic == Magic::ExtraHealing {
                self.level.monsters[who].cure(Blind);
            }
            self.tell_of_healed_monster(who, Remedy::Spell);
            return seen;
        }
        if by == Cause::Hero {
            self.erase_abused_elbereth(who);
            self.anger(who);
        }
        match magic {
            Magic::Teleportation => self.teleport_monster(who) && seen,
            Magic::Cancellation | Magic::Polymorph
                if self.level.monsters[who].resists(WAND_POWER, &mut self.rng) =>
            {
                false
            }
            Magic::Cancellation => {
                self.level.monsters[who].afflict(Cancelled, 0);
                false
            }
            Magic::Polymorph if self.monster_has(who, Trait::MagicResistance) => false,
            Magic::Polymorph => {
                self.polymorph_monster(who);
                seen
            }
            _ => {
                self.blast_monster(magic, who, roll, by);
                seen
            }
        }
    }

    fn blast_monster(&mut self, magic: Magic, who: MonsterIndex, roll: i32, by: Cause) {
        let resisted =
            magic.resisted_by.is_some_and(|resistance| self.monster_has(who, resistance));
        if self.sees(who) {
            let target = self.actor(who);
            self.emit(EventKind::MagicHit { target, magic, resisted });
        }
        let monster = &mut self.level.monsters[who];
        match magic {
            _ if resisted => {}
            Magic::Sleep => {
                monster.afflict(Immobile, monster.timer(Immobile) + roll);
                self.release_hero_from(who);
            }
            Magic::Striking | Magic::MagicMissile | Magic::Fire | Magic::Cold => {
                self.wound(who, roll, by)
            }
            _ => no_rule_for(magic),
        }
    }

    /// A shop's wares are safe. Returns whether the hero saw anything go.
    pub(super) fn zap_objects(&mut self, magic: Magic, pos: Pos) -> bool {
        let is_target = |(at, item): &(Pos, Item)| *at == pos && !item.for_sale && !item.is_mimicry;
        if magic == Magic::Cancellation {
            for object in self.level.objects.iter_mut().filter(|object| is_target(object)) {
                cancel(&mut object.1);
                self.level.stale.insert(pos);
            }
        }
        if magic != Magic::Teleportation || !self.world.teleport {
            return false;
        }
        let (mut elsewhere, mut moved) = (self.level.ground.land(), false);
        elsewhere.remove(pos);
        while let Some(index) = self.level.objects.iter().position(is_target)
            && let Some(to) = self.rng.pick_square(&elsewhere)
        {
            let item = self.level.take_object(index, u32::MAX);
            self.level.put_object(to, item);
            moved = true;
        }
        moved && self.sees_square(pos)
    }

    /// A monster of this kind, with nothing, or else a random one. Returns whether the hero sees it.
    pub(super) fn summon_near(&mut self, pos: Pos, kind: Option<MonsterKind>) -> bool {
        let spot = self.level.vacancy_near(pos, self.hero.pos, &mut self.rng);
        let mut spawner = self.spawner();
        let who = match (spot, kind) {
            (Some(spot), Some(kind)) if spawner.census.allows(kind) => {
                let who = spawner.create(kind, spot, None);
                spawner.level.monsters[who].attitude = spawner.attitude(kind);
                Some(who)
            }
            (Some(spot), None) => spawner.random_kind().map(|kind| spawner.spawn(kind, spot)),
            _ => None,
        };
        match who {
            Some(who) => self.witness(who, Deed::Appeared),
            None if pos == self.hero.pos => self.notice(Notice::NothingHappens),
            None => {}
        }
        who.is_some_and(|who| self.sees(who))
    }
}
