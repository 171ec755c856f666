//! Turns the files in `data/` into enums, their rows, and a constant for each content.

mod fields;
mod values;

use std::path::Path;
use std::{env, fs};

use fields::{CONTENT, TABLES, Table};
use toml::Value;
use values::{Outcome, camel_case, record};

/// The content that `Named::ALL` lists. A row's key of this name holds what differs in that game.
const SMALL_GAME: &str = "small_game";

fn main() {
    println!("cargo::rerun-if-changed=data");
    if let Err(fault) = generate() {
        println!("cargo::error={}", fault.replace('\n', " "));
    }
}

fn generate() -> Outcome<()> {
    let small_game = read(&Path::new("data/contents").join(format!("{SMALL_GAME}.toml")))?;
    let mut most_rows = 0;
    for table in TABLES {
        let path = format!("data/{}.toml", table.file);
        let mut file = read(Path::new(&path))?;
        let unknown = file.remove("unknown").map(|row| read_row(table, &row)).transpose();
        let unknown = unknown.map_err(|fault| format!("{path}: {fault}"))?;
        let mut rows = read_rows(table, &file).map_err(|fault| format!("{path}: {fault}"))?;
        // The small game's kinds keep their positions, wherever a new row is written.
        let listed = small_game.get(table.file).and_then(Value::as_array);
        let listed = listed.ok_or(format!("{SMALL_GAME} has no list of {}", table.file))?;
        let position = |row: &Row| listed.iter().position(|id| id.as_str() == Some(&row.id));
        rows.sort_by_cached_key(|row| position(row).unwrap_or(usize::MAX));
        let (in_small_game, others) = rows.split_at(listed.len().min(rows.len()));
        write(table.file, &enum_code(table, in_small_game, others, unknown))?;
        most_rows = most_rows.max(rows.len());
    }
    write("most_rows", &most_rows.to_string())?;
    write("contents", &contents_code()?)
}

/// One row, as Rust expressions.
struct Row {
    id: String,
    /// Whether it comes from a variant, and so is not in NetHack 3.6.7.
    is_variant: bool,
    /// With the values of NetHack 3.6.7.
    in_nethack: String,
    /// With the small game's values, if any of them differs.
    in_small_game: Option<String>,
}

fn read_rows(table: &Table, file: &toml::Table) -> Outcome<Vec<Row>> {
    let rows = file.get("row").and_then(Value::as_array).filter(|_| file.len() == 1);
    let rows = rows.ok_or("it must hold [[row]] tables and nothing else")?;
    rows.iter().map(|row| read_row(table, row)).collect()
}

fn read_row(table: &Table, row: &Value) -> Outcome<Row> {
    let mut fields = row.as_table().ok_or("a row must be a table")?.clone();
    let name = fields.remove("id").or_else(|| fields.get("name").cloned());
    let name = name.as_ref().and_then(Value::as_str).ok_or("a row has neither name nor id")?;
    let id = name.to_lowercase().replace([' ', '-'], "_");
    let code = |fields: &toml::Table| {
        record(&table.row, fields).map_err(|fault| format!("row {id}: {fault}"))
    };
    let differences = fields.remove(SMALL_GAME);
    let in_nethack = code(&fields)?;
    let in_small_game = match differences {
        None => None,
        Some(Value::Table(differences)) => {
            fields.extend(differences);
            Some(code(&fields)?)
        }
        Some(_) => return Err(format!("row {id}: {SMALL_GAME} must be a table of fields")),
    };
    Ok(Row { id, is_variant: fields.contains_key("variant"), in_nethack, in_small_game })
}

fn enum_code(table: &Table, in_small_game: &[Row], others: &[Row], unknown: Option<Row>) -> String {
    let Table { kind, noun, attributes, .. } = table;
    let variant = |row: &Row| {
        let (id, value) = (&row.id, row.in_small_game.as_ref().unwrap_or(&row.in_nethack));
        format!("/// The {noun} with the id `{id}`.\n{} {id:?} => {value},\n", camel_case(id))
    };
    let [first, rest] =
        [in_small_game, others].map(|rows| String::from_iter(rows.iter().map(variant)));
    let unknown = unknown.map(|row| format!("[unknown] Unknown => {},\n", row.in_nethack));
    let (row, unknown) = (table.row.name, unknown.unwrap_or_default());
    let mut code = format!(
        "named! {{ {attributes} pub enum {kind} as {noun:?}: {row} {{\n{first}[other games]\n{rest}{unknown}}} }}\n"
    );
    if others.iter().any(|row| row.is_variant) {
        let real = in_small_game.iter().chain(others).filter(|row| !row.is_variant);
        let real = String::from_iter(real.map(|row| format!("Self::{},", camel_case(&row.id))));
        code += &format!("impl {kind} {{ pub(crate) const IN_NETHACK: &[Self] = &[{real}]; }}\n");
    }
    let differing = in_small_game.iter().chain(others).filter(|row| row.in_small_game.is_some());
    let arm =
        |row: &Row| format!("Self::{} => const {{ &{} }},\n", camel_case(&row.id), row.in_nethack);
    let arms = String::from_iter(differing.map(arm));
    if !arms.is_empty() {
        code += &format!(
            "impl {kind} {{
            /// Its row with the values of NetHack 3.6.7. Where the small game has other values,
            /// [`Self::row`] gives those.
            pub fn in_nethack(self) -> &'static {row} {{ match self {{\n{arms}_ => self.row() }} }}
            }}\n"
        );
    }
    code
}

fn contents_code() -> Outcome<String> {
    let listed = fs::read_dir("data/contents").and_then(|entries| {
        entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()
    });
    let mut paths = listed.map_err(|why| format!("data/contents: {why}"))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();
    let constant = |path: &Path| {
        let value = record(&CONTENT, &read(path)?);
        let value = value.map_err(|fault| format!("{}: {fault}", path.display()))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(format!(
            "/// The kinds that `data/contents/{name}.toml` lists.\npub const {}: Self = {value};\n",
            name.to_uppercase()
        ))
    };
    let constants: String = paths.iter().map(|path| constant(path)).collect::<Outcome<_>>()?;
    Ok(format!("impl Content {{\n{constants}}}\n"))
}

fn read(path: &Path) -> Outcome<toml::Table> {
    let text = fs::read_to_string(path).map_err(|why| format!("{}: {why}", path.display()))?;
    text.parse().map_err(|why| format!("{}: {why}", path.display()))
}

fn write(name: &str, code: &str) -> Outcome<()> {
    let folder = env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?;
    let path = Path::new(&folder).join(format!("{name}.rs"));
    fs::write(&path, code).map_err(|why| format!("{}: {why}", path.display()))
}
