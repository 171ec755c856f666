//! Reads a request from a frame, or says what is wrong with the frame.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::input::mistake::{Mistake, abridged};
use crate::{ErrorCode, ErrorReply, MemoryLimit, Request, TooLarge};

/// Of a frame that is too large, an `id` or `session` is echoed only up to this length.
const LONGEST_ECHO: usize = 64 << 10;

/// A frame that is not a valid request, with whatever could be read from it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Rejected<'a> {
    /// The frame's `id`, for the reply to echo.
    pub id: Option<Value>,
    /// The frame's `session`, for the reply to echo.
    pub session: Option<String>,
    /// What is wrong with the frame.
    pub error: ErrorReply,
    /// The text of each request, if the frame is a batch that can still be run: one that has a
    /// faulty request, or that is too large to read at once. Parse and answer them one at a time.
    pub batch: Option<Vec<&'a str>>,
}

impl Request {
    /// Reads one frame, within [`MemoryLimit::INPUT`]. A failure names the field and the cause.
    pub fn parse(frame: &str) -> Result<Self, Box<Rejected<'_>>> {
        MemoryLimit::INPUT.check_json(frame).map_err(|cause| too_large(frame, cause))?;
        serde_json::from_str(frame).map_err(abridged).map_err(|cause| diagnose(frame, cause))
    }
}

/// Reads a part of a request that came inside another protocol's message. A failure is worded as
/// [`Request::parse`] words it.
pub fn read_value<T: DeserializeOwned>(json: Value) -> Result<T, ErrorReply> {
    serde_path_to_error::deserialize(json)
        .map_err(|error| ErrorReply::new(ErrorCode::BadRequest, Mistake::from(error).to_string()))
}

fn too_large(frame: &str, cause: TooLarge) -> Box<Rejected<'_>> {
    #[derive(Default, Deserialize)]
    struct Address<'a> {
        #[serde(borrow)]
        id: Option<&'a RawValue>,
        #[serde(borrow)]
        session: Option<&'a RawValue>,
    }

    fn if_short<T: DeserializeOwned>(json: Option<&RawValue>) -> Option<T> {
        serde_json::from_str(json.filter(|json| json.get().len() <= LONGEST_ECHO)?.get()).ok()
    }

    let address: Address<'_> = read_object(frame).unwrap_or_default();
    let may_be_split = MemoryLimit::WHOLE_BATCH.check_json(frame).is_ok();
    let id = if_short(address.id);
    let has_lost_id = id.is_none() && address.id.is_some();
    Box::new(Rejected {
        id,
        session: if_short(address.session),
        error: ErrorReply::new(
            ErrorCode::LimitExceeded,
            format!("the message is refused: {cause}"),
        ),
        batch: (may_be_split && !has_lost_id).then(|| requests_of_batch(frame)).flatten(),
    })
}

/// Reads a faulty frame again, slowly, to say what is wrong with it.
fn diagnose(frame: &str, first_cause: String) -> Box<Rejected<'_>> {
    let (id, session) = match serde_json::from_str(frame) {
        Ok(Value::Object(mut fields)) => (fields.remove("id"), fields.remove("session")),
        Ok(_) => (None, None),
        Err(why) => {
            let error = ErrorReply::new(ErrorCode::BadJson, format!("not valid JSON: {why}"));
            return Box::new(Rejected { id: None, session: None, error, batch: None });
        }
    };
    let mut reader = serde_json::Deserializer::from_str(frame);
    let message = match serde_path_to_error::deserialize::<_, Request>(&mut reader) {
        Err(error) => Mistake::from(error).to_string(),
        Ok(_) => first_cause,
    };
    Box::new(Rejected {
        id: id.filter(|id| !id.is_null()),
        session: session.as_ref().and_then(Value::as_str).map(str::to_owned),
        error: ErrorReply::new(ErrorCode::BadRequest, message),
        batch: requests_of_batch(frame),
    })
}

/// The text of each request, if the frame is a sound batch apart from them.
fn requests_of_batch(frame: &str) -> Option<Vec<&str>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Batch<'a> {
        r#type: String,
        #[serde(rename = "id")]
        _id: Option<IgnoredAny>,
        #[serde(borrow)]
        requests: Vec<&'a RawValue>,
    }

    let batch = read_object::<Batch<'_>>(frame).filter(|batch| batch.r#type == "batch")?;
    Some(batch.requests.into_iter().map(RawValue::get).collect())
}

/// serde would also read a list into a struct, by position.
fn read_object<'a, T: Deserialize<'a>>(frame: &'a str) -> Option<T> {
    frame.trim_start().starts_with('{').then(|| serde_json::from_str(frame).ok())?
}
