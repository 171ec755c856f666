//! A level drawn in characters.

use quaff_catalog::Terrain;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{HEIGHT, Pos, WIDTH};

/// Up to 21 lines of up to 80 characters, from the top left. All else is rock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct DrawnMap {
    rows: Vec<String>,
}

/// What one character of a drawn map stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Terrain that is what it looks like.
    Plain(Terrain),
    /// Floor, with the hero on it.
    Hero,
    /// A locked door, which looks like any closed one.
    LockedDoor,
    /// A door that looks like a wall until it is found.
    SecretDoor,
    /// A corridor that looks like rock until it is found.
    SecretCorridor,
}

impl Tile {
    fn from_symbol(symbol: char) -> Option<Self> {
        // Who writes one of these means a monster, such as a jackal, and should be told.
        if "dftu".contains(symbol) {
            return None;
        }
        match symbol.to_ascii_uppercase() {
            ' ' => Some(Self::Plain(Terrain::Rock)),
            '@' => Some(Self::Hero),
            'X' => Some(Self::LockedDoor),
            'S' => Some(Self::SecretDoor),
            'H' => Some(Self::SecretCorridor),
            symbol => Terrain::from_symbol(symbol).map(Self::Plain),
        }
    }

    /// What it looks like.
    pub fn terrain(self) -> Terrain {
        match self {
            Self::Plain(terrain) => terrain,
            Self::Hero => Terrain::Floor,
            Self::LockedDoor => Terrain::ClosedDoor,
            Self::SecretDoor => Terrain::VerticalWall,
            Self::SecretCorridor => Terrain::Rock,
        }
    }
}

impl DrawnMap {
    /// Each drawn square, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Pos, Tile)> + '_ {
        (0..).zip(&self.rows).flat_map(|(y, row)| {
            (0..)
                .zip(row.chars())
                .filter_map(move |(x, symbol)| Some((Pos::new(x, y), Tile::from_symbol(symbol)?)))
        })
    }

    /// What a square looks like. All that is not drawn is rock.
    pub fn terrain_at(&self, pos: Pos) -> Terrain {
        let symbol = self.rows.get(pos.y as usize).and_then(|row| row.chars().nth(pos.x as usize));
        symbol.and_then(Tile::from_symbol).map_or(Terrain::Rock, Tile::terrain)
    }

    /// Where the `@` is.
    pub fn hero(&self) -> Option<Pos> {
        self.tiles().find_map(|(pos, tile)| (tile == Tile::Hero).then_some(pos))
    }
}

/// The first row that is too long or has a character that means nothing.
pub(super) fn first_faulty_row(drawing: &str) -> Option<usize> {
    let is_faulty = |row: &str| {
        row.len() > WIDTH as usize || row.chars().any(|symbol| Tile::from_symbol(symbol).is_none())
    };
    drawing.lines().position(is_faulty)
}

impl TryFrom<String> for DrawnMap {
    type Error = String;

    fn try_from(drawing: String) -> Result<Self, String> {
        let lines = drawing.trim_end().lines();
        let height = lines.clone().count();
        if height > HEIGHT as usize {
            return Err(format!("the map has {height} rows; the most is {HEIGHT}"));
        }
        let rows: Vec<String> = lines.map(|row| row.trim_end().to_ascii_uppercase()).collect();
        for (y, row) in rows.iter().enumerate() {
            let mut symbols = drawing.lines().nth(y).unwrap_or(row).trim_end().chars().enumerate();
            if let Some((x, odd)) = symbols.find(|&(_, c)| Tile::from_symbol(c).is_none()) {
                return Err(format!(
                    "{odd:?} at [{x}, {y}] is not a map character (use a space or one of \
                     @ . - | # + ' , < > }} L X S H {{ K _ I B G A C 0 U D T F \\; monsters and objects have lists of their own)"
                ));
            }
            if row.len() > WIDTH as usize {
                return Err(format!("row {y} has {} columns; the most is {WIDTH}", row.len()));
            }
        }
        let count = |single: char| rows.iter().flat_map(|row| row.matches(single)).count();
        match ['@', '<', '>', 'U', 'D'].into_iter().find(|&single| count(single) > 1) {
            Some(single) => Err(format!("the map has more than one {single:?}")),
            None => Ok(Self { rows }),
        }
    }
}

impl From<DrawnMap> for String {
    fn from(map: DrawnMap) -> Self {
        map.rows.join("\n")
    }
}
