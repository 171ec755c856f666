//! The protocols that the server speaks. Each turns frames into typed requests, and typed replies
//! into frames. None of them has a socket.

mod game_list;
pub(crate) mod native;
pub(crate) mod openenv;
pub(crate) mod spectator;

use quaff_protocol::{ErrorCode, ErrorReply};

/// A protocol in which each frame gets one reply, which is appended to `out`. Appending nothing
/// ends the conversation.
pub(crate) trait Adapter {
    fn answer_text(&mut self, frame: &str, out: &mut Vec<u8>);

    fn answer_binary(&mut self, out: &mut Vec<u8>);
}

pub(crate) fn binary_frame() -> ErrorReply {
    let message = "this is a binary frame; send each request as JSON in a text frame";
    ErrorReply::new(ErrorCode::BadRequest, message)
}
