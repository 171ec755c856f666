//! Who may talk to the server.

use std::io;
use std::net::IpAddr;

use hyper::Request;
use hyper::header::{AUTHORIZATION, HOST, HeaderName, ORIGIN};
use hyper::http::uri::Authority;
use percent_encoding::percent_decode_str;

use crate::Config;
use crate::hub::secrets::fingerprint;

const TOKEN_PARAMETER: &str = "access_token=";

pub(super) struct Access {
    is_loopback: bool,
    token_fingerprint: Option<String>,
    hosts: Vec<String>,
    origins: Vec<String>,
}

fn header<B>(request: &Request<B>, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

fn parameters<B>(request: &Request<B>) -> impl Iterator<Item = &str> {
    request.uri().query().into_iter().flat_map(|query| query.split('&'))
}

pub(super) fn query_without_token<B>(request: &Request<B>) -> String {
    parameters(request)
        .filter(|pair| !pair.starts_with(TOKEN_PARAMETER))
        .collect::<Vec<_>>()
        .join("&")
}

/// The name in `name:port`.
fn host_name(authority: &str) -> Option<String> {
    let name = authority.parse::<Authority>().ok().filter(|_| !authority.contains('@'))?;
    Some(name.host().trim_matches(['[', ']']).to_ascii_lowercase())
}

impl Access {
    pub(super) fn new(config: &Config, listening_on: IpAddr) -> io::Result<Self> {
        let invalid = |message: String| io::Error::new(io::ErrorKind::InvalidInput, message);
        let is_loopback = listening_on.to_canonical().is_loopback();
        if !is_loopback && config.access_token.is_none() && !config.token_waived {
            return Err(invalid(format!(
                "other machines can reach {listening_on}, so give an access token \
                 (--access-token-file), or let anyone in with --no-access-token"
            )));
        }
        let hosts = config.hosts.iter().map(|host| {
            host_name(host).ok_or_else(|| invalid(format!("{host:?} is not a host name")))
        });
        let origins = config.origins.iter().map(|origin| {
            let origin = origin.trim_end_matches('/').to_ascii_lowercase();
            let is_sound =
                origin.split_once("://").is_some_and(|(_, rest)| host_name(rest).is_some());
            let mistake =
                || invalid(format!("{origin:?} is not an origin such as https://example.org"));
            is_sound.then(|| origin.clone()).ok_or_else(mistake)
        });
        Ok(Self {
            is_loopback,
            token_fingerprint: config.access_token.as_deref().map(fingerprint),
            hosts: hosts.collect::<io::Result<_>>()?,
            origins: origins.collect::<io::Result<_>>()?,
        })
    }

    /// Keeps out the web pages that the server's user happens to have open: those of another
    /// origin, and those whose own name has been pointed at this machine.
    pub(super) fn check_sender<B>(&self, request: &Request<B>) -> Result<(), &'static str> {
        let host = header(request, HOST).unwrap_or_default();
        let is_ours = |name: String| match name.parse::<IpAddr>() {
            _ if name == "localhost" || self.hosts.contains(&name) => true,
            // An address cannot be pointed elsewhere, and behind NAT the server's own is unknown.
            Ok(address) => address.to_canonical().is_loopback() || !self.is_loopback,
            Err(_) => false,
        };
        if !host_name(host).is_some_and(is_ours) {
            return Err("the Host header is not a name of this server; see --allow-host");
        }
        let is_welcome = |origin: &str| {
            let authority = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            authority.is_some_and(|authority| authority.eq_ignore_ascii_case(host))
                || self.origins.iter().any(|allowed| allowed.eq_ignore_ascii_case(origin))
        };
        if !header(request, ORIGIN).is_none_or(is_welcome) {
            return Err("pages of another origin cannot connect; see --allow-origin");
        }
        Ok(())
    }

    pub(super) fn has_token<B>(&self, request: &Request<B>) -> bool {
        let Some(expected) = &self.token_fingerprint else { return true };
        let bearer = header(request, AUTHORIZATION)
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map(|(_, token)| token.trim().into());
        let in_query = parameters(request)
            .find_map(|pair| pair.strip_prefix(TOKEN_PARAMETER))
            .map(|token| percent_decode_str(token).decode_utf8_lossy());
        bearer.into_iter().chain(in_query).any(|token| fingerprint(&token) == *expected)
    }
}
