//! Makes sure that there is room for what is placed at random, so that no seed fails to start.

use quaff_catalog::Terrain;

use super::{Area, DrawnMap, Scenario};
use crate::input::mistake::Mistake;
use crate::{Pos, Squares};

/// Of monsters, and again of traps. Each step's cost grows with the square of the crowd.
const MOST_ON_DRAWN_MAP: u32 = 300;
/// A generated level has about 250 squares of floor, and far more of land.
const MOST_ON_GENERATED_LEVEL: u32 = 40;

/// One entry's claim on the map: its fixed square or its area, and the most squares it can take.
type Claim = (Option<Pos>, Option<Area>, u32);

impl Scenario {
    pub(super) fn check_crowding(&self) -> Result<(), Mistake> {
        let monsters = self.monsters.iter().map(|entry| (entry.at, entry.within, entry.count.most));
        self.find_room("monsters", monsters, Terrain::is_land)?;
        let traps = self.traps.iter().map(|entry| (entry.at, entry.within, 1));
        self.find_room("traps", traps, |terrain| terrain == Terrain::Floor)
    }

    fn find_room(
        &self,
        list: &str,
        claims: impl Iterator<Item = Claim> + Clone,
        suits: fn(Terrain) -> bool,
    ) -> Result<(), Mistake> {
        let total: u32 = claims.clone().map(|(_, _, most)| most).sum();
        let limit = if self.map.is_some() { MOST_ON_DRAWN_MAP } else { MOST_ON_GENERATED_LEVEL };
        if total > limit {
            return Err(Mistake::new(
                list,
                format_args!("there can be {total}; the most is {limit}"),
            ));
        }
        let Some(map) = self.map.as_ref().filter(|_| total > 0) else { return Ok(()) };
        let mut free = squares_of(map, suits);
        claims
            .clone()
            .filter_map(|(at, ..)| at)
            .chain(self.hero_square())
            .for_each(|pos| free.remove(pos));
        let mut earlier: Vec<(Squares, u32)> = Vec::new();
        for (index, (_, within, most)) in claims.enumerate().filter(|(_, (at, ..))| at.is_none()) {
            let mut area = within.map_or(Squares::ALL, Area::squares);
            area &= &free;
            // At worst, each earlier entry crowds into this one's area as far as it can.
            let taken = earlier.iter().map(|(theirs, most)| {
                let mut shared = theirs.clone();
                shared &= &area;
                shared.count().min(*most)
            });
            let left = area.count().saturating_sub(taken.sum());
            if left < most {
                let cause =
                    format!("no free square is certain: it can need {most}, with {left} left");
                return Err(Mistake::new(format!("{list}[{index}]"), cause));
            }
            earlier.push((area, most));
        }
        Ok(())
    }
}

fn squares_of(map: &DrawnMap, suits: fn(Terrain) -> bool) -> Squares {
    map.tiles().filter(|(_, tile)| suits(tile.terrain())).map(|(pos, _)| pos).collect()
}
