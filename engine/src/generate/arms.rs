//! What a new monster carries in the full game.

use quaff_catalog::ItemKind::{self, *};
use quaff_catalog::effects::Outfit;
use quaff_catalog::{Feature, Flag, Handling, MonsterKind as Species, Race};
use quaff_protocol::Attitude;

use super::Spawner;
use super::loot::gold;
use crate::state::MonsterIndex;

const MORDOR: &[ItemKind] = &[Scimitar, OrcishShield, Knife, OrcishChainMail];
const POLEARMS: &[ItemKind] = &[Ranseur, Partisan, Glaive, Spetum];

impl Spawner<'_> {
    pub(super) fn equip_fully(&mut self, who: MonsterIndex) {
        let monster = self.level.monsters[who];
        let (kind, level) = (monster.kind, i32::from(monster.level));
        let has_wits = !kind.has(Flag::Animal) && !kind.has(Flag::Mindless);
        let gets_magic = has_wits && kind.gear != Some(Outfit::Nothing) && kind.symbol != 'K';
        if kind.wields_weapons() {
            self.arm_fully(who, kind);
            if gets_magic && self.rng.chance(level, 75) {
                self.give_means_of_attack(who, kind.difficulty);
            }
        }
        self.give_goods(who, kind);
        if kind != Species::Soldier || self.rng.one_in(13) {
            if gets_magic && self.rng.chance(level, 50) {
                self.give_defensive_item(who, kind.difficulty);
            }
            if gets_magic && self.rng.chance(level, 100) {
                self.give_miscellany(who, kind.difficulty);
            }
            let has_gold = self.level.belongings(who).any(|(_, item)| item.kind == GoldPiece);
            if kind.has_feature(Feature::Greedy) && !has_gold && self.rng.one_in(5) {
                let sides = if self.level.monsters[who].has_items { 5 } else { 10 };
                self.level.give(who, gold(self.rng.dice(self.level.depth().into(), sides)));
            }
        }
        while self.level.put_on_better_armor(who).is_some() {}
    }

    /// One random item of this kind, or 3 to 14 if they are missiles.
    pub(super) fn hand_over(&mut self, who: MonsterIndex, kind: ItemKind) {
        let mut item = self.loot().of_kind(kind);
        let species = self.level.monsters[who].kind;
        if matches!(item.handling(), Some(Handling::Missile | Handling::Ammunition)) {
            item.count = self.rng.between(3, 14) as u32;
            item.poisoned |= kind == OrcishArrow;
        }
        if kind.is_weapon() && species.has_feature(Feature::Prince) {
            item.enchantment = item.enchantment.max(1);
        }
        self.level.give(who, item);
    }

    fn maybe(&mut self, who: MonsterIndex, kinds: &[ItemKind], chance: i32, out_of: i32) {
        if self.rng.chance(chance, out_of) {
            self.give_all(who, kinds);
        }
    }

    fn either(&mut self, who: MonsterIndex, kinds: &[ItemKind]) {
        self.give_one_of(who, kinds, kinds.len() as i32);
    }

    fn arm_fully(&mut self, who: MonsterIndex, kind: Species) {
        match kind.symbol {
            _ if kind.gear == Some(Outfit::NoWeapon) => {}
            'k' => self.maybe(who, &[Dart], 1, 4),
            'o' => self.arm_orc(who, kind),
            'h' if kind == Species::Hobbit => {
                self.either(who, &[Dagger, ElvenDagger, Sling]);
                self.maybe(who, &[ElvenMithrilCoat], 1, 10);
                self.maybe(who, &[DwarvishCloak], 1, 10);
            }
            'h' if kind.race == Some(Race::Dwarf) => self.arm_dwarf(who),
            '@' if kind.race == Some(Race::Elf) => self.arm_elf(who, kind),
            '@' if kind.has_feature(Feature::Mercenary) => self.arm_mercenary(who, kind),
            '@' if kind == Species::AlignedPriest => self.give_all(who, &[Mace, Robe, SmallShield]),
            'h' | '@' => {}
            'O' => {
                let has_axe = self.rng.one_in(12 >> rank(kind));
                self.hand_over(who, if has_axe { BattleAxe } else { Club });
            }
            'T' => self.give_one_of(who, POLEARMS, 8),
            'C' if kind == Species::ForestCentaur => self.maybe(who, &[Bow, Arrow], 1, 2),
            'C' => self.maybe(who, &[Crossbow, CrossbowBolt], 1, 2),
            'H' => self.maybe(who, &[if kind == Species::Ettin { Club } else { Boulder }], 1, 2),
            'W' => self.give_all(who, &[Knife, LongSword]),
            'K' => self.give_one_of(who, &[Club, RubberHose], 6),
            _ => self.arm_anyone(who, kind),
        }
    }

    fn arm_orc(&mut self, who: MonsterIndex, mut kind: Species) {
        self.maybe(who, &[OrcishHelm], 1, 2);
        if kind == Species::OrcCaptain {
            kind = self.rng.pick_from(&[Species::MordorOrc, Species::UrukHai]);
        }
        match kind {
            Species::MordorOrc => MORDOR.iter().for_each(|&one| self.maybe(who, &[one], 1, 3)),
            Species::UrukHai => {
                for one in [OrcishCloak, OrcishShortSword, IronShoes, UrukHaiShield] {
                    self.maybe(who, &[one], 1, 3);
                }
                self.maybe(who, &[OrcishBow, OrcishArrow], 1, 3);
            }
            Species::Goblin => self.maybe(who, &[OrcishDagger], 1, 2),
            _ => self.give_one_of(who, &[OrcishDagger, Scimitar], 4),
        }
    }

    fn arm_dwarf(&mut self, who: MonsterIndex) {
        self.maybe(who, &[DwarvishCloak], 6, 7);
        self.maybe(who, &[IronShoes], 6, 7);
        if !self.rng.one_in(4) {
            return self.either(who, &[PickAxe, Dagger, Dagger]);
        }
        self.give_all(who, &[DwarvishShortSword, DwarvishIronHelm]);
        if self.rng.one_in(2) {
            self.hand_over(who, DwarvishMattock);
        } else {
            self.either(who, &[Axe, DwarvishSpear]);
            self.hand_over(who, DwarvishRoundshield);
        }
        self.maybe(who, &[DwarvishMithrilCoat], 1, 3);
    }

    fn arm_elf(&mut self, who: MonsterIndex, kind: Species) {
        self.give_one_of(who, &[ElvenMithrilCoat, ElvenCloak], 4);
        self.give_one_of(
            who,
            &[ElvenLeatherHelm, ElvenLeatherHelm, ElvenLeatherHelm, ElvenLeatherHelm, ElvenBoots],
            8,
        );
        self.maybe(who, &[ElvenDagger], 1, 2);
        match self.rng.below(3) {
            0 => {
                self.give_all(who, &[ElvenBow, ElvenArrow]);
                self.maybe(who, &[ElvenShortSword], 2, 3);
                self.maybe(who, &[ElvenShield], 1, 4);
            }
            1 => {
                self.hand_over(who, ElvenBroadsword);
                self.maybe(who, &[ElvenShield], 1, 2);
            }
            _ => self.maybe(who, &[ElvenSpear, ElvenShield], 1, 2),
        }
        if kind == Species::Elvenking {
            self.maybe(who, &[PickAxe], 2, 3);
        }
    }

    /// Pieces are added until the armor class that goes with the rank is reached.
    fn arm_mercenary(&mut self, who: MonsterIndex, kind: Species) {
        let (weapons, suit, mut lacking): (&[_], _, _) = match kind {
            Species::Soldier | Species::Watchman => {
                let suits = [(RingMail, 8), (StuddedLeatherArmor, 4), (LeatherArmor, 3)];
                let weapons = if self.rng.one_in(3) { POLEARMS } else { &[Spear, ShortSword] };
                (weapons, self.rng.pick_by_odds(&suits), 7)
            }
            Species::Sergeant => (&[Flail, Mace], SplintMail, 10),
            Species::Lieutenant | Species::Guard => (&[Broadsword, LongSword], PlateMail, 12),
            _ => (&[LongSword, SilverSaber], PlateMail, 13),
        };
        self.either(who, weapons);
        if weapons == POLEARMS {
            self.either(who, &[Dagger, Knife]);
        } else {
            self.maybe(who, &[Knife], 1, 4);
        }
        for piece in [suit, Helmet, SmallShield, LowBoots, LeatherGloves] {
            if lacking > 0 && (piece == suit || self.rng.chance(5, 6)) {
                self.hand_over(who, piece);
                lacking -= piece.armor.map_or(0, |armor| i32::from(armor.ac));
            }
        }
    }

    fn arm_anyone(&mut self, who: MonsterIndex, kind: Species) {
        const LIGHT: [&[ItemKind]; 5] =
            [&[Dart], &[Crossbow, CrossbowBolt], &[Bow, Arrow], &[Dagger], &[Aklys]];
        const HEAVY: [&[ItemKind]; 5] =
            [&[BattleAxe], &[TwoHandedSword], &[Bow, Arrow], &[LongSword], &[LucernHammer]];
        let kits = if kind.has_feature(Feature::Strong) { HEAVY } else { LIGHT };
        let roll = self.rng.below(14 - 2 * (rank(kind) + i32::from(kind.has(Flag::Nasty))));
        let kit = kits.get(roll as usize).copied().unwrap_or_default();
        self.give_all(who, kit);
        if let ([Dagger], Some((_, daggers))) = (kit, self.level.carried.last_mut()) {
            daggers.count = self.rng.between(3, 5) as u32;
        }
    }

    fn give_goods(&mut self, who: MonsterIndex, kind: Species) {
        let depth = i32::from(self.level.depth());
        match kind.symbol {
            'n' => {
                self.maybe(who, &[Mirror], 1, 2);
                self.maybe(who, &[PotionOfObjectDetection], 1, 2);
            }
            'l' => self.level.give(who, gold(self.rng.dice(depth, 30))),
            'M' => self.maybe(who, &[MummyWrapping], 6, 7),
            'G' => {
                let odds = if self.level.id.is_in_mines() { 20 } else { 60 };
                self.maybe(who, &[TallowCandle], 1, odds);
            }
            _ if kind.gear == Some(Outfit::Shopkeeping) => {
                let kit = [
                    Key,
                    WandOfStriking,
                    PotionOfHealing,
                    PotionOfExtraHealing,
                    WandOfMagicMissile,
                ];
                let size = self.rng.between(2, 5) as usize;
                self.give_all(who, &kit[..size]);
                self.level.give(who, gold(1000 + 30 * self.rng.die(100)));
            }
            _ => {}
        }
    }

    fn give_means_of_attack(&mut self, who: MonsterIndex, difficulty: u8) {
        const SLOTS: [ItemKind; 13] = [
            WandOfStriking,
            WandOfStriking,
            PotionOfAcid,
            PotionOfConfusion,
            PotionOfBlindness,
            PotionOfSleeping,
            PotionOfParalysis,
            WandOfMagicMissile,
            WandOfMagicMissile,
            WandOfSleep,
            WandOfFire,
            WandOfCold,
            WandOfLightning,
        ];
        match difficulty {
            8.. if self.rng.one_in(35) => self.hand_over(who, WandOfDeath),
            7.. => self.either(who, &SLOTS),
            4.. => self.either(who, &SLOTS[..9]),
            _ => self.either(who, &SLOTS[..8]),
        }
    }

    fn give_miscellany(&mut self, who: MonsterIndex, difficulty: u8) {
        let is_hostile = self.level.monsters[who].attitude == Attitude::Hostile;
        let (potion, wand) = match self.rng.below(3) {
            _ if difficulty < 6 && self.rng.one_in(30) => (PotionOfPolymorph, WandOfPolymorph),
            _ if self.rng.one_in(40) => (AmuletOfLifeSaving, AmuletOfLifeSaving),
            0 => (PotionOfSpeed, WandOfSpeedMonster),
            1 if is_hostile => (PotionOfInvisibility, WandOfMakeInvisible),
            1 => return,
            _ => (PotionOfGainLevel, PotionOfGainLevel),
        };
        let kind = if self.rng.one_in(6) { wand } else { potion };
        self.hand_over(who, kind);
    }
}

/// 0 for a commoner, 1 for a lord and 2 for a prince.
fn rank(kind: Species) -> i32 {
    i32::from(kind.has_feature(Feature::Lord)) + 2 * i32::from(kind.has_feature(Feature::Prince))
}
