//! The potion of paralysis (PAR-02 to PAR-05, PAR-11).

use quaff_catalog::{Attribute, Beatitude, Terrain, Trait};
use quaff_protocol::{Condition, EventKind, Footing, MonsterCondition, Notice};

use crate::Game;
use crate::state::Who;

impl Game {
    /// PAR-02 and PAR-03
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

    /// PAR-05
    pub(super) fn breathe_paralysis(&mut self) {
        let turns = self.rng.die(5);
        self.paralyze(Some(EventKind::Notice { notice: Notice::SomethingHolds }), turns);
    }

    /// Only free action prevents it (PAR-04).
    pub(crate) fn paralyze(&mut self, message: Option<EventKind>, turns: i32) {
        if self.hero.has(Trait::FreeAction) {
            return self.notice(Notice::Stiffened);
        }
        message.into_iter().for_each(|message| self.emit(message));
        self.make_helpless(Condition::Paralyzed, turns);
        self.abuse(Attribute::Dex);
    }

    /// PAR-11: no resistance roll, no extension and no message.
    pub(super) fn splash_paralysis(&mut self, who: Who) {
        let monster = &mut self.level.monsters[who];
        if !monster.is(MonsterCondition::Immobile) {
            monster.afflict(MonsterCondition::Immobile, self.rng.die(25));
        }
    }
}
