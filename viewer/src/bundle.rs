//! Joins the page's ES modules into one script, since an exported page can import nothing.
//!
//! It knows only the forms that those modules use: `import { a, b } from "./x.js";` and `export`
//! before a function, class or constant. Each module keeps a scope of its own.

macro_rules! modules {
    ($($name:ident)*) => {
        &[$((stringify!($name), include_str!(concat!("../page/", stringify!($name), ".js")))),*]
    };
}

const MODULES: &[(&str, &str)] = modules! {
    address answers api autopsy beliefs bookmark bot_marks client commands config dom engines fields
    filters folder_games frames glyphs goal hand help keys keystrokes listing live live_status log
    main map marks movement notices pane panels places player playing prompts questions recording
    replay reveal saved search server_games session setup sources spectator stage table takeover
    timeline token touch track truth turns underfoot words
};

pub(crate) fn script() -> String {
    let mut script = String::from("const modules = {};\n");
    add("main", &mut Vec::new(), &mut script);
    script
}

/// Appends a module, after those that it imports.
fn add(name: &'static str, added: &mut Vec<&'static str>, script: &mut String) {
    if added.contains(&name) {
        return;
    }
    added.push(name);
    let (_, source) = MODULES.iter().find(|module| module.0 == name).expect("a listed module");
    let (mut body, mut exports) = (String::new(), Vec::new());
    for line in source.lines() {
        let mut line = line.strip_prefix("export ").map_or(line, |declaration| {
            exports.push(declared_name(declaration));
            declaration
        });
        if let Some(names) = line.strip_prefix("import {") {
            body += "const {";
            line = names;
        }
        match line.strip_suffix(".js\";").and_then(|line| line.split_once(" from \"./")) {
            Some((names, imported)) => {
                add(imported, added, script);
                body += &format!("{names} = modules.{imported};");
            }
            None => body += line,
        }
        body.push('\n');
    }
    *script += &format!("{{\n{body}modules.{name} = {{ {} }};\n}}\n", exports.join(", "));
}

fn declared_name(declaration: &str) -> &str {
    declaration
        .split([' ', '('])
        .find(|word| !["async", "function", "class", "const"].contains(word))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_module_is_there_once_and_before_its_users() {
        let script = script();
        for (name, _) in MODULES {
            let defined: Vec<_> = script.match_indices(&format!("\nmodules.{name} = ")).collect();
            assert_eq!(defined.len(), 1, "{name}");
            let used = script.find(&format!(" = modules.{name};"));
            assert!(used.map_or(*name == "main", |at| at > defined[0].0), "{name}");
        }
    }

    #[test]
    fn the_script_cannot_end_its_element_early() {
        let script = script().to_lowercase();
        assert!(!script.contains("</script") && !script.contains("<!--"));
    }
}
