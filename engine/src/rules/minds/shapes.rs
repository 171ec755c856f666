//! Monsters that hide, and those that change their shape.

use quaff_catalog::{Feature, MonsterKind, Terrain, Trait};
use quaff_protocol::MonsterCondition::{Cancelled, Trapped};
use quaff_protocol::{Attitude, Deed};

use crate::Game;
use crate::calendar::Moon;
use crate::state::{Disguise, MonsterIndex};

/// Each werecreature as a human and as an animal.
const WERECREATURES: [(MonsterKind, MonsterKind); 3] = {
    use MonsterKind::*;
    [(HumanWererat, Wererat), (HumanWerejackal, Werejackal), (HumanWerewolf, Werewolf)]
};

pub(crate) fn animal_form(kind: MonsterKind) -> Option<MonsterKind> {
    WERECREATURES
        .into_iter()
        .find(|&(human, animal)| kind == human || kind == animal)
        .map(|it| it.1)
}

impl Game {
    /// Returns whether a mimic or a ceiling hider is lying in wait.
    pub(super) fn lurks(&mut self, who: MonsterIndex) -> bool {
        let monster = self.level.monsters[who];
        let may_hide = monster.mind.disguise.is_none()
            && !self.knowledge.line_of_sight.contains(monster.pos)
            && !monster.is(Cancelled)
            && !monster.is(Trapped)
            && monster.attitude != Attitude::Tame;
        if may_hide && self.rng.one_in(3) {
            if monster.kind.symbol == 'm' {
                self.spawner().disguise_mimic(who);
            } else if self.level.at(monster.pos) == Terrain::Floor {
                self.level.monsters[who].mind.disguise = Some(Disguise::Hidden);
            }
        }
        self.level.monsters[who].mind.disguise.is_some()
    }

    /// Returns whether it was hidden.
    pub(crate) fn expose(&mut self, who: MonsterIndex) -> bool {
        let was_hidden = self.level.unmask(who);
        if was_hidden {
            self.witness(who, Deed::Emerged);
            self.knowledge.alarmed |= self.sees(who);
        }
        was_hidden
    }

    pub(super) fn change_with_time(&mut self, who: MonsterIndex) {
        let monster = &self.level.monsters[who];
        if monster.is(Cancelled) || self.hero.has(Trait::ProtectionFromShapeChangers) {
            return;
        }
        if monster.mind.true_form.is_some() {
            if self.hero.held_by != Some(monster.serial) && self.rng.one_in(6) {
                self.witness(who, Deed::Transformed);
                self.level.unmask(who);
                self.spawner().shift_shape(who);
            }
            return;
        }
        let odds = match (self.calendar.is_night(), self.calendar.moon == Moon::Full) {
            (true, true) => 3,
            (false, true) => 10,
            (true, false) => 30,
            (false, false) => 50,
        };
        self.try_changing(who, odds);
    }

    /// `odds` are those of a human's change. It heals a quarter of the lost HP.
    fn try_changing(&mut self, who: MonsterIndex, odds: i32) {
        let kind = self.level.monsters[who].kind;
        let Some((human, animal)) =
            WERECREATURES.into_iter().find(|it| it.0 == kind || it.1 == kind)
        else {
            return;
        };
        if !self.rng.one_in(if kind == human { odds } else { 30 }) {
            return;
        }
        self.witness(who, Deed::Transformed);
        let monster = &mut self.level.monsters[who];
        monster.kind = if kind == human { animal } else { human };
        monster.hp.heal((monster.hp.max - monster.hp.now) / 4);
        self.shed_gear(who);
    }

    /// What a changed body can no longer use falls to the ground.
    pub(crate) fn shed_gear(&mut self, who: MonsterIndex) {
        let monster = self.level.monsters[who];
        loop {
            let in_use = self.level.belongings(who).find(|(_, it)| it.worn.is_some() || it.wielded);
            let Some((index, _)) = in_use.filter(|_| !monster.has_hands()) else { break };
            let item = self.level.take_carried(index, u32::MAX);
            self.come_to_rest(item, monster.pos);
            self.level.monsters[who].protection = 0;
            self.level.monsters[who].cure(quaff_protocol::MonsterCondition::Saddled);
        }
    }

    /// Before a melee, a werecreature may change and call its kin, and a demon may call another.
    pub(crate) fn rally(&mut self, who: MonsterIndex) {
        use MonsterKind::*;
        let monster = self.level.monsters[who];
        if monster.is(Cancelled) || monster.mind.true_form.is_some() {
            return;
        }
        if monster.kind.has_feature(Feature::Demon)
            && !matches!(monster.kind, Succubus | Incubus | Balrog)
        {
            if self.rng.one_in(13) {
                let is_lesser =
                    !monster.kind.has(quaff_catalog::Flag::Unique) && self.rng.chance(5, 6);
                let kind = if is_lesser {
                    Some(monster.kind)
                } else {
                    self.spawner().draw_from_class('&')
                };
                self.summon_hostile(kind);
            }
            return;
        }
        let kin: &[(MonsterKind, i32)] = match animal_form(monster.kind) {
            None => return,
            Some(Wererat) => &[(SewerRat, 6), (GiantRat, 2), (RabidRat, 1)],
            Some(Werejackal) => &[(Jackal, 18), (Coyote, 2), (Fox, 1)],
            Some(_) => &[(Wolf, 8), (Warg, 1), (WinterWolf, 1)],
        };
        self.try_changing(who, if self.calendar.is_night() { 3 } else { 5 });
        if self.rng.one_in(10) {
            self.suffer_deed(who, Deed::CalledForHelp);
            for _ in 0..self.rng.die(5) {
                let kind = self.rng.pick_by_odds(kin);
                self.summon_hostile(Some(kind));
            }
        }
    }

    /// Brings a monster of this kind, or else of any, to the hero's side.
    pub(crate) fn summon_hostile(&mut self, kind: Option<MonsterKind>) -> Option<MonsterIndex> {
        let pos = self.level.vacancy_near(self.hero.pos, self.hero.pos, &mut self.rng)?;
        let mut spawner = self.spawner();
        let kind =
            kind.or_else(|| spawner.random_kind()).filter(|&it| spawner.census.allows(it))?;
        let who =
            spawner.give_birth_as(kind, pos, Attitude::Hostile, crate::generate::Occasion::InPlay);
        self.witness(who, Deed::Appeared);
        Some(who)
    }
}
