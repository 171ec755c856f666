//! Minetown, built from a street of huts in one of seven forms.

use quaff_catalog::MonsterKind::*;
use quaff_catalog::ShopKind::{self, Food, General, RareBooks, Tools, Wands};
use quaff_catalog::Terrain;
use quaff_protocol::scenario::Area;
use quaff_protocol::{Attitude, Pos, Squares};

use super::builder::Builder;
use super::builder::Who::{self, Class, Species};
use super::caves;
use crate::generate::layout::Layout;
use crate::state::{Room, RoomKind, Secret};

/// The whole town, 31 by 15 squares.
const TOWN: Area = Area([Pos::new(24, 3), Pos::new(54, 17)]);
const MAIN_STREET: Area = Area([Pos::new(26, 10), Pos::new(52, 10)]);
const HUTS_IN_A_ROW: i32 = 7;

struct Form {
    is_hall: bool,
    is_lit: bool,
    /// Besides the one that sells lights, each with its chance in percent.
    shops: &'static [(ShopKind, i32)],
    locked_in: &'static [(Who, i32)],
    abroad: &'static [(Who, i32)],
    captains: i32,
}

const HALL: Form =
    Form { is_hall: true, is_lit: true, shops: &[], locked_in: &[], abroad: &[], captains: 1 };
const CAVE: Form =
    Form { is_hall: false, shops: &[(General, 100), (Tools, 100), (Food, 100)], ..HALL };

const FORMS: [Form; 6] = [
    Form {
        shops: &[(General, 90), (Tools, 90), (Food, 90)],
        locked_in: &[(Species(Gnome), 2), (Species(GnomeLord), 1)],
        ..HALL
    },
    Form {
        shops: &[(General, 100), (Tools, 30), (Tools, 40), (Food, 90), (Wands, 30)],
        locked_in: &[(Class('G'), 3)],
        ..HALL
    },
    Form {
        shops: &[(RareBooks, 100), (General, 90), (Tools, 90), (Food, 90)],
        locked_in: &[
            (Class('G'), 3),
            (Species(KoboldShaman), 2),
            (Species(Kitten), 1),
            (Class('f'), 1),
        ],
        ..HALL
    },
    Form {
        shops: &[(General, 60), (Tools, 50), (Tools, 30), (Food, 50), (Food, 50)],
        locked_in: &[
            (Class('n'), 1),
            (Species(GnomeKing), 1),
            (Class('G'), 1),
            (Species(Monkey), 2),
        ],
        abroad: &[(Species(Gnome), 3), (Species(GnomeLord), 1), (Species(Monkey), 2)],
        ..HALL
    },
    Form {
        is_lit: false,
        abroad: &[
            (Species(Gnome), 6),
            (Species(GnomeLord), 3),
            (Species(Dwarf), 3),
            (Class('G'), 2),
            (Species(GnomishWizard), 2),
        ],
        ..CAVE
    },
    Form {
        abroad: &[(Species(Gnome), 8), (Species(GnomeLord), 3), (Species(Dwarf), 3)],
        captains: 2,
        ..CAVE
    },
];

/// A hut's floor and its door.
type Hut = (Area, Pos);

impl Builder<'_> {
    pub(super) fn build_town(&mut self) {
        let Some(form) = FORMS.get(self.terrain.below(7) as usize) else {
            return self.build_ruin();
        };
        let outskirts =
            if form.is_hall { self.lay_out_hall() } else { self.lay_out_cave(form.is_lit) };
        let whole = TOWN.squares();
        self.ground().lit |= &whole.grown();
        self.level.rooms.push(Room { kind: RoomKind::Town, area: TOWN });
        let mut huts = self.build_huts();
        (0..2).for_each(|_| _ = self.add_feature(&MAIN_STREET.squares(), Terrain::Fountain));
        let mut streets = whole;
        huts.iter().for_each(|(area, _)| streets -= &area.squares().grown());

        let (temple, _) = self.take_hut(&mut huts);
        self.consecrate(temple);
        for &(kind, percent) in form.shops.iter().chain(&[(ShopKind::Lighting, 100)]) {
            if self.terrain.chance(percent, 100) {
                let (area, door) = self.take_hut(&mut huts);
                self.open_shop(kind, area, door);
            }
        }
        for &inmates in form.locked_in {
            let (area, door) = self.take_hut(&mut huts);
            self.level.reshape(door, Terrain::ClosedDoor, Some(Secret::Locked));
            self.populate(&area.squares(), &[inmates]);
        }
        for (kind, count) in [(Watchman, 5 - form.captains), (WatchCaptain, form.captains)] {
            (0..count).for_each(|_| _ = self.station(&streets, Species(kind), Attitude::Peaceful));
        }
        if form.is_hall {
            self.populate(&temple.squares(), &[(Species(GnomishWizard), 2)]);
            self.populate(&outskirts, &[(Species(Gnome), 3), (Species(Dwarf), 1)]);
        } else {
            streets |= &outskirts;
        }
        self.populate(&streets, form.abroad);
    }

    /// The town is one great room among four ordinary ones. Returns the floor of those.
    fn lay_out_hall(&mut self) -> Squares {
        let depth = self.level.depth();
        let (layout, _) = Layout::scatter(Some(TOWN), 4, false, depth, &mut self.terrain);
        let mut rooms: Vec<Squares> =
            self.adopt(layout).iter().map(|it| it.area.squares()).collect();
        rooms.retain(|room| !room.contains(TOWN.0[0]));
        let up = self.terrain.below(rooms.len() as i32) as usize;
        let down = (up + self.terrain.die(rooms.len() as i32 - 1) as usize) % rooms.len();
        self.add_stairs(&rooms[up], &rooms[down]);
        let mut outskirts = Squares::EMPTY;
        rooms.iter().for_each(|room| outskirts |= room);
        self.add_traps(&outskirts, 2);
        outskirts
    }

    /// The town is a clearing in a cavern, with stairs on either side. Returns the rest of the floor.
    fn lay_out_cave(&mut self, is_lit: bool) -> Squares {
        let (mut floor, clearing) =
            (caves::cavern(&mut self.terrain), TOWN.squares().grown().grown());
        floor |= &clearing;
        self.hollow_out(&floor, is_lit);
        floor -= &clearing;
        let side = |is_west: bool| {
            floor.iter().filter(|pos| (pos.x < MAIN_STREET.0[0].x) == is_west).collect()
        };
        let (west, east): (Squares, Squares) = (side(true), side(false));
        let or_anywhere = |side: Squares| if side.is_empty() { floor.clone() } else { side };
        self.add_stairs(&or_anywhere(west), &or_anywhere(east));
        floor
    }

    /// Two rows of huts face the main street. Each row has a gap for an alley.
    fn build_huts(&mut self) -> Vec<Hut> {
        let mut huts = Vec::new();
        for (top, door_row) in [(5, 8), (13, 12)] {
            let alley = self.terrain.below(HUTS_IN_A_ROW);
            for place in (0..HUTS_IN_A_ROW).filter(|&place| place != alley) {
                let left = TOWN.0[0].x + 2 + 4 * place;
                let area = Area([Pos::new(left, top), Pos::new(left + 2, top + 2)]);
                let door = Pos::new(left + self.terrain.below(3), door_row);
                self.build_hut(area, door, Terrain::ClosedDoor);
                huts.push((area, door));
            }
        }
        huts
    }

    /// No form needs more than the twelve that there are.
    fn take_hut(&mut self, huts: &mut Vec<Hut>) -> Hut {
        huts.swap_remove(self.terrain.below(huts.len() as i32) as usize)
    }

    /// Orcs have sacked the town, and are barred in.
    fn build_ruin(&mut self) {
        let (is_lit, town) = (self.roll_light(), TOWN.squares());
        let outskirts = self.lay_out_cave(is_lit);
        self.build_huts()
            .into_iter()
            .for_each(|(_, door)| self.ground().set(door, Terrain::Doorway));
        let mut fence = town.grown();
        fence -= &town;
        fence.iter().for_each(|pos| self.ground().set(pos, Terrain::IronBars));
        let rng = &mut self.inhabitants;
        let (raiders, shamans, stragglers) = (5 + rng.die(10), rng.dice(2, 3), 9 + rng.dice(2, 5));
        let mut everywhere = outskirts;
        everywhere |= &town;
        let bands: [(&Squares, i32, &[_]); 3] = [
            (&town, raiders, &[(OrcCaptain, 5), (UrukHai, 4), (MordorOrc, 1)]),
            (&town, shamans, &[(OrcShaman, 1)]),
            (&everywhere, stragglers, &[(HillOrc, 9), (Goblin, 1)]),
        ];
        for (place, count, kinds) in bands {
            for _ in 0..count {
                let kind = self.inhabitants.pick_by_odds(kinds);
                self.station(place, Species(kind), Attitude::Hostile);
            }
        }
    }
}
