//! The potion of paralysis.

use quaff_catalog::{Attribute, Beatitude, Terrain, Trait};
use quaff_protocol::{Condition, EventKind, Footing, MonsterCondition, Notice};

use crate::Game;
use crate::state::MonsterIndex;

impl Game {
    /// Freezes the hero, with a message that depends on what is underfoot.
    pub(super) fn quaff_paralysis(&mut self, beatitude: Beatitude) {
        let footing = match self.level.at(self.hero.pos) {
            _ if self.hero.aloft || self.level.kind.is_plane() => Footing::Suspended,
            _ if self.hero.steed.is_some() => Footing::Saddle,
            Terrain::Air | Terrain::Cloud => Footing::Air,
            Terrain::Water => Footing::Water,
            Terrain::Lava => Footing::Lava,
            Terrain::Ice => Footing::Ice,
            Terrain::Altar => Footing::Altar,
            Terrain::Fountain => Footing::Fountain,
            Terrain::Bridge => Footing::Bridge,
            Terrain::Headstone => Footing::Headstone,
            Terrain::Corridor | Terrain::Rock => Footing::Ground,
            _ => Footing::Floor,
        };
        let turns = beatitude.pick([13, 25, 37]) + self.rng.below(10);
        self.paralyze(
            Some(EventKind::Frozen { footing, form: self.hero.form.map(|form| form.kind) }),
            turns,
        );
    }

    pub(super) fn breathe_paralysis(&mut self) {
        let turns = self.rng.die(5);
        self.paralyze(Some(EventKind::Notice { notice: Notice::SomethingHolds }), turns);
    }

    /// Only free action prevents it.
    pub(crate) fn paralyze(&mut self, message: Option<EventKind>, turns: i32) {
        if self.hero.has(Trait::FreeAction) {
            return self.notice(Notice::Stiffened);
        }
        message.into_iter().for_each(|message| self.emit(message));
        self.make_helpless(Condition::Paralyzed, turns);
        self.abuse(Attribute::Dex);
    }

    /// No resistance roll, no extension and no message.
    pub(super) fn splash_paralysis(&mut self, who: MonsterIndex) {
        let monster = &mut self.level.monsters[who];
        if !monster.is(MonsterCondition::Immobile) {
            monster.afflict(MonsterCondition::Immobile, self.rng.die(25));
        }
    }
}
