//! What a new monster carries (TAB-09, USE-01, USE-02).

use quaff_catalog::ItemKind::{self, *};
use quaff_catalog::{Flag, MonsterKind};

use super::{Spawner, random_item_of};
use crate::state::MonsterIndex;

impl Spawner<'_> {
    pub(super) fn equip(&mut self, who: MonsterIndex) {
        let monster = self.level.monsters[who];
        let (kind, level) = (monster.kind, i32::from(monster.level));
        // Carrying takes a mind; only using takes hands too.
        if kind.has(Flag::Animal) || kind.has(Flag::Mindless) || kind == MonsterKind::Ghost {
            return;
        }
        if kind.wields_weapons() {
            self.arm(who, kind);
            if self.rng.chance(level, 75) {
                self.give_offensive_item(who, kind.difficulty);
            }
        }
        // XH-04
        if kind == MonsterKind::Shopkeeper {
            let kit =
                [Key, WandOfStriking, PotionOfHealing, PotionOfExtraHealing, WandOfMagicMissile];
            let size = self.rng.between(2, 5) as usize;
            self.give_all(who, &kit[..size]);
        }
        if kind == MonsterKind::Soldier && !self.rng.one_in(13) {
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

    fn give_defensive_item(&mut self, who: MonsterIndex, difficulty: u8) {
        let slots = 8 + [4, 7, 9].into_iter().filter(|&from| difficulty >= from).count() as i32;
        let (slot, wand) = (self.rng.below(slots), self.rng.one_in(3));
        let kind = match slot {
            0 => PotionOfHealing,
            1 => PotionOfExtraHealing,
            2 => PotionOfFullHealing,
            3 if self.level.monsters[who].kind == MonsterKind::Shopkeeper => return,
            3 => WandOfDigging,
            7 | 9 if wand => WandOfTeleportation,
            4 | 5 | 7 | 9 => ScrollOfTeleportation,
            8 | 10 if wand => WandOfCreateMonster,
            _ => ScrollOfCreateMonster,
        };
        self.give_all(who, &[kind]);
    }

    fn arm(&mut self, who: MonsterIndex, kind: MonsterKind) {
        match kind {
            MonsterKind::Kobold if self.rng.one_in(4) => {
                let mut darts = random_item_of(Dart, self.hero.level, self.rng);
                darts.count = self.rng.between(3, 14) as u32;
                self.level.give(who, darts);
            }
            MonsterKind::Goblin | MonsterKind::HillOrc => {
                self.give_one_of(who, &[OrcishHelm], 2);
                let blade = if kind == MonsterKind::HillOrc { Scimitar } else { OrcishDagger };
                self.give_one_of(who, &[OrcishDagger, blade], 4);
            }
            MonsterKind::Dwarf => {
                self.give_one_of(who, &[DwarvishCloak; 6], 7);
                self.give_one_of(who, &[IronShoes; 6], 7);
                if self.rng.one_in(4) {
                    self.give_all(who, &[DwarvishShortSword, DwarvishIronHelm]);
                    self.give_one_of(who, &[DwarvishMithrilCoat], 3);
                } else {
                    self.give_one_of(who, &[Dagger, Dagger, PickAxe], 3);
                }
            }
            MonsterKind::Ogre | MonsterKind::OgreLord => {
                let axe = self.rng.one_in(if kind == MonsterKind::Ogre { 12 } else { 6 });
                self.give_all(who, &[if axe { BattleAxe } else { Club }]);
            }
            MonsterKind::Soldier => {
                self.give_one_of(who, &[Spear, ShortSword], 2);
                self.give_one_of(who, &[RingMail, StuddedLeatherArmor], 2);
                for piece in [Helmet, SmallShield, LowBoots, LeatherGloves] {
                    self.give_one_of(who, &[piece; 2], 3);
                }
            }
            MonsterKind::Kobold | MonsterKind::Shopkeeper | MonsterKind::Djinni => {}
            _ => {
                const KITS: [&[ItemKind]; 5] =
                    [&[Dart], &[Crossbow, CrossbowBolt], &[Bow, Arrow], &[Dagger], &[Aklys]];
                let kit = KITS.get(self.rng.below(14) as usize);
                self.give_all(who, kit.copied().unwrap_or_default());
            }
        }
    }

    /// Rolls among `slots` equal slots, of which the first hold `kinds` and the rest nothing.
    fn give_one_of(&mut self, who: MonsterIndex, kinds: &[ItemKind], slots: i32) {
        if let Some(&kind) = kinds.get(self.rng.below(slots) as usize) {
            self.give_all(who, &[kind]);
        }
    }

    fn give_all(&mut self, who: MonsterIndex, kinds: &[ItemKind]) {
        for &kind in kinds {
            let mut item = random_item_of(kind, self.hero.level, self.rng);
            item.worn = kind.armor.map(|armor| armor.slot);
            self.level.give(who, item);
        }
    }
}
