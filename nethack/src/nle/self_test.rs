//! Plays a few moves, to check that the library is what this module takes it for.

use quaff_catalog::{ItemKind, MonsterKind};
use quaff_protocol::{Attitude, Hero};

use super::glyph::Glyph;
use super::prompt::{Prompt, prompt};
use super::run::Run;
use super::{hero, level, object, windows};

/// Of the game below, on the build that quaff was made for. Any other value means that recordings
/// made elsewhere would not verify here.
const DIGEST: u64 = 0xbe5a_ef52_3edc_1b85;

fn require(holds: bool, what: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("the self-test could not read {what}")) }
}

/// This uses up the one game of the process.
pub(crate) fn run() -> Result<(), String> {
    let mut run = Run::start(1, "val-hum-neu-fem", true, true);
    for key in *b"\x1b\x1b\x1bsssss\x1b\x1b" {
        run.press(key);
    }
    require(prompt() == Prompt::Command && !run.is_over(), "the game's prompt")?;
    require(windows::take_shown().iter().any(|it| it.text.contains("NetHack")), "the messages")?;

    let array = |wanted| run.arrays().find(|(name, _)| *name == wanted).unwrap_or_default().1;
    let status = array("blstats");
    let status = |place: usize| i64::from_le_bytes(status.as_chunks().0[place]) as i32;
    let mut read = Hero::default();
    hero::read_status(&mut read);
    let figures = [read.x, read.y, read.hp, read.max_hp, read.energy, read.ac, hero::turn() as i32];
    require(figures == [0, 1, 10, 11, 14, 16, 20].map(status), "the hero")?;

    let letters = object::carried().map(|(object, _)| object.letter as u8);
    require(letters.eq(array("inv_letters").into_iter().take_while(|&it| it != 0)), "the pack")?;
    let is_sword = |it: object::Object| it.kind == Some(ItemKind::LongSword) && it.is_wielded();
    require(object::carried().any(|(it, _)| is_sword(it) && it.special == 1), "the items")?;

    let pet = level::creatures().find(|creature| creature.attitude() == Attitude::Tame);
    let is_pet =
        pet.is_some_and(|it| matches!(it.kind(), MonsterKind::Kitten | MonsterKind::LittleDog));
    require(
        is_pet && level::occupant(pet.map_or(read.pos(), |it| it.pos())).is_some(),
        "monsters",
    )?;
    let is_drawn = windows::glyph(read.pos()) == Glyph::Monster(MonsterKind::Valkyrie);
    require(is_drawn && level::in_sight().contains(read.pos()), "the map")?;

    match run.digest() {
        DIGEST => Ok(()),
        other => Err(format!("its seeds give other games than the released build's ({other:#x})")),
    }
}
