//! The ways in which a case makes the server hard on a bot. A file lists them under `twists`.

use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Disruption {
    /// Adds these fields to each reply, and to the objects in it.
    AddFields { fields: serde_json::Map<String, Value> },
    /// Puts these events first and last in each step's, with the current `turn`.
    AddEvents { events: Vec<serde_json::Map<String, Value>> },
    /// Writes replies with line breaks and escapes, in two fragments with a ping between.
    Respell {},
    /// Refuses the first action at this step; with `always`, each time that it is sent there.
    Refuse {
        step: u64,
        #[serde(default)]
        always: bool,
    },
    /// Plays this action in place of the bot's.
    Replace { step: u64, action: Value },
    /// Cuts the connection in place of a reply. `played` says whether the action was.
    Drop { step: u64, played: bool },
    /// The bot must end well when it hears `no_more_games`.
    #[serde(rename = "send_home")]
    AwaitExit {},
}

impl Disruption {
    pub(super) fn decorate(&self, reply: &mut Value, turn: u64) {
        match self {
            Self::AddFields { fields } => add_fields(reply, fields),
            Self::AddEvents { events } => {
                let dated = events.iter().cloned().map(Value::Object).map(|mut event| {
                    event["turn"] = turn.into();
                    event
                });
                for field in ["observation", "delta"] {
                    if let Some(Value::Object(seen)) = reply.get_mut(field)
                        && let Value::Array(real) = seen.entry("events").or_insert(json!([]))
                    {
                        real.splice(..0, dated.clone());
                        real.extend(dated.clone());
                    }
                }
            }
            _ => {}
        }
    }
}

fn add_fields(json: &mut Value, extra: &serde_json::Map<String, Value>) {
    match json {
        Value::Array(list) => list.iter_mut().for_each(|item| add_fields(item, extra)),
        Value::Object(fields) => {
            // These are sent back, compared whole, or are tables whose keys are data.
            const CLOSED: [&str; 5] = ["legal_actions", "id", "attributes", "spells", "limits"];
            let inner = fields.iter_mut().filter(|(key, _)| !CLOSED.contains(&key.as_str()));
            inner.for_each(|(_, value)| add_fields(value, extra));
            fields.extend(extra.clone());
        }
        _ => {}
    }
}

/// The same JSON as another library might write it.
pub(super) fn respelled(reply: &Value) -> String {
    format!(" {reply:#}\n").replace("\"type\"", "\"\\u0074ype\"").replace("\": ", "\" : ")
}
