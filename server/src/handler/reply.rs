//! A reply as the handler gives it. It is written just as `quaff_protocol::Reply` is, but it only
//! borrows its parts: that type is kilobytes large, and building one costs as much as a step.

use quaff_protocol::{Answer, Delta, ErrorReply};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use serde_json::Value;

pub(crate) struct Reply<'a> {
    pub(crate) body: Body<'a>,
    pub(crate) id: Option<&'a Value>,
    pub(crate) session: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub(crate) enum Body<'a> {
    /// `stepped`, in the delta view.
    Delta {
        step: u32,
        delta: &'a Delta<'a>,
    },
    Error(&'a ErrorReply),
    /// `started`, with the name of the game's engine.
    Started {
        answer: &'a Answer<'a>,
        engine: &'a str,
    },
    /// Any reply at all.
    Answer(&'a Answer<'a>),
}

/// Takes a reply while its session is still locked.
pub(crate) type Respond<'a> = &'a mut dyn FnMut(&Reply<'_>);

impl<'a> Reply<'a> {
    pub(super) fn new(
        answer: &'a Answer<'a>,
        id: Option<&'a Value>,
        session: Option<&'a str>,
    ) -> Self {
        Self { body: Body::Answer(answer), id, session }
    }

    pub(crate) fn error(
        error: &'a ErrorReply,
        id: Option<&'a Value>,
        session: Option<&'a str>,
    ) -> Self {
        Self { body: Body::Error(error), id, session }
    }
}

#[derive(Serialize)]
struct Addressed<'a> {
    #[serde(flatten)]
    answer: &'a Answer<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    session: Option<&'a str>,
}

impl Serialize for Reply<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { body, id, session } = *self;
        let address_fields = usize::from(id.is_some()) + usize::from(session.is_some());
        let mut fields;
        match body {
            Body::Answer(answer) => {
                return Addressed { answer, engine: None, id, session }.serialize(out);
            }
            Body::Started { answer, engine } => {
                return Addressed { answer, engine: Some(engine), id, session }.serialize(out);
            }
            Body::Delta { step, delta } => {
                fields = out.serialize_struct("Reply", 3 + address_fields)?;
                fields.serialize_field("type", "stepped")?;
                fields.serialize_field("step", &step)?;
                fields.serialize_field("delta", delta)?;
            }
            Body::Error(ErrorReply { code, reason, message, .. }) => {
                let length = 3 + usize::from(reason.is_some()) + address_fields;
                fields = out.serialize_struct("Reply", length)?;
                fields.serialize_field("type", "error")?;
                fields.serialize_field("code", code)?;
                reason.map(|reason| fields.serialize_field("reason", &reason)).transpose()?;
                fields.serialize_field("message", message)?;
            }
        }
        id.map(|id| fields.serialize_field("id", id)).transpose()?;
        session.map(|session| fields.serialize_field("session", session)).transpose()?;
        fields.end()
    }
}

#[cfg(test)]
mod tests {
    use quaff_protocol::{Action, Dir, Scenario, View};
    use serde_json::{json, to_string};

    use super::*;
    use crate::Session;

    #[test]
    fn each_body_is_written_as_the_protocols_own_reply() {
        let scenario = Scenario::from_json(&json!({ "map": "@|" })).unwrap();
        let mut game = Session::new(scenario, 1).unwrap().viewed(View::Delta, true);
        let error = game.act(Action::Move { dir: Dir::E }, None, None).unwrap_err();
        game.act(Action::WAIT, None, None).unwrap();
        let (delta, observed) = (game.delta(), game.observed());
        for (body, answer) in [
            (Body::Delta { step: 1, delta: &delta }, game.stepped()),
            (Body::Error(&error), Answer::Error(error.clone())),
            (Body::Answer(&observed), observed.clone()),
        ] {
            for (id, session) in [(None, None), (Some(json!([7])), Some("s"))] {
                let written = to_string(&Reply { body, id: id.as_ref(), session }).unwrap();
                let (answer, session) = (answer.clone(), session.map(Into::into));
                let expected = quaff_protocol::Reply { answer, id, session };
                assert_eq!(written, to_string(&expected).unwrap());
            }
        }
    }
}
