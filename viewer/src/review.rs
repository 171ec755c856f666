//! Plays a recording again, to check it and to find what the hero could not know.

use quaff_protocol::{Action, Observation};
use quaff_session::{AnyGame, Feature, Replay, VerifyError};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::recording::Recording;

/// How many steps the page is sent at a time.
pub(crate) const BLOCK: usize = 200;

/// What came of playing a recording again.
#[derive(Default, Serialize)]
pub(crate) struct Review {
    /// Why nothing can be revealed.
    no_reveal: Option<String>,
    /// Why the file cannot be trusted. It completes a sentence that begins with the file's name.
    warning: Option<String>,
    /// The last step before a line that cannot be read. `no_reveal` says what is wrong with it.
    damaged_after: Option<u32>,
    /// The game at the start of each block.
    #[serde(skip)]
    checkpoints: Vec<AnyGame>,
    #[serde(skip)]
    actions: Vec<Action>,
}

impl Review {
    pub(crate) fn of(recording: &Recording) -> Self {
        Self::replay(&recording.text).unwrap_or_else(|error| match error {
            VerifyError::Mismatch(mismatch) => Self {
                warning: Some(format!("does not agree with its replay: {mismatch}")),
                ..Self::refused("the recording does not agree with its replay")
            },
            // The page finds most damage itself. It warns only if it has read further than this.
            VerifyError::Damaged { steps, .. } => {
                Self { damaged_after: Some(steps), ..Self::refused(error.to_string()) }
            }
            _ => Self {
                warning: Some(format!("cannot be checked: {error}")),
                ..Self::refused(error.to_string())
            },
        })
    }

    fn refused(why: impl Into<String>) -> Self {
        Self { no_reveal: Some(why.into()), ..Self::default() }
    }

    /// Reads the whole file as `quaff verify` does, even if nothing in it can be revealed.
    fn replay(text: &[u8]) -> Result<Self, VerifyError> {
        let (mut replay, mut review) = (Replay::open(text)?, Self::default());
        let (mut obstacle, mut is_finished) = (None, false);
        loop {
            match replay.current() {
                _ if obstacle.is_some() => {}
                None => obstacle = Some("the game was played by another revision of the rules"),
                Some(game) if !game.engine().features().contains(&Feature::Reveal) => {
                    obstacle = Some("the game's engine does not show its hidden facts");
                }
                Some(game) => {
                    is_finished = game.observation().outcome.is_some();
                    if review.actions.len().is_multiple_of(BLOCK) {
                        review.checkpoints.push(game.clone());
                    }
                }
            }
            if replay.advance()?.is_none() {
                break;
            }
            review.actions.extend(replay.action());
        }
        let obstacle = obstacle.or((!is_finished).then_some("the game is not finished"));
        Ok(obstacle.map_or(review, Self::refused))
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
