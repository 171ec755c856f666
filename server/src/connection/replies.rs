//! Writes what a `Reply` would, without building one: it is kilobytes large, and moving it about
//! costs as much as a step.

use quaff_protocol::{Answer, ErrorReply, View};
use quaff_session::internal::append_json;
use serde_json::Value;

use crate::Session;

/// Adds the address to an object that is still open, and closes it.
pub(super) fn finish(id: Option<&Value>, session: Option<&str>, out: &mut Vec<u8>) {
    if let Some(id) = id {
        out.extend_from_slice(br#","id":"#);
        append_json(out, id);
    }
    if let Some(session) = session {
        out.extend_from_slice(br#","session":"#);
        append_json(out, session);
    }
    out.push(b'}');
}

pub(super) fn write(
    answer: &Answer<'_>,
    id: Option<&Value>,
    name: Option<&str>,
    out: &mut Vec<u8>,
) {
    append_json(out, answer);
    out.pop();
    finish(id, name, out);
}

pub(super) fn write_stepped(session: &Session, id: Option<&Value>, name: &str, out: &mut Vec<u8>) {
    if session.view() != View::Delta || session.timeline().earlier.is_some() {
        return write_stepped_in_any_view(session, id, name, out);
    }
    out.extend_from_slice(br#"{"type":"stepped","step":"#);
    append_json(out, &session.steps());
    out.extend_from_slice(br#","delta":"#);
    append_json(out, &session.delta());
    finish(id, Some(name), out);
}

#[inline(never)]
fn write_stepped_in_any_view(session: &Session, id: Option<&Value>, name: &str, out: &mut Vec<u8>) {
    write(&session.stepped(), id, Some(name), out);
}

pub(super) fn write_error(
    error: &ErrorReply,
    id: Option<&Value>,
    name: Option<&str>,
    out: &mut Vec<u8>,
) {
    out.extend_from_slice(br#"{"type":"error""#);
    let opener = out.len();
    append_json(out, error);
    out[opener] = b',';
    out.pop();
    finish(id, name, out);
}

#[cfg(test)]
mod tests {
    use quaff_protocol::{Action, ErrorCode, Reply, Scenario};

    use super::*;

    #[test]
    fn the_short_cuts_give_the_protocols_replies() {
        let mut session = Session::new(Scenario::built_in("dungeon").unwrap(), 1)
            .unwrap()
            .viewed(View::Delta, true);
        session.act(Action::Wait { count: None }, None, None).unwrap();
        let (error, id) = (ErrorReply::new(ErrorCode::Sealed, "\"no\""), Value::from([7]));
        let mut out = Vec::new();
        write_stepped(&session, Some(&id), "s", &mut out);
        write_error(&error, Some(&id), Some("s"), &mut out);
        let expected = [session.stepped(), Answer::Error(error)].map(|answer| {
            serde_json::to_string(&Reply {
                answer,
                id: Some(id.clone()),
                session: Some("s".into()),
            })
            .unwrap()
        });
        assert_eq!(String::from_utf8(out).unwrap(), expected.concat());
    }
}
