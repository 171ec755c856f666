//! `games.csv`: the rows, for a spreadsheet.

use std::io;
use std::path::Path;

use serde_json::Value;

use super::deaths::CIRCUMSTANCES;
use super::files::{ROWS, TABLE, write_whole};
use super::row_file::RowReader;
use super::summary::Summary;
use crate::error::Error;
use crate::text::cell;

const COLUMNS: [&str; 11] = [
    "seed",
    "outcome",
    "cause",
    "depth",
    "score",
    "turns",
    "steps",
    "refused",
    "recording",
    "game_seed",
    "stderr",
];

/// These are left out if the first release wrote all the rows.
const LATER_COLUMNS: [&str; 4] = ["level", "deepest", "progression", "branch"];

/// After the fixed columns comes one for each circumstance of a death, one for each counter, and
/// one for each reason of a refusal.
pub(super) fn write_table(folder: &Path, summary: &Summary) -> Result<(), Error> {
    let later = LATER_COLUMNS.iter().filter(|_| summary.mean_level.is_some());
    let columns = Vec::from_iter(COLUMNS.iter().chain(later).copied());
    let circumstances = CIRCUMSTANCES.iter().filter(|_| summary.mean_level.is_some());
    let circumstances = circumstances.map(|circumstance| ("circumstances", circumstance.key));
    let counters = summary.counters.keys().map(|name| ("counters", name.as_str()));
    let refusals = summary.refusals.keys().map(|reason| ("refusals", reason.as_str()));
    let nested: Vec<_> = circumstances.chain(counters).chain(refusals).collect();
    let mut rows = RowReader::open(&folder.join(ROWS))?;
    write_whole(&folder.join(TABLE), |out| {
        let mut table = csv::Writer::from_writer(out);
        let headings = nested.iter().map(|(field, key)| cell(&format!("{field}.{key}")));
        table.write_record(columns.iter().map(|&name| name.to_owned()).chain(headings))?;
        while let Some(row) = rows.next().map_err(io::Error::other)? {
            let row = serde_json::to_value(row)?;
            let inner = nested.iter().map(|(field, key)| &row[field][key]);
            let values = columns.iter().map(|column| &row[column]).chain(inner);
            table.write_record(values.map(|value| match value {
                Value::Null => String::new(),
                Value::String(text) => cell(text),
                number => number.to_string(),
            }))?;
        }
        table.flush()
    })
}
