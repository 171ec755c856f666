//! The ordinary levels of the Gnomish Mines, and the last.

use quaff_catalog::MonsterKind::*;
use quaff_catalog::{ItemClass, ItemKind, TrapKind};
use quaff_protocol::Squares;

use super::builder::Builder;
use super::builder::Who::{Class, Species};
use super::caves;
use crate::state::{Item, Trap};

impl Builder<'_> {
    pub(super) fn build_mine(&mut self) {
        let (floor, is_lit) = (caves::cavern(&mut self.terrain), self.roll_light());
        self.hollow_out(&floor, is_lit);
        self.add_stairs(&floor, &floor);
        self.add_traps(&floor, 6);
        self.strew_finds(&floor, 3, 1);
        let miners = [
            (Species(Gnome), 7),
            (Species(GnomeLord), 1),
            (Species(Dwarf), 2),
            (Class('G'), 2),
            (Class('h'), 1),
        ];
        self.populate(&floor, &miners);
    }

    fn strew_finds(&mut self, floor: &Squares, gems: i32, tools: i32) {
        self.strew(floor, Some(ItemClass::Gem), gems);
        self.strew(floor, Some(ItemClass::Tool), tools);
        self.strew(floor, None, 3);
    }

    /// Two of its three forms are dark caves, and the third is a maze of the undead.
    pub(super) fn build_mines_end(&mut self) {
        let form = self.terrain.below(3);
        let floor = if form == 2 {
            caves::maze(&mut self.terrain)
        } else {
            caves::cavern(&mut self.terrain)
        };
        self.hollow_out(&floor, false);
        let prize = self.add_stairs(&floor, &floor).unwrap_or_default();
        self.level.put_object(prize, Item::new(ItemKind::Luckstone, 1));
        for _ in 0..9 {
            let gem = self.loot().precious_gem();
            self.strew_kind(&floor, gem, 1);
        }
        if form == 2 {
            self.level.traps.push(Trap {
                kind: TrapKind::LevelTeleporter,
                pos: prize,
                exposed: false,
            });
            self.add_traps(&floor, 7);
            self.strew_finds(&floor, 7, 0);
            self.strew(&floor, Some(ItemClass::Scroll), 5);
            self.strew(&floor, Some(ItemClass::Spellbook), 4);
            let undead = [
                (Class('M'), 5),
                (Species(EttinMummy), 1),
                (Class('V'), 2),
                (Class('Z'), 5),
                (Class('e'), 4),
            ];
            return self.populate(&floor, &undead);
        }
        self.add_traps(&floor, 6);
        self.strew_finds(&floor, 7, 2);
        let court = [
            (Species(GnomeKing), 1),
            (Species(GnomeLord), 3),
            (Species(GnomishWizard), 2),
            (Species(Gnome), 9),
            (Species(Hobbit), 2),
            (Species(Dwarf), 3),
            (Class('h'), 1),
        ];
        self.populate(&floor, &court);
        if form == 0 {
            self.populate(&floor, &[(Class('m'), 4)]);
        } else {
            self.strew_kind(&floor, ItemKind::PotionOfBooze, 6);
            self.strew(&floor, Some(ItemClass::Potion), 3);
        }
    }
}
