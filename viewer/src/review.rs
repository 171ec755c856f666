//! Plays a recording again, to check it and to find what the hero could not know.

use quaff_protocol::{Action, ErrorReply, Observation};
use quaff_session::{AnyGame, Feature, Replay, VerifyError};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::absent_engine::check_lines;
use crate::checkpoints::Checkpoints;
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
    /// Why its engine cannot play it here. That is no fault of the file.
    no_engine: Option<String>,
    #[serde(skip)]
    checkpoints: Checkpoints,
    #[serde(skip)]
    actions: Vec<Action>,
}

impl Review {
    pub(crate) fn of(recording: &Recording) -> Self {
        match (Self::replay(&recording.text), &recording.engine) {
            (Ok(review), _) => review,
            (Err(VerifyError::Engine(error)), Some(engine)) => {
                match check_lines(engine, &recording.text) {
                    Ok(()) => Self::without_engine(error),
                    Err(fault) => Self { no_engine: Some(error.message), ..Self::faulty(fault) },
                }
            }
            (Err(fault), _) => Self::faulty(fault),
        }
    }

    pub(crate) fn without_engine(error: ErrorReply) -> Self {
        Self { no_engine: Some(error.message), ..Self::refused("the game cannot be played again") }
    }

    fn faulty(error: VerifyError) -> Self {
        match error {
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
        }
    }

    pub(crate) fn refused(why: impl Into<String>) -> Self {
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
                        review.checkpoints.push(game);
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

    /// A JSON list with a patch for each step. The first is a patch on nothing.
    pub(crate) fn block(&self, index: usize) -> Option<Result<Vec<u8>, ErrorReply>> {
        let dormant = self.checkpoints.dormant_at(index)?;
        let (earlier, awake) = self.checkpoints.awake_before(index)?;
        Some(
            self.play_block(index, awake, earlier)
                .or_else(|_| self.play_block(index, dormant, index)),
        )
    }

    /// `game` stands at the start of the block `from`.
    fn play_block(
        &self,
        index: usize,
        mut game: AnyGame,
        from: usize,
    ) -> Result<Vec<u8>, ErrorReply> {
        for &action in &self.actions[from * BLOCK..index * BLOCK] {
            game.step(action)?;
        }
        let mut truth = game.reveal()?;
        let mut patches = vec![patch(None, &truth)];
        for &action in self.actions.iter().skip(index * BLOCK).take(BLOCK - 1) {
            game.step(action)?;
            let before = std::mem::replace(&mut truth, game.reveal()?);
            patches.push(patch(Some(&before), &truth));
        }
        if let Some(&action) = self.actions.get((index + 1) * BLOCK - 1) {
            game.step(action)?;
            self.checkpoints.remember(index + 1, game);
        }
        Ok(Value::from(patches).to_string().into_bytes())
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
