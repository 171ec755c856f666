//! What a command asks for, once it has been read.

use crate::{Action, Dir, ErrorCode, ErrorReply, Reason, Refusal, Squares};

pub(super) enum Order {
    Act(Action),
    Look,
    Help,
    Explore,
    /// To the nearest of these squares.
    Travel(Box<Squares>),
    /// With a count it goes straight on for so many squares.
    Run(Dir, Option<u32>),
    /// For so many turns, or else until healed.
    Rest(Option<u32>),
    Undress,
    PickUpAll,
}

/// The next action of a command that takes many, or why it stops.
pub(super) type Next = Result<Action, String>;

/// The error for a command that makes no sense.
pub(super) fn unreadable(message: impl Into<String>) -> ErrorReply {
    ErrorReply::new(ErrorCode::BadRequest, message)
}

/// The error for a command that makes sense, but not here and now.
pub(super) fn impossible(reason: Reason, message: impl Into<String>) -> ErrorReply {
    ErrorReply { message: message.into(), ..Refusal::from(reason).into() }
}
