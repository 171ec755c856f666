//! What each spell does, and the study of spellbooks.

use quaff_catalog::{Attribute, Beatitude, Dice, ItemClass, ItemKind, Magic, Potion, Rank, Spell};
use quaff_protocol::{Aim, Condition, EventKind, Failure, Harm, Letter, Notice};

use super::Bolt;
use crate::Game;
use crate::rules::{Answers, Cause};
use crate::state::Item;

impl Game {
    /// Many work as a potion or a scroll does: a blessed one, for a Skilled caster.
    pub(crate) fn work_spell(&mut self, spell: Spell, aim: Option<Aim>) {
        use Spell::*;
        let is_skilled = self.hero.skills[spell.school].rank >= Rank::Skilled as u8;
        let beatitude = if is_skilled { Beatitude::Blessed } else { Beatitude::Uncursed };
        let like = |kind| Item { beatitude, ..Item::new(kind, 1) };
        let potion = |game: &mut Self, potion: Potion| {
            _ = game.drink(potion, &like(ItemKind::PotionOfWater), Answers::default())
        };
        let scroll = |game: &mut Self, kind| {
            _ = game.work_scroll(&like(kind), None, Default::default(), None)
        };
        match spell {
            Levitation => potion(self, Potion::Levitation),
            DetectMonsters => potion(self, Potion::MonsterDetection),
            DetectTreasure => potion(self, Potion::ObjectDetection),
            HasteSelf => potion(self, Potion::Speed),
            RestoreAbility => potion(self, Potion::RestoreAbility),
            Invisibility => {
                _ = self.drink(
                    Potion::Invisibility,
                    &Item::new(ItemKind::PotionOfWater, 1),
                    Answers::default(),
                )
            }
            ConfuseMonster => scroll(self, ItemKind::ScrollOfConfuseMonster),
            DetectFood => scroll(self, ItemKind::ScrollOfFoodDetection),
            CauseFear => scroll(self, ItemKind::ScrollOfScareMonster),
            CharmMonster => scroll(self, ItemKind::ScrollOfTaming),
            RemoveCurse => scroll(self, ItemKind::ScrollOfRemoveCurse),
            MagicMapping => scroll(self, ItemKind::ScrollOfMagicMapping),
            Identify => scroll(self, ItemKind::ScrollOfIdentify),
            CureBlindness => self.cure(&[Condition::Blind]),
            CureSickness => {
                self.cure(&[Condition::Sick, Condition::FoodPoisoned, Condition::Sliming])
            }
            StoneToFlesh => self.cure(&[Condition::Stoning]),
            Protection => self.raise_ward(),
            Clairvoyance => self.map_surroundings(),
            CreateFamiliar => {
                let kind = self.rng.pick_from(self.hero.role.pets);
                self.summon_hostile(Some(kind)).into_iter().for_each(|who| self.befriend(who));
            }
            Jumping => self.notice(Notice::NothingHappens),
            _ => {
                let (magic, level) = (spell.magic, self.hero.level);
                let dice = match magic {
                    Magic::Sleep => Dice::new(level / 2 + 1, 25),
                    _ if magic.ray => Dice::new(level / 2 + 1, 6),
                    _ => magic.dice.unwrap_or(Dice::new(0, 0)),
                };
                let bolt = Bolt { magic, dice, power: Some(level.into()), by: Cause::Hero };
                let _ = self.release_magic(bolt, aim, Answers::default());
            }
        }
    }

    /// Each casting adds less, and a point wears off every ten turns.
    fn raise_ward(&mut self) {
        let fortunes = &mut self.hero.fortunes;
        let gain = self.hero.level.ilog2() as i8 + 1 - fortunes.ward / 4;
        if gain > 0 {
            (fortunes.ward, fortunes.ward_until) = (fortunes.ward + gain, self.turn + 10);
        }
        self.notice(if gain > 0 { Notice::Shielded } else { Notice::NothingHappens });
    }

    fn map_surroundings(&mut self) {
        let (here, ground) = (self.hero.pos, self.level.ground.clone());
        let is_near =
            |pos: quaff_protocol::Pos| (pos.x - here.x).abs() <= 9 && (pos.y - here.y).abs() <= 5;
        let shown = ground
            .terrain()
            .iter()
            .filter(|&(pos, it)| is_near(pos) && it != quaff_catalog::Terrain::Rock);
        shown.for_each(|(pos, _)| self.learn_terrain(pos));
        self.notice(Notice::Mapped);
    }

    pub(crate) fn study_fully(&mut self, slot: Letter, book: &Item) {
        let (Some(spell), Some(lore)) = (book.kind.spell, book.kind.in_nethack().book) else {
            return self.identify(book);
        };
        let (hero, level) = (&self.hero, i32::from(spell.level));
        let grasp = i32::from(hero.attributes().int) + 4 + i32::from(hero.level) / 2 - 2 * level;
        let is_understood = book.beatitude.pick([true, self.rng.die(20) <= grasp, false])
            && !self.hero.is(Condition::Confused);
        if is_understood {
            self.identify(book);
            self.hero.spells.insert(spell);
            self.emit(EventKind::SpellLearned { spell });
        } else {
            self.tell_of_failure(Failure::Garbled);
            self.suffer_mishap(level);
            if self.hero.pack.get(slot).is_some_and(|it| it.kind.class == ItemClass::Spellbook)
                && self.rng.one_in(3)
            {
                self.destroy_carried(slot, 1);
            }
        }
        self.make_helpless(Condition::Helpless, lore.study_time.into());
    }

    /// The harder the book, the worse it can be.
    fn suffer_mishap(&mut self, level: i32) {
        match self.rng.below(level) {
            0 => _ = self.teleport_hero(None),
            1 => self.make_noise(self.hero.pos, i32::MAX),
            2 => self.afflict_rolled(Condition::Blind, 25, 23),
            3 => self.hero.gold = 0,
            4 => self.afflict_rolled(Condition::Confused, 4, 8),
            5 => self.poison_attribute(Attribute::Str, 30, None),
            _ => {
                let damage = 2 * self.rng.die(10) + 5;
                self.hurt(damage, Harm::Explosion, None);
            }
        }
    }
}
