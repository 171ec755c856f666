//! An observation drawn in pixels.

use font8x8::legacy::BASIC_LEGACY;
use numpy::ndarray::Array3;
use quaff_catalog::Terrain;
use quaff_protocol::{Attitude, Observation, Pos};

use super::columns::{HEIGHT, WIDTH};

type Color = [u8; 3];

/// The side of a character, in pixels.
const SIDE: usize = 8;
const WHITE: Color = [255, 255, 255];

/// The map above the status line: rows, columns and RGB.
pub(super) fn picture(view: &Observation) -> Array3<u8> {
    let mut pixels = Array3::zeros(((HEIGHT + 1) * SIDE, WIDTH * SIDE, 3));
    for (pos, terrain) in view.map.iter() {
        draw(&mut pixels, pos.x as usize, pos.y as usize, glyph(view, pos, terrain));
    }
    let screen = view.screen();
    let status = screen.lines().next_back().unwrap_or_default();
    for (x, symbol) in status.chars().take(WIDTH).enumerate() {
        draw(&mut pixels, x, HEIGHT, (symbol, WHITE));
    }
    pixels
}

fn glyph(view: &Observation, pos: Pos, terrain: Terrain) -> (char, Color) {
    if pos == view.hero.pos() {
        return ('@', WHITE);
    }
    if let Some(monster) = view.monster_at(pos) {
        let is_hostile = monster.attitude == Attitude::Hostile;
        return (monster.kind.symbol, if is_hostile { [255, 95, 95] } else { [95, 215, 95] });
    }
    if let Some(item) = view.objects_at(pos).last() {
        return (item.class.symbol(), [255, 215, 95]);
    }
    if view.trap_at(pos).is_some() {
        return ('^', [215, 95, 255]);
    }
    let color: Color = match terrain {
        Terrain::Rock => return (' ', WHITE),
        Terrain::Water | Terrain::Fountain | Terrain::Ice => [95, 155, 255],
        Terrain::Lava => [255, 135, 0],
        Terrain::OpenDoor | Terrain::ClosedDoor => [195, 135, 75],
        Terrain::StairsUp | Terrain::StairsDown => WHITE,
        _ => [190, 190, 190],
    };
    (terrain.symbol, if view.visible.contains(pos) { color } else { color.map(|part| part / 2) })
}

fn draw(pixels: &mut Array3<u8>, x: usize, y: usize, (symbol, color): (char, Color)) {
    let rows = BASIC_LEGACY.get(symbol as usize).into_iter().flatten();
    for (down, bits) in rows.enumerate().filter(|(_, bits)| **bits != 0) {
        for across in (0..SIDE).filter(|across| bits >> across & 1 == 1) {
            for (channel, part) in color.into_iter().enumerate() {
                pixels[[y * SIDE + down, x * SIDE + across, channel]] = part;
            }
        }
    }
}
