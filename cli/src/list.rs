//! `quaff list`: the built-in bots, scenarios, roles and rulesets.

use std::io::Write;

use quaff_bots::samples;
use quaff_catalog::{Named, Role};
use quaff_protocol::scenario::BUILT_IN;
use quaff_protocol::{Rules, Scenario};
use serde_json::{Value, json};

use crate::{Format, Status, print_json};

pub(crate) fn run(format: &Format, out: &mut dyn Write) -> anyhow::Result<Status> {
    let bots = samples::ALL.iter().map(|bot| (bot.name, bot.description.to_owned())).collect();
    let scenarios =
        BUILT_IN.iter().map(|&(name, _)| Ok((name, Scenario::built_in(name)?.description)));
    let roles = Role::ALL.iter().map(|role| {
        let races: Vec<_> = role.races.iter().map(Named::id).collect();
        (role.id(), format!("Races: {}.", races.join(", ")))
    });
    let rulesets = Rules::ALL.iter().map(|rules| (rules.id(), rules.0.to_owned())).collect();
    let sections: [(&str, Vec<(&str, String)>); 4] = [
        ("bots", bots),
        ("scenarios", scenarios.collect::<anyhow::Result<_>>()?),
        ("roles", roles.collect()),
        ("rulesets", rulesets),
    ];
    if format.json {
        let entry = |(name, description)| json!({ "name": name, "description": description });
        let lists =
            sections.map(|(title, rows)| (title, Value::from_iter(rows.into_iter().map(entry))));
        return print_json(out, &Value::from_iter(lists));
    }
    for (title, rows) in sections {
        writeln!(out, "{title}:")?;
        for (name, description) in rows {
            writeln!(out, "  {name:<18} {description}")?;
        }
    }
    Ok(Status::Fine)
}
