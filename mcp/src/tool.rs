//! What every tool has: a definition, arguments, and an answer both as text and as data.

use anyhow::anyhow;
use quaff_lab::text::printable;
use quaff_protocol::internal::read_value;
use rmcp::model::{CallToolResult, ContentBlock, JsonObject, Tool, ToolAnnotations};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The most bytes of an error's text.
const LONGEST_ERROR: usize = 2000;

/// The arguments of one tool. The comments on its fields are what the model reads.
pub(crate) trait Arguments: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const IS_READ_ONLY: bool = false;
    type Output: Serialize + JsonSchema;

    fn description() -> String;

    fn definition() -> Tool {
        Tool::new(Self::NAME, Self::description(), schema::<Self>())
            .with_raw_output_schema(schema::<Self::Output>().into())
            .with_annotations(ToolAnnotations::new().read_only(Self::IS_READ_ONLY))
    }

    fn read(arguments: JsonObject) -> anyhow::Result<Self> {
        read_value(arguments.into()).map_err(|error| anyhow!(error.message))
    }
}

/// Some clients cannot follow references, so there are none.
fn schema<T: JsonSchema>() -> JsonObject {
    let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
    let schema = settings.into_generator().into_root_schema_for::<T>();
    let mut fields = schema.as_object().cloned().unwrap_or_default();
    fields.retain(|name, _| !["$schema", "title", "description"].contains(&name.as_str()));
    fields
}

pub(crate) struct Answer {
    text: String,
    data: Value,
}

impl Answer {
    pub(crate) fn new(text: impl Into<String>, data: impl Serialize) -> Self {
        Self { text: text.into(), data: json!(data) }
    }
}

pub(crate) fn result_of(answer: anyhow::Result<Answer>) -> CallToolResult {
    let block = |text: &str| vec![ContentBlock::text(printable(text))];
    match answer {
        Ok(Answer { text, data }) => {
            let mut result = CallToolResult::success(block(&text));
            result.structured_content = Some(data);
            result
        }
        Err(error) => {
            CallToolResult::error(block(&shortened(&format!("{error:#}"), LONGEST_ERROR)))
        }
    }
}

/// At most about so many bytes of a text. The middle is left out, since a summary often comes last.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    if text.len() <= most {
        return text.to_owned();
    }
    let head = &text[..text.floor_char_boundary(most * 3 / 4)];
    let tail = &text[text.ceil_char_boundary(text.len() - most / 4)..];
    format!("{head} … {tail}")
}
