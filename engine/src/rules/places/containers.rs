//! Boxes and bags. What one holds is rolled when it is first handled.

use quaff_catalog::{ItemClass, ItemKind, Trait};
use quaff_protocol::{Condition, EventKind, Failure, Harm, Letter, Notice, legality};

use crate::Game;
use crate::generate::{ANY_HERO, Loot};
use crate::knowledge::Landmark;
use crate::rng::Stream;
use crate::rules::minds::weight_of;
use crate::state::Item;
use crate::turn::Time;

/// Where a container is.
#[derive(Clone, Copy)]
enum Place {
    Pack(Letter),
    /// Its place in the level's list.
    Floor(usize),
}

impl Game {
    /// Rolls the contents of a container that has an id, and works out what they add to its weight.
    pub(crate) fn weigh_contents(&mut self, container: &mut Item) {
        let id = container.known.id;
        if container.unopened > 0 {
            let rng = &mut Stream::for_contents(self.seed, container.unopened);
            let contents =
                Loot { level: self.level.id, hero_level: ANY_HERO, rng }.contents_of(container);
            self.dungeon.stashed.extend(contents.into_iter().map(|item| (id, item)));
            container.unopened = 0;
        }
        let contents = self.dungeon.stashed.iter().filter(|(holder, _)| *holder == id);
        let weight =
            contents.fold(0, |sum: i32, (_, item)| sum.saturating_add(weight_of(item))).min(8000);
        let quarters = if container.kind == ItemKind::BagOfHolding {
            container.beatitude.pick([1, 2, 8])
        } else {
            4
        };
        container.load = ((weight * quarters + 3) / 4) as u16;
    }

    fn edit_container(
        &mut self,
        place: Place,
        change: impl FnOnce(&mut Self, &mut Item),
    ) -> Option<Item> {
        let mut container = match place {
            Place::Pack(slot) => self.hero.pack.get(slot)?,
            Place::Floor(index) => self.level.objects[index].1,
        };
        change(self, &mut container);
        match place {
            Place::Pack(slot) => self.hero.pack.edit(slot, |item| *item = container),
            Place::Floor(index) => self.level.objects[index].1 = container,
        }
        Some(container)
    }

    /// The container's place and id, or else the time that the attempt took.
    fn open_container(
        &mut self,
        slot: Option<Letter>,
        object: Option<u32>,
    ) -> Result<(Place, u32), Time> {
        let seen = legality::container(self.observation(), slot, object).ok().copied();
        let place = seen.and_then(|it| {
            it.slot.map(Place::Pack).or_else(|| self.find_underfoot(Some(it.id)).map(Place::Floor))
        });
        let Some(place) = place else { return Err(self.fail(Failure::Gone)) };
        let mut goes_off = false;
        let container = self.edit_container(place, |_, it| {
            goes_off = !it.locked && std::mem::take(&mut it.trapped)
        });
        match container {
            Some(it) if it.locked => Err(self.fail(Failure::Locked)),
            Some(it) if it.kind == ItemKind::BagOfTricks => {
                let damage = self.rng.die(10);
                self.identify(&it);
                self.hurt_physically(damage, Harm::Other, None);
                Err(Time::Spent)
            }
            Some(_) if goes_off => {
                self.spring_box();
                Err(Time::Spent)
            }
            Some(it) if !it.for_sale => {
                if let Place::Floor(_) = place {
                    self.knowledge.footsteps.mark(self.hero.pos, Landmark::OpenedContainer);
                }
                self.edit_container(place, Self::weigh_contents);
                Ok((place, it.known.id))
            }
            _ => Err(self.fail(Failure::NotDone)),
        }
    }

    pub(crate) fn loot(&mut self, slot: Option<Letter>, object: Option<u32>) -> Time {
        let (place, id) = match self.open_container(slot, object) {
            Ok(opened) => opened,
            Err(time) => return time,
        };
        if self.dungeon.stashed.iter().all(|(holder, _)| *holder != id) {
            self.notice(Notice::ContainerEmpty);
        }
        while let Some(index) = self.dungeon.stashed.iter().position(|(holder, _)| *holder == id) {
            let mut taken = self.dungeon.stashed[index].1;
            let item = self.examine_item(&mut taken);
            if !self.stow(taken) {
                self.tell_of_failure(Failure::PackFull);
                break;
            }
            self.dungeon.stashed.remove(index);
            self.emit(EventKind::PickedUp { item });
        }
        self.edit_container(place, Self::weigh_contents);
        Time::Spent
    }

    pub(crate) fn stash(
        &mut self,
        slot: Letter,
        into: Option<Letter>,
        object: Option<u32>,
    ) -> Time {
        let (place, id) = match self.open_container(into, object) {
            Ok(opened) => opened,
            Err(time) => return time,
        };
        let is_barred = |it: Item| {
            it.owed > 0
                || it.kind.has(quaff_catalog::Quality::Container)
                || it.kind.has(quaff_catalog::Quality::Unique)
        };
        if self.hero.pack.get(slot).is_some_and(is_barred) {
            return self.fail(Failure::NotDone);
        }
        let Some(mut stack) = self.let_go(slot, u32::MAX) else { return Time::Free };
        let item = self.examine_item(&mut stack);
        self.emit(EventKind::Dropped { item });
        self.dungeon.stashed.push((id, Item { lit: false, ..stack }));
        self.edit_container(place, Self::weigh_contents);
        Time::Spent
    }

    /// Its potions break, and the rest spills out.
    pub(super) fn wreck_box(&mut self, index: usize) {
        let mut wreck = self.level.take_object(index, 1);
        let item = self.examine_item(&mut wreck);
        self.emit(EventKind::ItemDestroyed { item });
        self.weigh_contents(&mut wreck);
        while let Some(index) =
            self.dungeon.stashed.iter().position(|(holder, _)| *holder == item.id)
        {
            let (_, spilled) = self.dungeon.stashed.remove(index);
            if spilled.kind.class != ItemClass::Potion {
                self.come_to_rest(spilled, self.hero.pos);
            }
        }
    }

    pub(crate) fn spring_box(&mut self) {
        if self.rng.below(13 + self.hero.total_luck()) > 7 {
            return self.notice(Notice::AvoidedTrap);
        }
        match if self.rng.one_in(40) { 13 + self.rng.below(2) } else { self.rng.below(13) } {
            0..4 => self.scorch_hero(),
            4..7 if self.hero.has(Trait::ShockResistance) => self.notice(Notice::Unaffected),
            7..10 => {
                let turns = self.rng.dice(5, 6);
                self.paralyze(None, turns);
            }
            10..13 => {
                let (stun, visions) = (self.rng.between(16, 22), self.rng.between(16, 20));
                self.afflict(Condition::Stunned, stun);
                self.afflict(Condition::Hallucinating, visions);
            }
            13 => self.poison(30, None),
            roll => {
                let damage = if roll < 7 { self.rng.dice(4, 4) } else { self.rng.dice(6, 6) };
                self.hurt(damage, Harm::Trap, None);
            }
        }
    }
}
