//! `POST /mcp`. OpenEnv requires JSON-RPC there even of an environment that has no MCP tools.

use serde::Deserialize;
use serde_json::{Value, json};

/// The longest request that is read.
pub(crate) const LONGEST_REQUEST: usize = 64 << 10;

// The error codes that JSON-RPC 2.0 defines.
const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;

#[derive(Deserialize)]
struct Call {
    #[serde(rename = "jsonrpc")]
    _version: Version,
    method: String,
    id: Option<Value>,
}

#[derive(Deserialize)]
enum Version {
    #[serde(rename = "2.0")]
    Two,
}

/// The response to a request. A notification, which is a request without an `id`, has none.
pub(crate) fn answer(body: &[u8]) -> Option<Value> {
    let error = |id: Value, code: i32, message: &str| json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } });
    let call = match serde_json::from_slice::<Call>(body) {
        Ok(call) => call,
        Err(cause) => {
            let code = if cause.is_data() { INVALID_REQUEST } else { PARSE_ERROR };
            return Some(error(Value::Null, code, &cause.to_string()));
        }
    };
    let id = call.id?;
    Some(match call.method.as_str() {
        "tools/list" => json!({ "jsonrpc": "2.0", "id": id, "result": { "tools": [] } }),
        _ => error(id, METHOD_NOT_FOUND, "this environment has no MCP tools; play it at /ws"),
    })
}
