//! A page that holds its games, to be opened from disk.

use std::io::Write;

use data_encoding::BASE64;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::document::{self, Mode, Opening};
use crate::error::Error;
use crate::kinds::Kinds;
use crate::recording::{Recording, header};
use crate::review::Review;

/// One self-contained HTML page that replays a recording, plain or gzipped. `name` is its title.
///
/// A link to `PAGE#step=412` opens it at that step, and one to `PAGE#step=end` at the last.
pub fn export(name: &str, recording: &[u8]) -> Result<String, Error> {
    Ok(export_games(&Recording::read(name, recording)?, None, &Opening::default()))
}

/// Like [`export`], for a gzipped recording that quaff wrote. It is quick, since the game is
/// neither read nor played again. So the page reveals no hidden facts.
#[doc(hidden)]
pub fn export_as_recorded(name: &str, gzipped: &[u8]) -> Result<String, Error> {
    let kinds = Kinds::of_game(&header(name, gzipped)?);
    let review = Review::refused("this page has only the recording; open that with `quaff view`");
    let packed = json!({
        "name": name, "text": BASE64.encode(gzipped), "damage": null, "review": review, "truth": [],
    });
    Ok(document::html(Mode::Export, kinds, &[name], &Opening::default(), &[packed]))
}

/// Like [`export`], for one game or for two side by side. Two need different names.
pub fn export_games(game: &Recording, other: Option<&Recording>, opening: &Opening) -> String {
    let games = [Some(game), other].into_iter().flatten();
    let is_small = games.clone().all(|game| game.kinds == Kinds::Small);
    let kinds = if is_small { Kinds::Small } else { Kinds::All };
    let (names, packed): (Vec<_>, Vec<_>) = games.map(|game| (&*game.name, pack(game))).unzip();
    document::html(Mode::Export, kinds, &names, opening, &packed)
}

fn pack(game: &Recording) -> Value {
    let review = Review::of(game);
    let blocks = (0..).map_while(|index| review.block(index));
    let truth: Result<Vec<_>, _> = blocks.map(|block| block.map(|it| gzip_base64(&it))).collect();
    let (review, truth) = match truth {
        Ok(truth) => (review, truth),
        Err(error) => (Review::without_engine(error), Vec::new()),
    };
    json!({
        "name": game.name, "text": gzip_base64(&game.text), "damage": game.damage,
        "review": review, "truth": truth,
    })
}

fn gzip_base64(bytes: &[u8]) -> String {
    let mut zipper = GzEncoder::new(Vec::new(), Compression::default());
    let zipped = zipper.write_all(bytes).and_then(|()| zipper.finish());
    BASE64.encode(&zipped.expect("writing to memory cannot fail"))
}
