//! Keeps a bot's connection to its server away from the user's proxy.

use std::ffi::OsString;

const LOOPBACK: &str = "127.0.0.1,localhost,::1";
/// Programs differ in which of these they read first.
const NAMES: [&str; 2] = ["no_proxy", "NO_PROXY"];

/// The variables that exempt loopback from `http_proxy` and its like, beside what the user exempts.
/// `own` looks up a variable of this process.
pub(super) fn exemptions(
    own: impl Fn(&str) -> Option<OsString>,
) -> impl Iterator<Item = (&'static str, OsString)> {
    NAMES.into_iter().map(move |name| {
        // If the user set only one, the other must not hide it.
        let mut lists = [name].into_iter().chain(NAMES).filter_map(&own);
        let mut hosts = lists.find(|hosts| !hosts.is_empty()).unwrap_or_default();
        // A star exempts everything, but only if it stands alone.
        if hosts != "*" {
            hosts.push(if hosts.is_empty() { "" } else { "," });
            hosts.push(LOOPBACK);
        }
        (name, hosts)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loopback_is_added_to_what_the_user_exempts() {
        let with = |hosts: &str| format!("{hosts},{LOOPBACK}");
        for (own, expected) in [
            ([None, None], [LOOPBACK.into(), LOOPBACK.into()]),
            ([Some("a"), None], [with("a"), with("a")]),
            ([Some(""), Some("b")], [with("b"), with("b")]),
            ([Some("a"), Some("b")], [with("a"), with("b")]),
            ([None, Some("*")], ["*".into(), "*".into()]),
        ] {
            let found = exemptions(|name| own[usize::from(name == NAMES[1])].map(OsString::from));
            assert_eq!(Vec::from_iter(found.map(|(_, hosts)| hosts)), expected.map(OsString::from));
        }
    }
}
