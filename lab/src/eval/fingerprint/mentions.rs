//! What a source file refers to, as far as its text shows.

/// Words of a line whose strings name modules, in any of several languages.
const IMPORT_WORDS: [&str; 6] = ["import", "require", "include", "from", "load", "source"];

/// A Python module as an import names it.
#[derive(Debug, PartialEq)]
pub(super) struct Import {
    /// How many dots come before its name.
    pub(super) dots: usize,
    /// The parts of its name. The last may be an item of a module, and no module itself.
    pub(super) parts: Vec<String>,
}

impl Import {
    pub(super) fn new(name: &str) -> Self {
        let rest = name.trim_start_matches('.');
        let parts = rest.split('.').filter(|part| !part.is_empty()).map(String::from).collect();
        Self { dots: name.len() - rest.len(), parts }
    }
}

pub(super) fn python_imports(text: &str) -> Vec<Import> {
    let joined = text.replace("\\\r\n", " ").replace("\\\n", " ");
    let lines = joined.lines().map(|line| line.split('#').next().unwrap_or_default());
    let mut statements = lines.flat_map(|line| line.split([';', ':'])).map(str::trim);
    let names = |list: &str| {
        let names = list.split([',', '(', ')']).filter_map(|name| name.split_whitespace().next());
        Vec::from_iter(names.map(String::from))
    };
    let mut imports = Vec::new();
    while let Some(statement) = statements.next() {
        if let Some(list) = statement.strip_prefix("import ") {
            imports.extend(names(list).iter().map(|name| Import::new(name)));
        } else if let Some((module, list)) =
            statement.strip_prefix("from ").and_then(|it| it.split_once(" import"))
        {
            let mut items = names(list);
            let mut is_open = list.contains('(') && !list.contains(')');
            while is_open && let Some(more) = statements.next() {
                items.extend(names(more));
                is_open = !more.contains(')');
            }
            imports.extend(items.into_iter().map(|item| {
                let mut import = Import::new(module.trim());
                import.parts.push(item);
                import
            }));
        }
    }
    imports
}

/// A short string in a source file, which may be a path.
pub(super) struct Literal<'a> {
    pub(super) text: &'a str,
    /// The whole line.
    pub(super) line: &'a str,
}

impl Literal<'_> {
    pub(super) fn is_imported(&self) -> bool {
        IMPORT_WORDS.iter().any(|word| self.line.contains(word))
    }
}

pub(super) fn literals(text: &str) -> impl Iterator<Item = Literal<'_>> {
    let is_comment = |line: &str| {
        line.starts_with("//") || (line.starts_with('#') && !line.starts_with("#include"))
    };
    // A longer line is data or minified code.
    let lines =
        text.lines().filter(move |line| line.len() < 1000 && !is_comment(line.trim_start()));
    lines.flat_map(|line| {
        let quoted =
            ['"', '\''].into_iter().flat_map(move |quote| line.split(quote).skip(1).step_by(2));
        quoted.filter(|text| !text.is_empty()).map(move |text| Literal { text, line })
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_form_of_import_is_read() {
        let text = "import a.b as c, d  # import no\ntry: import e; import f\n\
            from ..g import (h as i,\n  j,\n)\nfrom . import k, \\\n l\nx = 'import'";
        let found = super::python_imports(text).into_iter();
        let found = Vec::from_iter(found.map(|it| ".".repeat(it.dots) + &it.parts.join(".")));
        assert_eq!(found, ["a.b", "d", "e", "f", "..g.h", "..g.j", ".k", ".l"]);
    }
}
