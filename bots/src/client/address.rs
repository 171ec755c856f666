//! Where a server is, and the token that it asks for.

use percent_encoding::percent_decode_str;
use tungstenite::client::IntoClientRequest;
use tungstenite::handshake::client::Request;
use tungstenite::http::HeaderValue;
use tungstenite::http::header::AUTHORIZATION;

use crate::Error;

const TOKEN_PARAMETER: &str = "access_token=";

pub(super) struct Address {
    /// Without the token, because proxies write URLs into their logs.
    url: String,
    access_token: Option<String>,
}

impl Address {
    /// A token in the URL's query is taken out of it. It is used unless `access_token` is given.
    pub(super) fn new(url: &str, access_token: Option<&str>) -> Self {
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let in_query = query.split('&').find_map(|pair| pair.strip_prefix(TOKEN_PARAMETER));
        let in_query = in_query.map(|token| percent_decode_str(token).decode_utf8_lossy());
        let others: Vec<_> =
            query.split('&').filter(|pair| !pair.starts_with(TOKEN_PARAMETER)).collect();
        let query = others.join("&");
        Self {
            url: if query.is_empty() { path.to_owned() } else { format!("{path}?{query}") },
            access_token: access_token.or(in_query.as_deref()).map(String::from),
        }
    }

    /// The HTTP request that opens a WebSocket there.
    pub(super) fn handshake(&self) -> Result<Request, Error> {
        if !self.url.starts_with("ws://") && !self.url.starts_with("wss://") {
            let advice = "the address must look like ws://HOST:PORT/v1 or wss://HOST/v1";
            return Err(self.failure(advice));
        }
        let mut request = (&self.url).into_client_request().map_err(|cause| self.failure(cause))?;
        if let Some(token) = self.access_token.as_ref().filter(|token| !token.is_empty()) {
            let header = HeaderValue::try_from(format!("Bearer {token}")).ok();
            let mut header = header.filter(|_| token.is_ascii()).ok_or_else(|| {
                self.failure("an access token has only printable ASCII characters")
            })?;
            header.set_sensitive(true);
            request.headers_mut().insert(AUTHORIZATION, header);
        }
        Ok(request)
    }

    /// The error for a connection that could not be made.
    pub(super) fn failure(&self, cause: impl ToString) -> Error {
        let url = self.url.split_once('?').map_or(&*self.url, |(path, _)| path);
        Error::Connect { url: url.to_owned(), cause: cause.to_string() }
    }
}
