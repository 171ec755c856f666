//! What the hero could not know, found by playing a recording again.

use quaff_protocol::{Action, Observation};
use quaff_session::{AnyGame, Feature};
use quaff_session::{Replay, VerifyError};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::Recording;

/// How many steps the page is sent at a time.
pub(crate) const BLOCK: usize = 200;

/// What came of playing a recording again.
#[derive(Default, Serialize)]
pub(crate) struct Review {
    /// Why nothing can be revealed.
    no_reveal: Option<String>,
    /// The first difference between the file and its replay.
    mismatch: Option<String>,
    /// The game at the start of each block.
    #[serde(skip)]
    checkpoints: Vec<AnyGame>,
    #[serde(skip)]
    actions: Vec<Action>,
}

impl Review {
    pub(crate) fn of(recording: &Recording) -> Self {
        match Self::replay(&recording.text) {
            Ok(review) => review,
            Err(VerifyError::Mismatch(mismatch)) => Self {
                mismatch: Some(mismatch.to_string()),
                ..Self::refused("the recording does not agree with its replay")
            },
            Err(error) => Self::refused(error.to_string()),
        }
    }

    fn of_another_revision() -> Self {
        Self::refused("the game was played by another revision of the rules")
    }

    fn refused(why: impl Into<String>) -> Self {
        Self { no_reveal: Some(why.into()), ..Self::default() }
    }

    fn replay(text: &[u8]) -> Result<Self, VerifyError> {
        let (mut replay, mut review) = (Replay::open(text)?, Self::default());
        let mut finished;
        loop {
            let Some(game) = replay.current() else {
                return Ok(Self::of_another_revision());
            };
            if !game.engine().features().contains(&Feature::Reveal) {
                return Ok(Self::refused("the game's engine does not show its hidden facts"));
            }
            finished = game.observation().outcome.is_some();
            if review.actions.len().is_multiple_of(BLOCK) {
                review.checkpoints.push(game.clone());
            }
            if replay.advance()?.is_none() {
                break;
            }
            review.actions.extend(replay.action());
        }
        Ok(if finished { review } else { Self::refused("the game is not finished") })
    }

    pub(crate) fn blocks(&self) -> usize {
        self.checkpoints.len()
    }

    /// A JSON list with a patch for each step. The first is a patch on nothing.
    pub(crate) fn block(&self, index: usize) -> Option<Vec<u8>> {
        let mut game = self.checkpoints.get(index)?.clone();
        let mut truth = game.reveal().ok()?;
        let mut patches = vec![patch(None, &truth)];
        for &action in self.actions.iter().skip(index * BLOCK).take(BLOCK - 1) {
            game.step(action).ok()?;
            let before = std::mem::replace(&mut truth, game.reveal().ok()?);
            patches.push(patch(Some(&before), &truth));
        }
        serde_json::to_vec(&patches).ok()
    }
}

fn patch(before: Option<&Observation>, now: &Observation) -> Map<String, Value> {
    let rows = |view: &Observation| serde_json::from_value::<Vec<String>>(json!(view.map)).ok();
    let map = if before.is_some_and(|before| before.map == now.map) {
        None
    } else {
        list_patch(before.and_then(rows).as_deref(), &rows(now).unwrap_or_default())
    };
    let (hero, hp, max_hp) = (now.hero.pos(), now.hero.hp, now.hero.max_hp);
    let fields = [
        ("hero", Some(json!({ "x": hero.x, "y": hero.y, "hp": hp, "max_hp": max_hp }))),
        ("map", map),
        ("traps", list_patch(before.map(|view| &*view.traps), &now.traps)),
        ("monsters", list_patch(before.map(|view| &*view.monsters), &now.monsters)),
        ("inventory", list_patch(before.map(|view| &*view.inventory), &now.inventory)),
        ("objects", list_patch(before.map(|view| &*view.objects), &now.objects)),
    ];
    fields.into_iter().filter_map(|(name, change)| Some((name.to_owned(), change?))).collect()
}

/// The new `length`, and each entry that changed under its index.
fn list_patch<T: PartialEq + Serialize>(before: Option<&[T]>, now: &[T]) -> Option<Value> {
    if before == Some(now) {
        return None;
    }
    let mut patch = json!({ "length": now.len() });
    for (index, entry) in now.iter().enumerate() {
        if before.and_then(|before| before.get(index)) != Some(entry) {
            patch[index.to_string()] = json!(entry);
        }
    }
    Some(patch)
}
