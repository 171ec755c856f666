//! The imports between the files of one crate.
//!
//! A file imports the file that defines a name which it uses, however that name is re-exported.
//! Declaring a module or passing a name on is no use of it, and code for tests is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, ItemUse, UseTree, Visibility};

use super::Imports;

/// A path such as `a::b::C`.
type Name = Vec<String>;

#[derive(Default)]
struct Module {
    file: PathBuf,
    /// What each `use` brings in, under the name that it has here.
    bindings: BTreeMap<String, Name>,
    globs: Vec<Name>,
    defined: BTreeSet<String>,
    used: Vec<Name>,
}

/// The modules, by their paths from the crate's root.
#[derive(Default)]
struct Crate(BTreeMap<Name, Module>);

/// What a path leads to: a module, or an item in that module.
enum Target {
    Module(Name),
    ItemIn(Name),
}

pub(super) fn imports(root: &Path) -> Imports {
    let mut all = Crate::default();
    all.read(Vec::new(), root, root.parent().unwrap(), items_of(root));
    let mut imports = Imports::new();
    for (path, module) in &all.0 {
        let sources = module.used.iter().filter_map(|name| match all.resolve(path, name, 0)? {
            Target::ItemIn(source) => Some(all.0[&source].file.clone()),
            Target::Module(_) => None,
        });
        imports.entry(module.file.clone()).or_default().extend(sources);
    }
    imports
}

fn items_of(file: &Path) -> Vec<Item> {
    syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items
}

fn is_for_tests(item: &Item) -> bool {
    let tokens = Vec::from_iter(item.to_token_stream());
    let mut attributes = tokens.chunks(2).take_while(|pair| is_attribute(pair));
    attributes.any(|pair| pair[1].to_string().replace(' ', "") == "[cfg(test)]")
}

impl Crate {
    /// `folder` is where the files of this module's own modules are.
    fn read(&mut self, path: Name, file: &Path, folder: &Path, items: Vec<Item>) {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        for item in items.into_iter().filter(|item| !is_for_tests(item)) {
            match item {
                Item::Use(item) => {
                    let is_passed_on = !matches!(item.vis, Visibility::Inherited);
                    module.bind(Vec::new(), &item.tree, is_passed_on);
                }
                Item::Mod(child) => {
                    let name = child.ident.to_string();
                    let (inside, path) = (folder.join(&name), [&path[..], &[name]].concat());
                    let files = [inside.with_extension("rs"), inside.join("mod.rs")];
                    match (child.content, files.iter().find(|file| file.exists())) {
                        (Some((_, items)), _) => self.read(path, file, &inside, items),
                        (None, Some(own)) => self.read(path, own, &inside, items_of(own)),
                        (None, None) => panic!("{} has no file", inside.display()),
                    }
                }
                item => module.scan(item.to_token_stream(), true),
            }
        }
        self.0.insert(path, module);
    }

    /// `None` for what is not from this crate. `depth` ends the search among globs of each other.
    fn resolve(&self, from: &Name, name: &[String], depth: u32) -> Option<Target> {
        let Some((first, rest)) = name.split_first() else {
            return Some(Target::Module(from.clone()));
        };
        let module = self.0.get(from).filter(|_| depth < 10)?;
        let child = [&from[..], &name[..1]].concat();
        let target = match first.as_str() {
            "crate" => Target::Module(Vec::new()),
            "self" => Target::Module(from.clone()),
            "super" => Target::Module(from.split_last()?.1.to_vec()),
            // A module and a function can share a name, but only the module can begin a path.
            _ if self.0.contains_key(&child) && !rest.is_empty() => Target::Module(child),
            _ if module.bindings.get(first).is_some_and(|bound| bound[..] != name[..1]) => {
                self.resolve(from, &module.bindings[first], depth + 1)?
            }
            _ if module.defined.contains(first) => Target::ItemIn(from.clone()),
            _ if self.0.contains_key(&child) => Target::Module(child),
            _ => (module.globs.iter().filter(|glob| glob[0] != *first))
                .find_map(|glob| self.resolve(from, &[glob, &name[..1]].concat(), depth + 3))?,
        };
        match target {
            Target::Module(inner) => self.resolve(&inner, rest, depth),
            item @ Target::ItemIn(_) => Some(item),
        }
    }
}

impl Module {
    fn bind(&mut self, mut path: Name, tree: &UseTree, is_passed_on: bool) {
        let (original, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.bind(path, &step.tree, is_passed_on);
            }
            UseTree::Group(group) => {
                let trees = group.items.iter();
                return trees.for_each(|tree| self.bind(path.clone(), tree, is_passed_on));
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        path.extend((original != "self").then(|| original.to_string()));
        self.used.extend((!is_passed_on).then(|| path.clone()));
        self.bindings.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path);
    }

    /// Goes by tokens, so that it sees into macros too.
    fn scan(&mut self, tokens: TokenStream, is_outermost: bool) {
        const DEFINING: [&str; 8] =
            ["struct", "enum", "trait", "type", "fn", "const", "static", "macro_rules"];
        let tokens = Vec::from_iter(tokens);
        let text = |index: usize| match tokens.get(index) {
            Some(TokenTree::Group(_)) | None => String::new(),
            Some(token) => token.to_string(),
        };
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            match token {
                TokenTree::Group(group) if !is_attribute(&tokens[..=index]) => {
                    self.scan(group.stream(), false);
                }
                TokenTree::Ident(word) if word == "use" => {
                    let end = (index..tokens.len()).find(|&end| text(end) == ";").unwrap_or(index);
                    let line = tokens[index..=end].iter().cloned().collect();
                    if let Ok(item) = syn::parse2::<ItemUse>(line) {
                        self.bind(Vec::new(), &item.tree, false);
                        index = end;
                    }
                }
                TokenTree::Ident(word) if DEFINING.iter().any(|keyword| word == keyword) => {
                    index += 1 + usize::from(word == "macro_rules");
                    if text(index) == "fn" || text(index).is_empty() {
                        continue;
                    }
                    // A method is no item of the module, but a type that a macro declares is.
                    let is_item = is_outermost || word == "struct" || word == "enum";
                    self.defined.extend(is_item.then(|| text(index)));
                }
                TokenTree::Ident(word) => {
                    let before = |back| index.checked_sub(back).map(text).unwrap_or_default();
                    let (last, second_last) = (before(1), before(2));
                    let is_method = last == "." && second_last != ".";
                    let is_member = is_method || (last == ":" && second_last == ":");
                    let mut name = vec![word.to_string()];
                    while [text(index + 1), text(index + 2)] == [":"; 2]
                        && let Some(TokenTree::Ident(next)) = tokens.get(index + 3)
                    {
                        name.push(next.to_string());
                        index += 3;
                    }
                    // A bare word in lower case is a variable or a field, unless it is called.
                    let is_called = tokens.get(index + 1).is_some_and(is_in_parentheses);
                    let is_item =
                        name.len() > 1 || is_called || name[0].starts_with(char::is_uppercase);
                    self.used.extend((is_item && !is_member).then_some(name));
                }
                _ => {}
            }
            index += 1;
        }
    }
}

fn is_attribute(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., TokenTree::Punct(mark), _] if mark.as_char() == '#')
}

fn is_in_parentheses(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis)
}
