// The form that starts a game by hand.

/** @import { Screen } from "./types.js" */
import { get } from "./api.js";
import { config } from "./config.js";
import { field, fill, h, messageOf, notice, select } from "./dom.js";
import { heading } from "./stage.js";
import { capitalized } from "./words.js";

/** An address cannot be much longer. */
const LONGEST_TOML = 60_000;

/**
 * The protocol takes a scenario as JSON. The page has no parser for TOML, so it borrows the program's.
 * @param {File} file
 */
async function readScenario(file) {
  const text = await file.text();
  if (text.trimStart().startsWith("{")) return JSON.parse(text);
  if (encodeURIComponent(text).length > LONGEST_TOML)
    throw new Error("This file is too long to be read as TOML here. Give it as JSON.");
  return (await get("viewer/scenario", { toml: text })).json();
}

/**
 * @param {Screen} screen
 * @param {{ scenarios: string[], rulesets: string[] }} hello
 * @param {(fields: Record<string, any>) => Promise<void>} begin
 */
export function showSetup({ root }, { scenarios, rulesets }, begin) {
  /** @type {(name: string) => [string, string]} */
  const asIs = (name) => [name, name];
  /** @type {[string, string]} */
  const unset = ["", "The scenario's"];
  const controls = {
    scenario: select(scenarios.map(asIs), "dungeon"),
    seed: h("input", { type: "text", inputmode: "numeric", placeholder: "Random" }),
    role: select(
      [
        unset,
        ...config.catalog.roles.map(
          ({ kind }) => /** @type {[string, string]} */ ([kind, capitalized(kind)]),
        ),
      ],
      null,
    ),
    rules: select([unset, ...rulesets.map(asIs)], null),
  };
  const file = h("input", {
    type: "file",
    accept: ".toml,.json",
    onchange: () => (controls.scenario.disabled = Boolean(file.files?.length)),
  });
  const problem = h("div");

  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const chosen = Object.entries(controls).map(([name, { value }]) => [name, value.trim()]);
    try {
      const own = file.files?.[0] && { scenario: await readScenario(file.files[0]) };
      await begin({ ...Object.fromEntries(chosen.filter(([, value]) => value)), ...own });
    } catch (error) {
      fill(problem, notice("problem", messageOf(error)));
    }
  };
  const form = h(
    "form",
    { class: "card setup", onsubmit },
    field("Scenario", controls.scenario),
    field("Or a scenario file", file),
    field("Seed", controls.seed),
    field("Role", controls.role),
    field("Rules", controls.rules),
    problem,
    h("button", { class: "primary" }, "Start"),
  );
  fill(
    root,
    heading("Play by hand", "Use NetHack's keys or the arrow keys. In the game, ? lists them."),
    form,
  );
}
