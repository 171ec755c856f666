//! The two special levels of the upper dungeon: the Oracle's, and the Big Room.

use quaff_catalog::{ItemKind, MonsterKind, Terrain};
use quaff_protocol::scenario::Area;
use quaff_protocol::{Attitude, Dir, Pos, Squares};

use super::builder::{Builder, Who, only};
use crate::generate::layout::Layout;
use crate::state::Item;

const MIDDLE: Pos = Pos::new(39, 10);

/// The rectangle that reaches this far from the middle of the map.
fn around_middle(columns: i32, rows: i32) -> Area {
    Area([
        Pos::new(MIDDLE.x - columns, MIDDLE.y - rows),
        Pos::new(MIDDLE.x + columns, MIDDLE.y + rows),
    ])
}

impl Builder<'_> {
    pub(super) fn build_oracles_level(&mut self) {
        let (court, shrine, depth) = (around_middle(5, 4), around_middle(1, 1), self.level.depth());
        let (layout, _) = Layout::scatter(Some(court), 5, false, depth, &mut self.terrain);
        let mut rooms: Vec<Squares> =
            self.adopt(layout).iter().map(|it| it.area.squares()).collect();
        rooms.retain(|room| !room.contains(MIDDLE));
        self.ground().lit |= &court.squares().grown();
        let sides = [Dir::N, Dir::E, Dir::S, Dir::W];
        let side = self.terrain.pick_from(&sides);
        self.build_hut(shrine, MIDDLE.step(side).step(side), Terrain::Doorway);
        sides.into_iter().for_each(|side| self.set_feature(MIDDLE.step(side), Terrain::Fountain));
        self.station(&only(MIDDLE), Who::Species(MonsterKind::Oracle), Attitude::Peaceful);

        let mut yard = court.squares();
        yard -= &shrine.squares().grown();
        for _ in 0..8 {
            let centaurs = [
                MonsterKind::PlainsCentaur,
                MonsterKind::ForestCentaur,
                MonsterKind::MountainCentaur,
            ];
            let species = Some(self.objects.pick_from(&centaurs));
            self.drop_somewhere(&yard, Item { species, ..Item::new(ItemKind::Statue, 1) });
        }
        let up = self.terrain.below(rooms.len() as i32) as usize;
        let down = (up + self.terrain.die(rooms.len() as i32 - 1) as usize) % rooms.len();
        self.add_stairs(&rooms[up], &rooms[down]);
        let mut others = Squares::EMPTY;
        rooms.iter().for_each(|room| others |= room);
        self.add_traps(&others, 3);
        self.strew(&others, None, 6);
        self.populate(&yard, &[(Who::Anyone, 2)]);
        self.populate(&others, &[(Who::Anyone, 5)]);
    }

    pub(super) fn build_big_room(&mut self) {
        let floor =
            around_middle(self.terrain.between(24, 34), self.terrain.between(6, 8)).squares();
        self.hollow_out(&floor, true);
        self.add_stairs(&floor, &floor);
        self.add_traps(&floor, 6);
        self.strew(&floor, None, 15);
        self.populate(&floor, &[(Who::Anyone, 28)]);
    }
}
