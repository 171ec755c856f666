//! Levitation.

use quaff_catalog::{Attribute, Beatitude, BodySlot, Terrain, Trait};
use quaff_protocol::scenario::LevelKind;
use quaff_protocol::{Ceiling, Condition, Encumbrance, EventKind, Failure, Harm, Letter, Notice};

use super::potion::Identifies;
use crate::Game;
use crate::level_id::LevelId;
use crate::state::Item;
use crate::turn::Time;

impl Game {
    /// Or in the water of the Plane of Water.
    fn is_inside_rock(&self) -> bool {
        !self.level.at(self.hero.pos).passable || self.is_submerged()
    }

    /// Rock blocks levitation, and so does any trap that holds the hero, except a pit.
    fn is_levitation_blocked(&self) -> bool {
        self.is_inside_rock()
            || self
                .hero
                .entrapment
                .is_some_and(|entrapment| entrapment.condition != Condition::InPit)
    }

    fn has_levitation_source(&self) -> bool {
        self.hero.timer(Condition::Levitating) > 0 || self.wears_levitation()
    }

    fn wears_levitation(&self) -> bool {
        self.hero.pack.gear().traits.contains(Trait::Levitation)
    }

    pub(crate) fn has_lift(&self) -> bool {
        self.has_levitation_source() && !self.is_levitation_blocked()
    }

    /// Lifts off or lands, if a source or a block has come or gone.
    #[inline]
    pub(crate) fn update_levitation(&mut self) {
        if self.hero.aloft == self.has_lift() {
            return;
        }
        self.hero.aloft = !self.hero.aloft;
        if self.hero.aloft {
            self.hero.entrapment = None;
            self.announce_changes();
            if !self.hero.levitation_control {
                self.dismount();
            }
        } else {
            self.hero.held_by = None;
            self.notice_conditions();
            self.touch_ground();
        }
    }

    pub(crate) fn quaff_levitation(&mut self, beatitude: Beatitude, escape: bool) -> Identifies {
        let (was_aloft, blocked) = (self.hero.aloft, self.is_levitation_blocked());
        // Lifting off gives one more turn. A hero who is merely held by a trap gets it too.
        let gets_first_turn = !self.is_inside_rock() || self.rules.extra_levitation_turn_in_rock;
        if !self.has_levitation_source() && gets_first_turn {
            self.hero.set_timer(Condition::Levitating, 1);
            self.update_levitation();
        }
        let mut hit_the_limit = false;
        match beatitude {
            Beatitude::Uncursed => self.prolong_levitation(10, 149),
            Beatitude::Blessed => {
                self.prolong_levitation(250, 299);
                self.hero.levitation_control = true;
            }
            Beatitude::Cursed => {
                self.hero.levitation_control = false;
                hit_the_limit = !blocked && self.shoot_upward(was_aloft, escape);
            }
        }
        // A potion that makes no difference gives only a peculiar feeling, and stays unidentified.
        let flat = if self.rules.only_cursed_levitation_is_flat {
            (was_aloft || self.level.kind == LevelKind::Water) && beatitude == Beatitude::Cursed
        } else {
            was_aloft || blocked
        };
        if flat && !hit_the_limit { self.feel_nothing() } else { Identifies::Yes }
    }

    /// An uvuudaum's spell gives levitation that the hero cannot end at will.
    pub(crate) fn force_levitation(&mut self) {
        self.hero.levitation_control = false;
        self.prolong_levitation(1, 100);
        self.update_levitation();
    }

    fn prolong_levitation(&mut self, least: i32, most: i32) {
        let turns = self.rng.between(least, most);
        self.afflict(Condition::Levitating, turns);
    }

    /// What a cursed potion does. Returns whether the hero met the stairs or the ceiling.
    fn shoot_upward(&mut self, was_aloft: bool, escape: bool) -> bool {
        if self.level.at(self.hero.pos).leads_up() {
            self.rise_up_stairs(escape);
            return true;
        }
        let bumps =
            self.level.kind.has_ceiling() && (!was_aloft || self.rules.head_bump_while_aloft);
        if bumps {
            self.hit_head();
        }
        bumps
    }

    /// On the first level the game asks before leaving, and `escape` is the answer.
    fn rise_up_stairs(&mut self, escape: bool) {
        let _ = if self.hero.held_by.is_some() {
            self.fail(Failure::Held)
        } else if self.hero.encumbrance() >= Encumbrance::Stressed {
            self.fail(Failure::TooHeavy)
        } else if self.level.id == LevelId::ENTRANCE && !escape {
            self.fail(Failure::StayedInDungeon)
        } else {
            self.ascend()
        };
    }

    /// The harder the helm, the less it hurts.
    fn hit_head(&mut self) {
        let sides = match self.hero.pack.worn(BodySlot::Helm).and_then(|helm| helm.kind.armor) {
            None => 10,
            Some(helm) if helm.material.is_metal() => 3,
            Some(_) => 6,
        };
        let damage = self.hero.soften(self.rng.die(sides));
        let ceiling = match (self.level.kind, self.level.at(self.hero.pos)) {
            (LevelKind::Fire, _) => Ceiling::Flames,
            (_, Terrain::Corridor) => Ceiling::RockCavern,
            _ if self.level.shop_at(self.hero.pos).is_some() => Ceiling::Shop,
            (LevelKind::Temple, _) => Ceiling::Temple,
            (LevelKind::Vault, _) => Ceiling::Vault,
            _ => Ceiling::Ceiling,
        };
        self.emit(EventKind::HitHead {
            ceiling,
            form: self.hero.form.map(|form| form.kind),
            damage,
        });
        self.lose_hp(damage, Harm::Ceiling, None);
    }

    /// A sink pulls a levitating hero down, and ends the levitation whatever its source.
    #[inline]
    pub(crate) fn crash_on_sink(&mut self) {
        let here = self.hero.pos;
        if !self.hero.aloft || self.level.at(here) != Terrain::Sink {
            return;
        }
        let crash = 25 - i32::from(self.hero.base.con) + self.rng.between(0, 7);
        self.hurt_physically(crash, Harm::Sink, None);
        self.abuse(Attribute::Dex);
        let weapons =
            self.level.objects.iter().filter(|(pos, item)| *pos == here && item.kind.is_weapon());
        for _ in 0..weapons.count() {
            let cut = self.rng.die(3);
            self.hurt(cut, Harm::Sink, None);
        }
        for slot in Letter::all() {
            let lifts =
                |item: Item| item.worn.is_some() && item.kind.grants == Some(Trait::Levitation);
            if self.hero.pack.get(slot).is_some_and(lifts) {
                self.unwear(slot);
            }
        }
        self.end_levitation_timer();
    }

    /// After a blessed potion, `descend` ends the levitation early. Worn gear goes on lifting.
    pub(crate) fn land_at_will(&mut self) -> Time {
        if !self.hero.levitation_control {
            return self.fail(Failure::NoControl);
        }
        self.end_levitation_timer();
        if self.hero.aloft { self.fail(Failure::StillAloft) } else { Time::Spent }
    }

    fn end_levitation_timer(&mut self) {
        self.hero.set_timer(Condition::Levitating, 0);
        self.hero.levitation_control = false;
        self.update_levitation();
    }

    /// Warns the hero with five and with three turns left, unless worn gear will go on lifting.
    pub(crate) fn levitation_ticked(&mut self, left: u32) {
        let warning = match left {
            0 => return self.end_levitation_timer(),
            5 => Notice::LevitationWaning,
            3 => Notice::LevitationFailing,
            _ => return,
        };
        if self.hero.aloft && !self.wears_levitation() {
            self.notice(warning);
            self.knowledge.alarmed = true;
        }
    }

    /// On the last turn aloft, a move onto a trap either lasts a turn more or ends at once.
    #[inline]
    pub(crate) fn reach_trap_aloft(&mut self) {
        if self.hero.timer(Condition::Levitating) == 1
            && !self.wears_levitation()
            && self.level.trap_at(self.hero.pos).is_some()
        {
            let lingers = self.rng.one_in(2);
            self.hero.set_timer(Condition::Levitating, if lingers { 2 } else { 0 });
            self.hero.levitation_control &= lingers;
        }
    }
}
