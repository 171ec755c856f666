//! The scrolls that the small game lacks.

use quaff_catalog::effects::Scroll;
use quaff_catalog::{Beatitude, ItemClass, ItemKind, Terrain, Trait};
use quaff_protocol::MonsterCondition::{Asleep, Blind, Fleeing, Immobile};
use quaff_protocol::{Condition, Harm, Letters, Notice, Pos, Squares};

use super::SCROLL_POWER;
use crate::Game;
use crate::rules::Cause;
use crate::rules::elements::Element;
use crate::rules::potion::Identifies;
use crate::state::{Item, MonsterIndex};

impl Game {
    /// `first` names what to charge, and `to` where to aim.
    pub(crate) fn work_rarer_scroll(
        &mut self,
        scroll: Scroll,
        beatitude: Beatitude,
        first: Letters,
        to: Option<Pos>,
    ) -> Identifies {
        let (confused, cursed) =
            (self.hero.is(Condition::Confused), beatitude == Beatitude::Cursed);
        match scroll {
            Scroll::EnchantArmor | Scroll::EnchantWeapon => {
                return self.read_enchant(scroll, beatitude);
            }
            Scroll::DestroyArmor => return self.read_destroy_armor(cursed),
            Scroll::ConfuseMonster => return self.read_confuse_monster(beatitude),
            Scroll::ScareMonster => return self.read_scare_monster(cursed || confused),
            Scroll::Taming => return self.charm(if confused { 5 } else { 1 }, cursed).into(),
            Scroll::Light => {
                return self.spread_light(beatitude.pick([9, 5, 5]), !cursed && !confused);
            }
            Scroll::GoldDetection if cursed || confused => return self.detect_traps(),
            Scroll::GoldDetection => return self.detect(ItemClass::Gold),
            Scroll::FoodDetection => {
                return self.detect(if cursed || confused {
                    ItemClass::Potion
                } else {
                    ItemClass::Food
                });
            }
            Scroll::Amnesia => self.forget_map(if confused { 7 } else { i32::MAX }),
            Scroll::Fire => self.read_fire(beatitude, to),
            Scroll::Earth => self.read_earth(beatitude),
            Scroll::Punishment if confused || beatitude == Beatitude::Blessed => {
                self.notice(Notice::Guilt)
            }
            Scroll::Punishment => self.hero.fortunes.is_punished = true,
            Scroll::Charging => self.read_charging(beatitude, first),
            Scroll::StinkingCloud => self.read_stinking_cloud(beatitude, to),
            _ => self.notice(Notice::NothingHappens),
        }
        Identifies::Yes
    }

    fn read_confuse_monster(&mut self, beatitude: Beatitude) -> Identifies {
        match (beatitude, self.hero.is(Condition::Confused)) {
            (Beatitude::Blessed, true) => self.cure(&[Condition::Confused]),
            (Beatitude::Cursed, _) | (_, true) => self.afflict_rolled(Condition::Confused, 1, 100),
            _ => {
                let more = beatitude.pick([self.rng.between(2, 9), 1, 0]) as u8;
                self.hero.fortunes.confusing_blows =
                    self.hero.fortunes.confusing_blows.saturating_add(more);
                self.notice(Notice::HandsGlow);
            }
        }
        Identifies::No
    }

    /// Does something to each monster in line of sight within a distance. Returns whether the hero saw one.
    pub(crate) fn affect_nearby(
        &mut self,
        radius: i32,
        mut affect: impl FnMut(&mut Self, MonsterIndex) -> bool,
    ) -> bool {
        let mut is_seen = false;
        for who in 0..self.level.monsters.len() {
            let monster = &self.level.monsters[who];
            if !monster.gone
                && monster.pos.distance(self.hero.pos) <= radius
                && self.knowledge.line_of_sight.contains(monster.pos)
            {
                is_seen |= affect(self, who) && self.sees(who);
            }
        }
        is_seen
    }

    fn read_scare_monster(&mut self, backfires: bool) -> Identifies {
        self.notice(Notice::Sound);
        self.affect_nearby(i32::MAX, |game, who| {
            if backfires {
                [Asleep, Fleeing, Immobile]
                    .into_iter()
                    .for_each(|it| game.level.monsters[who].cure(it));
            } else if !game.level.monsters[who].resists(SCROLL_POWER, &mut game.rng) {
                game.scare(who, 0);
            }
            false
        });
        Identifies::No
    }

    pub(crate) fn charm(&mut self, radius: i32, backfires: bool) -> bool {
        self.affect_nearby(radius, |game, who| {
            let works = backfires || !game.level.monsters[who].resists(SCROLL_POWER, &mut game.rng);
            match works {
                true if backfires => game.anger(who),
                true => game.befriend(who),
                false => {}
            }
            works
        })
    }

    fn detect(&mut self, class: ItemClass) -> Identifies {
        let wanted = self.level.objects.iter().filter(|(_, item)| item.kind.class == class);
        let squares: Squares = wanted.map(|(pos, _)| *pos).collect();
        if squares.is_empty() {
            return self.feel_nothing();
        }
        // The rest of each pile stays hidden.
        let is_other = |(_, item): &mut (Pos, Item)| item.kind.class != class;
        let others: Vec<_> = self.level.objects.extract_if(.., is_other).collect();
        self.remember_objects(&squares, false);
        self.level.objects.splice(..0, others);
        self.notice(Notice::SensedObjects);
        Identifies::Yes
    }

    fn detect_traps(&mut self) -> Identifies {
        for index in 0..self.level.traps.len() {
            let pos = self.level.traps[index].pos;
            self.learn_terrain(pos);
            self.find_trap(pos);
        }
        Identifies::No
    }

    /// One square in `kept` is remembered, and so is any on which something is known to be.
    pub(crate) fn forget_map(&mut self, kept: i32) {
        self.alarm(Notice::Forgot);
        let mut known = self.knowledge.view.visible.clone();
        known.insert(self.hero.pos);
        self.observation().traps.iter().for_each(|trap| known.insert(trap.pos()));
        self.observation()
            .objects
            .iter()
            .filter_map(|it| it.pos())
            .for_each(|pos| known.insert(pos));
        self.knowledge.footsteps.landmarks.retain(|(pos, _)| known.contains(*pos));
        for pos in Squares::ALL.iter().filter(|&pos| !known.contains(pos)) {
            if self.observation().map.at(pos) != Terrain::Unexplored && !self.rng.one_in(kept) {
                self.knowledge.remember_square(pos, Terrain::Unexplored);
                self.level.stale.insert(pos);
            }
        }
    }

    /// The square that the reader chose, if it is in sight and near enough.
    fn aimed_square(&self, to: Option<Pos>) -> Option<Pos> {
        to.filter(|&pos| {
            pos.on_map() && self.sees_square(pos) && pos.distance_squared(self.hero.pos) < 32
        })
    }

    fn read_fire(&mut self, beatitude: Beatitude, to: Option<Pos>) {
        if self.hero.is(Condition::Confused) {
            return self.hurt(i32::from(!self.hero.has(Trait::FireResistance)), Harm::Fire, None);
        }
        let heat = (2 * (beatitude.pick([5, 3, 1]) + self.rng.below(3)) + 1) / 3;
        let aimed = self.aimed_square(to).filter(|_| beatitude == Beatitude::Blessed);
        let middle = aimed.unwrap_or(self.hero.pos);
        self.explode_around(
            middle,
            beatitude.pick([5, 1, 1]) * heat,
            Some(Trait::FireResistance),
            Cause::Hero,
            None,
        );
        if middle.distance(self.hero.pos) <= 1 {
            self.expose_pack(Element::Fire, None);
        }
    }

    fn read_earth(&mut self, beatitude: Beatitude) {
        let (here, is_small) = (self.hero.pos, self.hero.is(Condition::Confused));
        for pos in here.neighbors().filter(|_| beatitude != Beatitude::Cursed) {
            if let Some(who) = self.level.monster_at(pos) {
                let damage = self.rng.die(if is_small { 6 } else { 20 });
                self.wound(who, damage, Cause::Hero);
                self.anger(who);
            }
            if !is_small {
                self.stand_boulder(pos);
            } else if self.level.at(pos).is_land() {
                let rocks = Item::new(ItemKind::Rock, self.rng.between(2, 6) as u32);
                self.come_to_rest(rocks, pos);
            }
        }
        if beatitude != Beatitude::Blessed {
            let damage = self.rng.die(if is_small { 6 } else { 20 });
            self.hit_on_head(damage);
        }
    }

    /// The cloud does at once what a few turns in it would.
    fn read_stinking_cloud(&mut self, beatitude: Beatitude, to: Option<Pos>) {
        let Some(middle) = self.aimed_square(to) else {
            return self.notice(Notice::NothingHappens);
        };
        let (radius, sides) = beatitude.pick([(4, 12), (3, 8), (2, 4)]);
        for who in 0..self.level.monsters.len() {
            let monster = &mut self.level.monsters[who];
            if !monster.gone
                && monster.pos.distance(middle) <= radius
                && !monster.kind.has(quaff_catalog::Flag::Breathless)
            {
                monster.afflict(Blind, 3);
                self.anger(who);
                let damage = if self.monster_has(who, Trait::PoisonResistance) {
                    0
                } else {
                    10 + self.rng.dice(2, sides)
                };
                self.wound(who, damage, Cause::Hero);
            }
        }
        if self.hero.pos.distance(middle) <= radius && !self.hero.has(Trait::PoisonResistance) {
            let damage = 5 + self.rng.die(sides);
            self.hurt(damage, Harm::Poison, None);
        }
    }
}
