// The screen on which a person plays: a new game, or a recorded one from some step on.

/** @import { Screen } from "./types.js" */
import { link, remember } from "./address.js";
import { Client } from "./client.js";
import { readAction } from "./commands.js";
import { button, download, fill, h, isTyping, messageOf } from "./dom.js";
import { showHelp } from "./help.js";
import { COMPASS, keyHelp, nameOf } from "./keys.js";
import { Pane, factsOf } from "./pane.js";
import { Prompts } from "./prompts.js";
import { stepIn } from "./replay.js";
import { showSetup } from "./setup.js";
import { openRecording } from "./sources.js";
import { heading } from "./stage.js";
import { Track } from "./track.js";
import { capitalized, figure, spaced } from "./words.js";

const ARROWS = { nw: "↖", n: "↑", ne: "↗", w: "←", e: "→", sw: "↙", s: "↓", se: "↘" };

/**
 * Buttons for a screen without a keyboard.
 * @param {Prompts} prompts
 */
function touchControls(prompts) {
  const press = (/** @type {string} */ label, /** @type {string} */ key, name = label) =>
    button(label, () => prompts.push(key), { "aria-label": name });
  const pad = Object.entries(ARROWS).map(([dir, arrow]) => press(arrow, COMPASS[dir].keys[0], `Go ${dir}`));
  pad.splice(4, 0, press("·", ".", "Wait"));
  const shortcuts = [
    press("Actions…", "#"),
    press("Items…", "i"),
    press("Search", "s"),
    press("Pick up", ","),
  ];
  return h(
    "div",
    { class: "touch" },
    h("div", { class: "pad" }, ...pad),
    h("div", { class: "group" }, ...shortcuts),
  );
}

/** @param {any} task */
function describeGoal({ goal }) {
  if (!goal) return "";
  const { type, ...figures } = goal;
  return `goal: ${spaced(type)}${Object.entries(figures)
    .map(([name, value]) => `, ${spaced(name)} ${figure(value)}`)
    .join("")}`;
}

/**
 * @param {Screen} screen
 * @param {Client} client
 * @param {any} started The reply to `start`.
 * @param {{ title: string, scenario?: object, back?: string }} origin
 */
function play({ root, signal }, client, started, { title, scenario, back }) {
  const track = new Track(title, { ...started, scenario, about: describeGoal(started.task) });
  const prompts = new Prompts();
  const controls = h("div", { class: "controls" }, prompts.element, touchControls(prompts));
  /** @type {Pane} */
  const pane = new Pane(track, {
    controls,
    onSeek: (step) => pane.show(step),
    onPick: (square) => prompts.push(square),
  });
  const report = (/** @type {unknown} */ error) =>
    prompts.say(messageOf(error).replace(/^./, (first) => first.toUpperCase()));
  const save = () =>
    client.recording().then((text) => download(`quaff-${started.seed ?? "game"}.jsonl`, text), report);
  const leave = h(
    "a",
    { class: "button", href: back ?? link({ play: "" }) },
    back ? "Back to the replay" : "New game",
  );
  fill(
    root,
    heading(title, factsOf(track), button("Save recording", save), leave),
    h("div", { class: "single by-hand" }, pane.element),
  );
  pane.show(track.last);

  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const key = isTyping(event) || track.latest.outcome ? null : nameOf(event);
    if (key === null) return;
    event.preventDefault();
    // A key that is held down must not run ahead of the game.
    if (!event.repeat || prompts.isWaiting) prompts.push(key);
  };
  addEventListener("keydown", onKey, { signal });
  addEventListener("help", () => showHelp(keyHelp()), { signal });

  const warn = () => prompts.say("The connection to the server is lost. Trying again…");
  const takeTurns = async () => {
    while (!track.latest.outcome && !signal.aborted) {
      try {
        const action = await readAction(prompts, track.latest);
        if (action) track.append({ ...(await client.act(track.last, action, warn)), action });
        prompts.say("");
      } catch (error) {
        report(error);
      }
      pane.show(track.last);
    }
    fill(controls, prompts.element);
  };
  takeTurns();
}

/** @param {Screen} screen */
export async function showHand(screen) {
  const { params, signal } = screen;
  const client = new Client(signal);
  const game = params.get("game");
  if (game !== null) {
    const track = await (await openRecording(game, signal)).whole;
    const wanted = track.clamp(stepIn(params, 0));
    // After the last step of a finished game there is nothing to choose, so that step is taken back.
    const step = track.frameAt(wanted).outcome ? track.clamp(wanted - 1) : wanted;
    const started = await client.startFrom(track, step);
    signal.throwIfAborted();
    return play(screen, client, started, {
      title: `${game}, by hand from step ${figure(step)}`,
      scenario: track.header.scenario,
      back: link({ game, step }),
    });
  }

  /** @param {Record<string, any>} fields Of `start`. */
  const begin = async (fields) => {
    const started = await client.start(fields);
    signal.throwIfAborted();
    const builtIn = typeof fields.scenario === "string";
    remember(builtIn ? { play: "", ...fields, seed: started.seed } : { play: "", own: "" });
    play(screen, client, started, {
      title: builtIn ? capitalized(fields.scenario) : "Your scenario",
      scenario: builtIn ? undefined : fields.scenario,
    });
  };
  const given = [...params].filter(([name]) => ["scenario", "seed", "role", "rules"].includes(name));
  if (params.has("scenario")) return begin(Object.fromEntries(given));
  const hello = await client.request({ type: "hello" });
  signal.throwIfAborted();
  showSetup(screen, hello, begin);
}
