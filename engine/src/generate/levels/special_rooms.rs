//! The one special room that an ordinary level may have.

use quaff_catalog::{ItemKind, MonsterKind, Terrain};
use quaff_protocol::scenario::Area;
use quaff_protocol::{Attitude, MonsterCondition, Pos};

use super::builder::{Builder, Who, only};
use super::ordinary::Chamber;
use super::stores::away_from;
use crate::generate::Occasion;
use crate::generate::loot::gold;
use crate::state::{Room, RoomKind, Spot};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Theme {
    Throne,
    Leprechauns,
    Zoo,
    Temple,
    Beehive,
    Graveyard,
}

/// In the order in which they are tried, each with its least depth and the odds against it.
const THEMES: [(Theme, i32, i32); 6] = [
    (Theme::Throne, 5, 6),
    (Theme::Leprechauns, 6, 8),
    (Theme::Zoo, 7, 7),
    (Theme::Temple, 9, 5),
    (Theme::Beehive, 10, 5),
    (Theme::Graveyard, 12, 6),
];

fn middle(Area([first, last]): Area) -> Pos {
    Pos::new((first.x + last.x) / 2, (first.y + last.y) / 2)
}

impl Builder<'_> {
    /// Takes the room that it uses out of `chambers`.
    pub(super) fn make_special_room(&mut self, chambers: &mut Vec<Chamber>, rooms_for_shop: usize) {
        let depth = self.depth();
        if depth >= 2 && chambers.len() >= rooms_for_shop && self.terrain.chance(3, depth) {
            let fits = |it: &Chamber| it.doors.len() == 1 && self.stairs_in(it.area).is_none();
            if let Some(index) = chambers.iter().position(fits) {
                let Chamber { area, doors } = chambers.remove(index);
                let kind = self.roll_shop_kind(area);
                self.open_shop(kind, area, doors[0]);
            }
            return;
        }
        let rolled =
            THEMES.into_iter().find(|&(_, from, odds)| depth >= from && self.terrain.one_in(odds));
        let Some((theme, ..)) = rolled else { return };
        let start = self.terrain.below(chambers.len() as i32) as usize;
        let chosen =
            (0..chambers.len()).map(|step| (start + step) % chambers.len()).find(|&index| {
                let is_open = match self.stairs_in(chambers[index].area) {
                    Some(Terrain::StairsDown) => theme != Theme::Temple && self.terrain.one_in(3),
                    stairs => stairs.is_none(),
                };
                is_open && (chambers[index].doors.len() == 1 || self.terrain.one_in(5))
            });
        match chosen.map(|index| chambers.remove(index)) {
            Some(chamber) if theme == Theme::Temple => self.consecrate(chamber.area),
            Some(chamber) => self.fill_with_sleepers(theme, &chamber),
            None => {}
        }
    }

    fn stairs_in(&self, area: Area) -> Option<Terrain> {
        let squares = area.squares();
        let terrain = squares.iter().map(|pos| self.level.at(pos));
        terrain.filter(|it| it.leads_up() || it.leads_down()).min()
    }

    pub(super) fn consecrate(&mut self, area: Area) {
        let altar = middle(area);
        self.set_feature(altar, Terrain::Altar);
        self.level.rooms.push(Room { kind: RoomKind::Temple, area });
        let beside = only(Pos::new(altar.x + 1, altar.y));
        if let Some(who) =
            self.station(&beside, Who::Species(MonsterKind::AlignedPriest), Attitude::Peaceful)
        {
            self.level.monsters[who].mind.errand = Spot::of(altar);
        }
    }

    fn fill_with_sleepers(&mut self, theme: Theme, Chamber { area, doors }: &Chamber) {
        let (door, center, depth) =
            (doors.first().copied().unwrap_or_default(), middle(*area), self.depth());
        let mut budget = 500 * depth;
        if matches!(theme, Theme::Throne | Theme::Zoo | Theme::Graveyard) {
            self.level.rooms.push(Room { kind: RoomKind::Slumbering, area: *area });
        }
        if theme == Theme::Throne && self.level.at(center) == Terrain::Floor {
            self.set_feature(center, Terrain::Throne);
            self.strew_kind(&area.squares(), ItemKind::Chest, 1);
            let amount = self.objects.between(10, 9 + 50 * depth);
            self.drop_somewhere(&area.squares(), gold(amount));
        }
        for pos in away_from(door, *area).iter() {
            self.add_sleeper(theme, pos, pos == center);
            match theme {
                Theme::Zoo | Theme::Leprechauns => {
                    let by_distance = pos.distance_squared(door).pow(2);
                    let share = if by_distance >= budget { 5 * depth } else { by_distance };
                    budget -= share;
                    self.level.put_object(pos, gold(self.objects.between(10, 9 + share)));
                }
                Theme::Beehive if self.objects.one_in(3) => {
                    self.strew_kind(&only(pos), ItemKind::LumpOfRoyalJelly, 1)
                }
                Theme::Graveyard if self.objects.one_in(10) => {
                    self.strew_kind(&only(pos), ItemKind::LargeBox, 1)
                }
                _ => {}
            }
        }
    }

    fn add_sleeper(&mut self, theme: Theme, pos: Pos, is_central: bool) {
        use MonsterKind::*;
        use Who::{Anyone, Class, Species};
        let (depth, rng) = (self.depth(), &mut self.inhabitants);
        let who = match theme {
            Theme::Throne if is_central => Species(match rng.die(depth) {
                ..=2 => GnomeKing,
                3..=5 => DwarfKing,
                6..=9 => Elvenking,
                _ => OgreKing,
            }),
            Theme::Throne => match rng.below(60) + rng.below(3 * depth) {
                ..=15 => Class('k'),
                16..=30 => Class('G'),
                31..=45 => Species(Hobgoblin),
                46..=60 => Species(Bugbear),
                61..=75 => Class('o'),
                76..=85 => Class('C'),
                _ => Class('T'),
            },
            Theme::Leprechauns => Species(Leprechaun),
            Theme::Beehive => Species(if is_central { QueenBee } else { KillerBee }),
            Theme::Graveyard => rng.pick_by_odds(&[
                (Species(Ghost), 40),
                (Species(Wraith), 40),
                (Class('V'), 7),
                (Class('Z'), 113),
            ]),
            Theme::Zoo | Theme::Temple => Anyone,
        };
        let Some(kind) = self.cast(who).or_else(|| self.spawner().random_kind()) else { return };
        let who = match theme {
            Theme::Throne => {
                self.spawner().give_birth_as(kind, pos, Attitude::Hostile, Occasion::WithLevel)
            }
            _ => self.spawner().give_birth(kind, pos, Occasion::WithLevel),
        };
        self.level.monsters[who].afflict(MonsterCondition::Asleep, 0);
    }
}
