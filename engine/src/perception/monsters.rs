//! Which monsters the hero perceives, and what the hero takes them for.

use quaff_catalog::{Flag, MonsterKind, Trait};
use quaff_protocol::{Actor, Attitude, Condition, MonsterCondition, Pos};

use crate::Game;
use crate::state::MonsterIndex;

impl Game {
    #[inline]
    pub(crate) fn is_blind(&self) -> bool {
        self.hero.is(Condition::Blind)
    }

    #[inline]
    pub(crate) fn sees_square(&self, pos: Pos) -> bool {
        self.knowledge.view.visible.contains(pos)
    }

    /// With the eyes, by light or by infravision.
    #[inline]
    pub(crate) fn sees(&self, who: MonsterIndex) -> bool {
        let monster = &self.level.monsters[who];
        if !self.knowledge.line_of_sight.contains(monster.pos) {
            return false;
        }
        if self.hero.is_swallowed() {
            return self.hero.held_by == Some(monster.serial) && !self.is_blind();
        }
        let glows = || monster.kind.has(Flag::Warm) && self.hero.has(Trait::Infravision);
        let unveiled =
            || self.hero.has(Trait::SeeInvisible) || self.turn < self.hero.sees_invisible_until;
        (self.sees_square(monster.pos) || (glows() && !self.is_blind()))
            && (!monster.is(MonsterCondition::Invisible) || unveiled())
            && monster.mind.disguise.is_none()
    }

    /// By any sense.
    #[inline]
    pub(crate) fn perceives(&self, who: MonsterIndex) -> bool {
        let thinks = || !self.level.monsters[who].kind.has(Flag::Mindless);
        self.sees(who)
            || self.knowledge.glimpse
            || self.hero.timer(Condition::DetectingMonsters) > 0
            || (self.hero.has(Trait::Telepathy) && self.is_in_reach_of_telepathy(who) && thinks())
            || (self.hero.has(Trait::Warning)
                && self.is_menacing(who)
                && !self.rules.senses.is_full())
    }

    /// What is worn works nearby even with open eyes.
    fn is_in_reach_of_telepathy(&self, who: MonsterIndex) -> bool {
        let is_near = self.level.monsters[who].pos.distance_squared(self.hero.pos) <= 64;
        self.is_blind() || (is_near && self.hero.pack.gear().traits.contains(Trait::Telepathy))
    }

    /// What warning shows.
    pub(super) fn is_menacing(&self, who: MonsterIndex) -> bool {
        let monster = &self.level.monsters[who];
        monster.attitude == Attitude::Hostile
            && monster.level >= 4
            && monster.pos.distance_squared(self.hero.pos) <= 100
    }

    /// A monster as an event names it.
    pub(crate) fn actor(&mut self, who: MonsterIndex) -> Actor {
        if !self.perceives(who) {
            return Actor::Unseen;
        }
        let (id, kind) = self.recognize(who);
        Actor::Monster { id, kind }
    }

    /// The id of a perceived monster, and what the hero takes it for.
    pub(super) fn recognize(&mut self, who: MonsterIndex) -> (u32, MonsterKind) {
        let (monster, knowledge) = (&mut self.level.monsters[who], &mut self.knowledge);
        if monster.known_as == 0 {
            knowledge.last_monster_id += 1;
            monster.known_as = knowledge.last_monster_id;
        }
        if self.hero.timer(Condition::Hallucinating) > 0 {
            return (
                monster.known_as,
                knowledge.hallucination.pick_from(self.rules.content.monsters),
            );
        }
        (monster.known_as, monster.kind)
    }

    /// Whether the hero was hurt, felt a change, or perceives a monster unseen as the step began.
    /// With full senses, only a hostile one counts.
    pub(crate) fn is_disturbed(&self) -> bool {
        let is_new = |who: MonsterIndex| {
            let monster = &self.level.monsters[who];
            let mut before = self.knowledge.view.monsters.iter();
            let matters = monster.attitude == Attitude::Hostile || !self.rules.senses.is_full();
            !monster.gone
                && matters
                && self.perceives(who)
                && before.all(|seen| seen.id != monster.known_as)
        };
        self.knowledge.alarmed || (0..self.level.monsters.len()).any(is_new)
    }
}
