//! `quaff list`: the built-in bots, scenarios, roles, rulesets and engines.

use std::io::Write;

use quaff_bots::samples::{self, Parameter};
use quaff_catalog::Named;
use quaff_protocol::scenario::{BUILT_IN, NETHACK_ENGINE};
use quaff_protocol::{Rules, Scenario};
use quaff_session::Engines;
use quaff_session::internal::description_on;
use serde_json::{Value, json};

use crate::{Format, Status, print_json};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// List what this engine has
    #[arg(long, value_name = "NAME")]
    engine: Option<String>,
    /// List what this ruleset has
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    #[command(flatten)]
    format: Format,
}

fn describe_engine(name: &str) -> String {
    match name {
        NETHACK_ENGINE => "NetHack 3.6.7 itself. It needs the Python package nle.".into(),
        _ => {
            "quaff's own fast engine, for the small game and faithful. This is the default.".into()
        }
    }
}

pub(crate) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let engines = Engines::default();
    let engine = engines.choose(options.engine.as_deref())?;
    let on_engine = |mut scenario: Scenario| {
        scenario.engine.clone_from(&options.engine);
        scenario.rules = options.rules.unwrap_or(scenario.rules);
        scenario
    };
    let plain = on_engine(Scenario::default());
    let bots = samples::ALL.iter().map(|bot| (bot.name, bot.description.to_owned())).collect();
    let mut scenarios = Vec::new();
    for &(name, _) in BUILT_IN {
        let scenario = on_engine(Scenario::built_in(name)?);
        let description = description_on(engine.name(), &scenario).to_owned();
        scenarios.extend(engine.check_scenario(&scenario).ok().map(|()| (name, description)));
    }
    let roles = plain.content().roles.iter().map(|role| {
        let races: Vec<_> = role.races.iter().map(Named::id).collect();
        (role.id(), format!("Races: {}.", races.join(", ")))
    });
    let rulesets = Rules::ALL.iter().filter(|&&rules| {
        let mut scenario = plain.clone();
        scenario.rules = rules;
        engine.check_scenario(&scenario).is_ok()
    });
    let rulesets = rulesets.map(|rules| (rules.id(), rules.0.to_owned())).collect();
    let names = engines.all().iter().map(|engine| engine.name());
    let sections: [(&str, Vec<(&str, String)>); 5] = [
        ("bots", bots),
        ("scenarios", scenarios),
        ("roles", roles.collect()),
        ("rulesets", rulesets),
        ("engines", names.map(|name| (name, describe_engine(name))).collect()),
    ];
    if options.format.json {
        let entry = |(name, description)| json!({ "name": name, "description": description });
        let lists =
            sections.map(|(title, rows)| (title, Value::from_iter(rows.into_iter().map(entry))));
        let mut lists = Value::from_iter(lists);
        for (index, bot) in samples::ALL.iter().enumerate() {
            lists["bots"][index]["parameters"] = bot.parameters.iter().map(parameter).collect();
        }
        return print_json(out, &lists);
    }
    for (title, rows) in sections {
        writeln!(out, "{title}:")?;
        for (name, description) in rows {
            writeln!(out, "  {name:<18} {description}")?;
        }
        if title == "bots" {
            list_parameters(out)?;
        }
    }
    Ok(Status::Fine)
}

fn parameter(&Parameter { name, description, default, range, .. }: &Parameter) -> Value {
    json!({ "name": name, "description": description, "default": default, "range": range })
}

/// Several bots share a parameter, so each stands once, with the bots that have it.
fn list_parameters(out: &mut dyn Write) -> std::io::Result<()> {
    writeln!(out, "parameters of bots, set as in medic:threshold=0.4:")?;
    let mut listed = Vec::new();
    for parameter in samples::ALL.iter().flat_map(|bot| bot.parameters) {
        let &Parameter { name, description, default, range: [low, high], .. } = parameter;
        if listed.contains(&name) {
            continue;
        }
        listed.push(name);
        let bots = samples::ALL.iter().filter(|bot| Parameter::find(name, bot.parameters).is_ok());
        let bots = Vec::from_iter(bots.map(|bot| bot.name)).join(", ");
        writeln!(out, "  {name:<18} {description}")?;
        writeln!(out, "  {:<18} Default {default}, from {low} to {high}. In {bots}.", "")?;
    }
    Ok(())
}
