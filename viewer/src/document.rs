//! The HTML document, and the policy that lets nothing but its own script and style run.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use data_encoding::BASE64;
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::autopsy::Autopsy;
use crate::kinds::{Kinds, item_symbols};
use crate::{bundle, review};

const TEMPLATE: &str = include_str!("../page/index.html");

static SCRIPT: LazyLock<String> = LazyLock::new(bundle::script);
/// A browser hashes a style with plain line ends, whatever a checkout has made of them.
static STYLE: LazyLock<String> = LazyLock::new(|| {
    let sheets = [
        include_str!("../page/base.css"),
        include_str!("../page/game.css"),
        include_str!("../page/lists.css"),
        include_str!("../page/replay.css"),
        include_str!("../page/hand.css"),
    ];
    sheets.concat().replace('\r', "")
});

/// How a replay looks when it is first opened.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Opening {
    /// The step to show. Default: that of the autopsy, or where two games part, or else the first.
    pub step: Option<u32>,
    /// The autopsy of one of the games.
    pub autopsy: Option<Autopsy>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    /// The games are inside the page.
    Export,
    /// The games are files, which the page asks for.
    Files,
    /// The games are those of the server that gave out the page.
    Server,
    /// Likewise, and the server has a folder of recordings too.
    ServerWithData,
    /// The page only asks for the access token.
    Locked,
}

pub(crate) fn policy(mode: Mode) -> String {
    let hash = |text: &str| format!("'sha256-{}'", BASE64.encode(&Sha256::digest(text)));
    let connect = if mode == Mode::Export { "'none'" } else { "'self'" };
    format!(
        "default-src 'none'; script-src {}; style-src {}; img-src data:; connect-src {connect}; \
         base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
        hash(&SCRIPT),
        hash(&STYLE),
    )
}

/// `shown` names the one or two games to open with. Without any, the page opens with its list.
pub(crate) fn html(
    mode: Mode,
    kinds: Kinds,
    shown: &[&str],
    opening: &Opening,
    games: &[Value],
) -> String {
    let mut home: BTreeMap<_, _> =
        ["game", "with"].into_iter().zip(shown.iter().map(ToString::to_string)).collect();
    home.extend(opening.step.map(|step| ("step", step.to_string())));
    let config = json!({
        "mode": mode, "home": home, "symbols": item_symbols(), "truth_block": review::BLOCK,
        "catalog": kinds.tables(),
        "scenarios": (![Mode::Export, Mode::Locked].contains(&mode)).then(crate::scenarios::descriptions),
        "autopsy": opening.autopsy, "games": games,
    });
    // Users' text goes in last, so that it is never taken for a place to fill. Without "<" it
    // cannot end its element.
    TEMPLATE
        .replacen("{policy}", &policy(mode), 1)
        .replacen("{script}", &SCRIPT, 1)
        .replacen("{style}", &STYLE, 1)
        .replacen("{config}", &config.to_string().replace('<', "\\u003c"), 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_neither_markup_nor_a_place_to_fill() {
        let name = "</script><!--{script}{style}{policy}";
        let page = html(Mode::Files, Kinds::Small, &[name], &Opening::default(), &[]);
        let config = page.split_once(r#"id="config">"#).unwrap().1.split_once('<').unwrap().0;
        assert_eq!(serde_json::from_str::<Value>(config).unwrap()["home"]["game"], name);
    }
}
