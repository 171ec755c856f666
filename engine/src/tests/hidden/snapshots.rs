//! A damaged or edited snapshot is refused, or is a game that can be played.

use serde_json::{Value, json};

use super::{play_on, random_moments, start};
use crate::Game;
use crate::encoding::{pack, unpack};
use crate::rng::Stream;

/// Changes one value somewhere in the tree.
fn vandalize(json: &mut Value, dice: &mut Stream) {
    match json {
        Value::Object(fields) if !fields.is_empty() && !dice.one_in(30) => {
            let index = dice.below(fields.len() as i32) as usize;
            vandalize(fields.values_mut().nth(index).unwrap(), dice);
        }
        Value::Array(items) if !items.is_empty() => {
            let index = dice.below(items.len() as i32) as usize;
            match dice.below(8) {
                0 => items.push(items[index].clone()),
                1 => _ = items.remove(index),
                _ => vandalize(&mut items[index], dice),
            }
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) => {
            let extremes = [
                0,
                1,
                -1,
                20,
                21,
                80,
                127,
                255,
                65_535,
                99_999_999,
                i32::MAX.into(),
                i32::MIN.into(),
                i64::from(u32::MAX),
            ];
            *json = json!(dice.pick_from(&extremes));
        }
        _ => {
            *json = json!(dice.pick_from(&[
                "corpse",
                "tin",
                "brown_mold",
                "pestilence",
                "saddle",
                "tame",
                "water",
                "in_lava"
            ]))
        }
    }
}

#[test]
fn an_edited_snapshot_is_refused_or_plays_on() {
    let (mut refused, mut accepted) = (0, 0);
    random_moments(20, 60, 30, |game, dice| {
        let whole: Value = serde_json::from_slice(&unpack(&game.snapshot()).unwrap()).unwrap();
        for _ in 0..12 {
            let mut edited = whole.clone();
            let part = dice.pick_from(&[
                "/game",
                "/game/hero",
                "/game/hero",
                "/game/level",
                "/game/knowledge",
                "/moment",
            ]);
            vandalize(edited.pointer_mut(part).unwrap(), dice);
            let Ok(mut restored) = Game::restore(&pack(edited.to_string().as_bytes())) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            restored.list_legal_actions();
            play_on(&mut restored.resample(1), 5, dice);
            play_on(&mut restored, 15, dice);
        }
    });
    assert!(refused > 50 && accepted > 50, "{refused} refused, {accepted} accepted");
}

#[test]
fn a_damaged_snapshot_is_refused_with_its_cause() {
    let whole = start(&json!({}), 1).snapshot();
    let cause = |text: &str| Game::restore(text).err().unwrap().to_string();
    assert_eq!(cause("hello"), "this is not a quaff snapshot");
    assert_eq!(cause("quaff9.AAAA"), "the snapshot has format 9, and this release reads format 1");
    assert!(cause(&whole[..whole.len() / 2]).starts_with("the snapshot is damaged"));
    for index in (20..whole.len() - 2).step_by(97) {
        let mut flipped = whole.clone();
        flipped.replace_range(index..=index, if &whole[index..=index] == "A" { "B" } else { "A" });
        let same = |game: Game| game.snapshot() == whole;
        assert!(Game::restore(&flipped).ok().is_none_or(same), "character {index}");
    }
}
