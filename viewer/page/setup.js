// The form that starts a game by hand, and the list of those that can go on.

/** @import { SavedGame } from "./saved.js" */
/** @import { Screen } from "./types.js" */
import { post } from "./api.js";
import { config } from "./config.js";
import { button, field, fill, h, messageOf, notice, select } from "./dom.js";
import { OWN_ENGINE, kindsOn } from "./engines.js";
import { isInProgress, savedGames } from "./saved.js";
import { discard } from "./session.js";
import { heading } from "./stage.js";
import { capitalized, figure } from "./words.js";

/** @typedef {{ scenarios: string[], rulesets: string[], engines: { name: string, scenarios?: string[] }[] }} Hello */

/** As for `--scenario`. */
const LARGEST_FILE_MIB = 64;

/**
 * The program reads the file, so the form takes just what `--scenario` takes.
 * @param {File} file
 */
async function readScenario(file) {
  try {
    if (file.size > LARGEST_FILE_MIB << 20) throw new Error(`it is larger than ${LARGEST_FILE_MIB} MiB`);
    return await (await post("viewer/scenario", file)).json();
  } catch (error) {
    throw new Error(`${file.name}: ${messageOf(error)}`);
  }
}

/**
 * Shows under a card's controls why something failed.
 * @param {HTMLElement} place
 * @param {Promise<void>} work
 */
function reportIn(place, work) {
  fill(place);
  return work.catch((error) => fill(place, notice("problem", messageOf(error))));
}

/**
 * @param {SavedGame} game
 * @param {(game: SavedGame) => Promise<void>} resume
 */
function unfinishedRow(game, resume) {
  const { label, beginning, actions } = game;
  const moves = `${figure(actions.length)} ${actions.length === 1 ? "step" : "steps"} played`;
  const facts = [beginning.seed && `seed ${beginning.seed}`, moves].filter(Boolean).join(" · ");
  const [buttons, problem] = [h("div", { class: "group" }), h("div", { class: "problem-place" })];
  const row = h("li", {}, h("span", {}, label.title, h("small", {}, facts)), buttons, problem);
  const showButtons = () =>
    fill(
      buttons,
      button("Continue", () => reportIn(problem, resume(game)), { class: "primary" }),
      button("Discard…", askFirst),
    );
  const remove = () => {
    row.remove();
    discard(game);
  };
  const askFirst = () => fill(buttons, button("Discard for good", remove), button("Keep", showButtons));
  showButtons();
  return row;
}

/**
 * Replaces a menu's choices. The chosen one stays so, if it is among the new ones.
 * @param {HTMLSelectElement} menu
 * @param {[value: string, label: string][]} choices
 */
function offer(menu, choices) {
  const chosen = menu.value;
  fill(menu, ...choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

/**
 * @param {Hello} hello
 * @param {(fields: Record<string, any>) => Promise<void>} start
 */
function startForm({ scenarios, rulesets, engines }, start) {
  /** @type {(name: string) => [string, string]} */
  const asIs = (name) => [name, name];
  /** @type {(kind: string) => [string, string]} */
  const named = (kind) => [kind, capitalized(kind)];
  /** @type {[string, string]} */
  const unset = ["", "The scenario's"];
  const controls = {
    scenario: select(scenarios.map(asIs), "dungeon"),
    engine: select([unset, ...engines.map(({ name }) => asIs(name))], null),
    seed: h("input", { type: "text", inputmode: "numeric", placeholder: "Random" }),
    role: select([unset], null),
    rules: select([unset, ...rulesets.map(asIs)], null),
  };
  const fitToEngine = () => {
    const engine = controls.engine.value || OWN_ENGINE;
    const game = { engine, rules: controls.rules.value };
    const roles = [...kindsOn(config.catalog.roles, game).map(({ kind }) => kind), "random"];
    const playable = engines.find(({ name }) => name === engine)?.scenarios ?? scenarios;
    offer(controls.role, [unset, ...roles.map(named)]);
    offer(controls.scenario, playable.map(asIs));
    controls.rules.disabled = engine !== OWN_ENGINE;
    if (controls.rules.disabled) controls.rules.value = "";
  };
  controls.engine.addEventListener("change", fitToEngine);
  controls.rules.addEventListener("change", fitToEngine);
  fitToEngine();
  const file = h("input", { type: "file", accept: ".toml,.json" });
  const clearFile = () => {
    file.value = "";
    describe();
  };
  const [description, problem] = [h("p", { class: "quiet" }), h("div")];
  const describe = () => {
    const hasFile = (controls.scenario.disabled = Boolean(file.files?.length));
    fill(
      description,
      hasFile
        ? button("Use a built-in one in place of the file", clearFile, { class: "link" })
        : controls.engine.value === "nethack" && controls.scenario.value === "dungeon"
          ? "The whole game. Ascend with the Amulet."
          : config.scenarios?.[controls.scenario.value],
    );
  };
  describe();

  const submit = async () => {
    const chosen = Object.entries(controls).map(([name, { value }]) => [name, value.trim()]);
    const own = file.files?.[0] && { scenario: await readScenario(file.files[0]) };
    await start({ ...Object.fromEntries(chosen.filter(([, value]) => value)), ...own });
  };
  const go = h("button", { class: "primary" }, "Start");
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    go.disabled = true;
    await reportIn(problem, submit());
    go.disabled = false;
  };
  return h(
    "form",
    { class: "card setup", onsubmit, onchange: describe },
    field("Scenario", controls.scenario),
    description,
    field("Or a scenario file", file),
    field("Engine", controls.engine),
    field("Seed", controls.seed),
    field("Role", controls.role),
    field("Rules", controls.rules),
    problem,
    go,
  );
}

/**
 * @param {Screen} screen
 * @param {Hello} hello
 * @param {{ start: (fields: Record<string, any>) => Promise<void>, resume: (game: SavedGame) => Promise<void> }} ways
 */
export function showSetup({ root }, hello, { start, resume }) {
  const rows = savedGames()
    .filter(isInProgress)
    .map((game) => unfinishedRow(game, resume));
  fill(
    root,
    heading("Play by hand", "Use NetHack's keys or the arrow keys. In the game, ? lists them."),
    h("section", { class: "card setup unfinished" }, h("h3", {}, "Unfinished games"), h("ul", {}, ...rows)),
    startForm(hello, start),
  );
}
