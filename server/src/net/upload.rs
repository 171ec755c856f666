//! Reads the body of a POST, such as a file that a page sends.

use std::time::Duration;

use http_body_util::{BodyExt, Limited};
use hyper::StatusCode;
use hyper::body::{Body, Bytes, Incoming};
use quaff_protocol::{ErrorCode, ErrorReply};

use crate::Page;
use crate::setup::pages::Upload;
use crate::threads::run_blocking;

const UPLOAD_TIME: Duration = Duration::from_secs(120);

pub(super) async fn receive(
    upload: &Upload,
    body: Incoming,
) -> Result<Page, (StatusCode, ErrorReply)> {
    let file = read_body(body, upload.most_bytes).await?;
    Ok(run_blocking(|| (upload.handler)(&file)))
}

pub(super) async fn read_body(
    body: Incoming,
    most_bytes: usize,
) -> Result<Bytes, (StatusCode, ErrorReply)> {
    if body.size_hint().lower() > most_bytes as u64 {
        let message = format!("the file is longer than {most_bytes} bytes");
        let error = ErrorReply::new(ErrorCode::LimitExceeded, message);
        return Err((StatusCode::PAYLOAD_TOO_LARGE, error));
    }
    let unreadable = |cause: String| {
        let message = format!("the file cannot be read: {cause}");
        (StatusCode::BAD_REQUEST, ErrorReply::new(ErrorCode::BadRequest, message))
    };
    let collected = tokio::time::timeout(UPLOAD_TIME, Limited::new(body, most_bytes).collect())
        .await
        .map_err(|late| unreadable(late.to_string()))?
        .map_err(|cause| unreadable(cause.to_string()))?;
    Ok(collected.to_bytes())
}
