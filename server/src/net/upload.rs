//! Reads the file that a page sends as the body of a POST.

use std::time::Duration;

use http_body_util::{BodyExt, Limited};
use hyper::StatusCode;
use hyper::body::{Body, Incoming};
use quaff_protocol::{ErrorCode, ErrorReply};

use crate::Page;
use crate::setup::pages::Upload;
use crate::threads::run_blocking;

const UPLOAD_TIME: Duration = Duration::from_secs(120);

pub(super) async fn receive(
    upload: &Upload,
    body: Incoming,
) -> Result<Page, (StatusCode, ErrorReply)> {
    if body.size_hint().lower() > upload.most_bytes as u64 {
        let message = format!("the file is longer than {} bytes", upload.most_bytes);
        let error = ErrorReply::new(ErrorCode::LimitExceeded, message);
        return Err((StatusCode::PAYLOAD_TOO_LARGE, error));
    }
    let unreadable = |cause: String| {
        let message = format!("the file cannot be read: {cause}");
        (StatusCode::BAD_REQUEST, ErrorReply::new(ErrorCode::BadRequest, message))
    };
    let file = tokio::time::timeout(UPLOAD_TIME, Limited::new(body, upload.most_bytes).collect())
        .await
        .map_err(|late| unreadable(late.to_string()))?
        .map_err(|cause| unreadable(cause.to_string()))?
        .to_bytes();
    Ok(run_blocking(|| (upload.handler)(&file)))
}
