//! Reading.

use quaff_catalog::effects::Scroll;
use quaff_catalog::{Attribute, Beatitude, Feature, Flag, ItemClass, MonsterKind, Terrain};
use quaff_protocol::{Actor, Condition, EventKind, Failure, Harm, Letter, Letters, Notice, Pos};

use super::no_rule_for;
use super::potion::Identifies;
use crate::Game;
use crate::state::{Item, Known, Level, MonsterIndex, Secret};
use crate::turn::Time;

/// The class of every role.
const HUMANS: char = '@';

impl Game {
    pub(crate) fn read(
        &mut self,
        slot: Letter,
        species: Option<MonsterKind>,
        first: Letters,
        to: Option<Pos>,
    ) -> Time {
        let (Some(mut item), Some(text)) = (self.examine_slot(slot), self.hero.pack.get(slot))
        else {
            return Time::Free;
        };
        item.count = 1;
        self.emit(EventKind::Read { who: Actor::Hero, item });
        if self.rules.items.is_full() && text.kind.class == ItemClass::Spellbook {
            self.study_fully(slot, &text);
            return Time::Spent;
        }
        if let Some(spell) = text.kind.spell {
            self.study(&text, spell);
            return Time::Spent;
        }
        if text.kind.scroll != Some(Scroll::BlankPaper) {
            self.hero.pack.take(slot, 1);
        }
        if self.rules.items.is_full() {
            self.exercise(Attribute::Wis);
        }
        if self.work_scroll(&text, species, first, to) == Identifies::Yes {
            self.identify_by_use(&text);
        }
        Time::Spent
    }

    pub(super) fn work_scroll(
        &mut self,
        text: &Item,
        species: Option<MonsterKind>,
        first: Letters,
        to: Option<Pos>,
    ) -> Identifies {
        let (beatitude, confused) = (text.beatitude, self.hero.is(Condition::Confused));
        match text.kind.scroll {
            Some(Scroll::Identify) => self.read_identify(text, first, confused),
            Some(Scroll::RemoveCurse) => self.read_remove_curse(beatitude, confused),
            Some(Scroll::Teleportation) if confused || text.is_cursed() => {
                self.teleport_hero_off_level().into()
            }
            Some(Scroll::Teleportation) => self.teleport_hero(to).into(),
            Some(Scroll::Genocide) => {
                self.read_genocide(beatitude, species.unwrap_or(MonsterKind::Newt), confused)
            }
            Some(Scroll::MagicMapping) => self.read_magic_mapping(confused),
            Some(Scroll::CreateMonster)
                if self.rules.items.is_full() && (confused || text.is_cursed()) =>
            {
                let kind = confused.then_some(MonsterKind::AcidBlob);
                ((0..13).filter(|_| self.summon_near(self.hero.pos, kind)).count() > 0).into()
            }
            Some(Scroll::CreateMonster) => {
                self.summon_near(self.hero.pos, confused.then_some(MonsterKind::AcidBlob)).into()
            }
            Some(scroll) => self.work_rarer_scroll(scroll, beatitude, first, to),
            None => {
                no_rule_for(text.kind);
                Identifies::No
            }
        }
    }

    /// Read in confusion, it identifies only itself.
    fn read_identify(&mut self, scroll: &Item, first: Letters, confused: bool) -> Identifies {
        self.identify_by_use(scroll);
        let generous = scroll.beatitude.pick([true, self.rng.one_in(5), false]);
        let count = match if generous { self.rng.below(5) } else { 1 } {
            _ if confused => 0,
            0 => Letter::COUNT,
            1 if scroll.is_blessed() && self.hero.total_luck() > 0 => 2,
            count => count as usize,
        };
        let mut unknown: Vec<Letter> = self
            .hero
            .pack
            .iter()
            .filter(|(_, item)| !self.is_fully_known(item))
            .map(|(slot, _)| slot)
            .collect();
        unknown.sort_by_key(|&slot| !first.contains(slot));
        for slot in unknown.into_iter().take(count) {
            self.hero
                .pack
                .edit(slot, |item| item.known = Known { id: item.known.id, ..Known::FULLY });
            self.hero.pack.get(slot).iter().for_each(|item| self.identify(item));
            self.examine_slot(slot)
                .into_iter()
                .for_each(|item| self.emit(EventKind::ItemRevealed { item }));
        }
        Identifies::Yes
    }

    fn is_fully_known(&self, item: &Item) -> bool {
        let (kind, known) = (item.kind, item.known);
        let has_details = kind.enchantable || kind.charges.is_some() || item.tin.is_some();
        known.appearance
            && known.beatitude
            && (known.details || !has_details)
            && self.knowledge.is_identified(kind)
    }

    /// Read in confusion, it blesses or curses half of the uncursed things that it reaches.
    pub(super) fn read_remove_curse(&mut self, beatitude: Beatitude, confused: bool) -> Identifies {
        if beatitude == Beatitude::Cursed {
            self.notice(Notice::NothingHappens);
            return Identifies::No;
        }
        self.notice(Notice::CursesLifted);
        self.hero.fortunes.is_punished &= confused;
        self.hero.pack.edit_all(|_, item| {
            if beatitude != Beatitude::Blessed && item.worn.is_none() && !item.wielded {
                return;
            }
            if confused && item.beatitude == Beatitude::Uncursed {
                item.beatitude = self.rng.pick_from(&[
                    Beatitude::Blessed,
                    Beatitude::Cursed,
                    item.beatitude,
                    item.beatitude,
                ]);
                item.known.beatitude = false;
            } else if !confused && item.is_cursed() {
                item.beatitude = Beatitude::Uncursed;
            }
        });
        Identifies::Yes
    }

    /// Secret passages are found, and secret doors are not. Confusion leaves six squares in seven out.
    fn read_magic_mapping(&mut self, confused: bool) -> Identifies {
        let ground = self.level.ground.clone();
        for (pos, terrain) in ground.terrain().iter() {
            let is_passage =
                terrain == Terrain::Rock && ground.secret(pos) == Some(Secret::Corridor);
            if (terrain != Terrain::Rock || is_passage) && (!confused || self.rng.one_in(7)) {
                if is_passage {
                    self.reshape(pos, Terrain::Corridor, None);
                }
                self.learn_terrain(pos);
            }
        }
        self.notice(Notice::Mapped);
        Identifies::Yes
    }

    fn read_genocide(
        &mut self,
        beatitude: Beatitude,
        named: MonsterKind,
        confused: bool,
    ) -> Identifies {
        let race = self.hero.race;
        let is_own_kind = named.race == Some(race) && named.has_feature(Feature::StandsForRace);
        match beatitude {
            Beatitude::Blessed => {
                let class =
                    self.rules.content.monsters.iter().filter(|kind| kind.symbol == named.symbol);
                class
                    .filter(|kind| !kind.has(Flag::NoGenocide))
                    .for_each(|&kind| self.wipe_out(kind));
                if named.symbol == HUMANS || named.symbol == race.symbol {
                    self.die(Harm::Genocide, None);
                }
            }
            Beatitude::Uncursed if confused || is_own_kind => self.die(Harm::Genocide, None),
            _ if named.has(Flag::NoGenocide) => self.tell_of_failure(Failure::Immune),
            Beatitude::Uncursed => self.wipe_out(named),
            // A cursed scroll brings four to six of the species.
            Beatitude::Cursed => {
                for _ in 0..if self.census.allows(named) { self.rng.between(4, 6) } else { 1 } {
                    self.summon_near(self.hero.pos, Some(named));
                }
            }
        }
        Identifies::Yes
    }

    fn wipe_out(&mut self, kind: MonsterKind) {
        self.census.genocided[kind] = true;
        self.emit(EventKind::Genocided { kind });
        if self.hero.steed.as_ref().is_some_and(|steed| steed.monster.kind == kind) {
            self.dismount();
        }
        for who in 0..self.level.monsters.len() {
            if self.level.monsters[who].kind == kind && !self.level.monsters[who].gone {
                self.release_hero_from(who);
                self.level.remove_dropping_items(who);
            }
        }
        self.dungeon.migrants.retain(|migrant| migrant.monster.kind != kind);
        self.dungeon.visited_mut().for_each(|visited| visited.level.wipe_out(kind));
        if self.hero.form.is_some_and(|form| form.kind == kind) {
            self.return_to_own_body();
        }
    }
}

impl Level {
    fn wipe_out(&mut self, kind: MonsterKind) {
        for who in 0..self.monsters.len() {
            if self.monsters[who].kind == kind {
                self.remove_dropping_items(who);
            }
        }
        self.drop_departed();
    }

    fn remove_dropping_items(&mut self, who: MonsterIndex) {
        let pos = self.monsters[who].pos;
        let items: Vec<Item> =
            self.belongings(who).map(|(_, &(mut item))| item.split(item.count)).collect();
        if !self.at(pos).liquid {
            items.into_iter().for_each(|item| self.put_object(pos, item));
        }
        self.remove_monster(who);
    }
}
