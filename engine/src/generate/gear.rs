//! What a new monster carries.

use quaff_catalog::ItemKind::{self, *};
use quaff_catalog::effects::Outfit;
use quaff_catalog::{Feature, Flag};

use super::{Spawner, random_item_of};
use crate::state::MonsterIndex;

impl Spawner<'_> {
    pub(super) fn equip(&mut self, who: MonsterIndex) {
        if self.rules.monsters.is_full() {
            return self.equip_fully(who);
        }
        let monster = self.level.monsters[who];
        let (kind, level) = (monster.kind, i32::from(monster.level));
        // Carrying takes a mind; only using takes hands too.
        if kind.has(Flag::Animal) || kind.has(Flag::Mindless) || kind.gear == Some(Outfit::Nothing)
        {
            return;
        }
        if kind.wields_weapons() {
            self.arm(who, kind.gear);
            if self.rng.chance(level, 75) {
                self.give_offensive_item(who, kind.difficulty);
            }
        }
        if kind.gear == Some(Outfit::Shopkeeping) {
            let kit =
                [Key, WandOfStriking, PotionOfHealing, PotionOfExtraHealing, WandOfMagicMissile];
            let size = self.rng.between(2, 5) as usize;
            self.give_all(who, &kit[..size]);
        }
        if kind.gear == Some(Outfit::Uniform) && !self.rng.one_in(13) {
            return;
        }
        if self.rng.chance(level, 50) {
            self.give_defensive_item(who, kind.difficulty);
        }
        if self.rng.chance(level, 100) {
            self.give_one_of(who, &[PotionOfSpeed, PotionOfInvisibility, PotionOfGainLevel], 3);
        }
    }

    /// The slots of the wands of lightning and death, which this game lacks, stay empty.
    fn give_offensive_item(&mut self, who: MonsterIndex, difficulty: u8) {
        const SLOTS: [ItemKind; 12] = [
            PotionOfAcid,
            PotionOfConfusion,
            PotionOfBlindness,
            PotionOfSleeping,
            PotionOfParalysis,
            WandOfStriking,
            WandOfStriking,
            WandOfMagicMissile,
            WandOfMagicMissile,
            WandOfSleep,
            WandOfFire,
            WandOfCold,
        ];
        let slots = match difficulty {
            0..=3 => 8,
            4..=6 => 9,
            _ => 13,
        };
        if difficulty <= 7 || !self.rng.one_in(35) {
            self.give_one_of(who, &SLOTS, slots);
        }
    }

    pub(super) fn give_defensive_item(&mut self, who: MonsterIndex, difficulty: u8) {
        let slots = 8 + [4, 7, 9].into_iter().filter(|&from| difficulty >= from).count() as i32;
        let (slot, wand) = (self.rng.below(slots), self.rng.one_in(3));
        let kind = match slot {
            0 => PotionOfHealing,
            1 => PotionOfExtraHealing,
            2 => PotionOfFullHealing,
            3 if self.level.monsters[who].kind.has_feature(Feature::KeepsShop) => return,
            3 => WandOfDigging,
            7 | 9 if wand => WandOfTeleportation,
            4 | 5 | 7 | 9 => ScrollOfTeleportation,
            8 | 10 if wand => WandOfCreateMonster,
            _ => ScrollOfCreateMonster,
        };
        self.give_all(who, &[kind]);
    }

    fn arm(&mut self, who: MonsterIndex, outfit: Option<Outfit>) {
        match outfit {
            Some(Outfit::Darts) if self.rng.one_in(4) => {
                let mut darts = random_item_of(self.rules.content, Dart, self.hero.level, self.rng);
                darts.count = self.rng.between(3, 14) as u32;
                self.level.give(who, darts);
            }
            Some(Outfit::OrcishDagger | Outfit::OrcishBlade) => {
                self.give_one_of(who, &[OrcishHelm], 2);
                let blade =
                    if outfit == Some(Outfit::OrcishBlade) { Scimitar } else { OrcishDagger };
                self.give_one_of(who, &[OrcishDagger, blade], 4);
            }
            Some(Outfit::Mining) => {
                self.give_one_of(who, &[DwarvishCloak; 6], 7);
                self.give_one_of(who, &[IronShoes; 6], 7);
                if self.rng.one_in(4) {
                    self.give_all(who, &[DwarvishShortSword, DwarvishIronHelm]);
                    self.give_one_of(who, &[DwarvishMithrilCoat], 3);
                } else {
                    self.give_one_of(who, &[Dagger, Dagger, PickAxe], 3);
                }
            }
            Some(Outfit::Club | Outfit::ClubOrAxe) => {
                let axe = self.rng.one_in(if outfit == Some(Outfit::Club) { 12 } else { 6 });
                self.give_all(who, &[if axe { BattleAxe } else { Club }]);
            }
            Some(Outfit::Uniform) => {
                self.give_one_of(who, &[Spear, ShortSword], 2);
                self.give_one_of(who, &[RingMail, StuddedLeatherArmor], 2);
                for piece in [Helmet, SmallShield, LowBoots, LeatherGloves] {
                    self.give_one_of(who, &[piece; 2], 3);
                }
            }
            Some(Outfit::Darts | Outfit::Shopkeeping | Outfit::NoWeapon | Outfit::Nothing) => {}
            None => {
                const KITS: [&[ItemKind]; 5] =
                    [&[Dart], &[Crossbow, CrossbowBolt], &[Bow, Arrow], &[Dagger], &[Aklys]];
                let kit = KITS.get(self.rng.below(14) as usize);
                self.give_all(who, kit.copied().unwrap_or_default());
            }
        }
    }

    /// Rolls among `slots` equal slots, of which the first hold `kinds` and the rest nothing.
    pub(super) fn give_one_of(&mut self, who: MonsterIndex, kinds: &[ItemKind], slots: i32) {
        if let Some(&kind) = kinds.get(self.rng.below(slots) as usize) {
            self.give_all(who, &[kind]);
        }
    }

    pub(super) fn give_all(&mut self, who: MonsterIndex, kinds: &[ItemKind]) {
        for &kind in kinds {
            if self.rules.monsters.is_full() {
                self.hand_over(who, kind);
                continue;
            }
            let mut item = random_item_of(self.rules.content, kind, self.hero.level, self.rng);
            item.worn = kind.armor.map(|armor| armor.slot);
            self.level.give(who, item);
        }
    }
}
