// Turns a player's keys into one action. Menus are built from the legal actions, so they know no rules.

/** @import { Action, Frame, Square } from "./types.js" */
/** @import { Choice, Prompts } from "./prompts.js" */
import { terrainOf } from "./config.js";
import { asText } from "./dom.js";
import { AIMS, COMMANDS, COMPASS, directionOf } from "./keys.js";
import { SLOT_FIELDS, capitalized, describeAction, describeChoice, spaced } from "./words.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** The actions that take a `count`. */
const COUNTED = ["wait", "search", "drop", "buy", "sell"];
/** A slip of the finger must not set these off. */
const CONFIRMED = ["quit", "pray"];
/** The fields that say what an action is done with. Of an action's fields, one of these is asked for first. */
const SUBJECTS = ["item", "spell", "object"];

/**
 * Gives a letter to each choice that has no key of its own.
 * @template T
 * @param {Choice<T>[]} choices
 */
function lettered(choices) {
  const free = LETTERS.filter((letter) => !choices.some(({ keys }) => keys.includes(letter)));
  return choices.map((choice) => (choice.keys.length > 0 ? choice : { ...choice, keys: free.splice(0, 1) }));
}

/**
 * @param {string | undefined} name
 * @param {unknown} value
 */
function keysFor(name, value) {
  if (name === "dir") return AIMS.get(asText(value)) ?? [];
  if (!SLOT_FIELDS.includes(name ?? "")) return [];
  return [value === null ? "-" : value === "here" ? "." : asText(value)];
}

/**
 * Asks about one field after another, until one action is left.
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @param {Action[]} actions Of one type.
 * @param {string[]} settled The fields that are no longer in question.
 * @returns {Promise<Action | undefined>}
 */
async function narrow(prompts, frame, actions, settled) {
  const nextField = (/** @type {Action} */ action) =>
    [...SUBJECTS, ...Object.keys(action)].find((name) => name in action && !settled.includes(name));
  // As in NetHack, the one thing underfoot is picked up without a question.
  if (actions.length === 1 && (actions[0].type === "pick_up" || !nextField(actions[0]))) return actions[0];
  /** @type {Map<string, Choice<Action[]>>} */
  const groups = new Map();
  for (const action of actions) {
    const name = nextField(action);
    const label = name
      ? describeChoice(name, action[name], frame) + (name === "object" ? " (here)" : "")
      : "Just that";
    const id = JSON.stringify([name, name && action[name]]);
    const group = groups.get(id) ?? { keys: keysFor(name, name && action[name]), label, value: [] };
    groups.set(id, { ...group, value: [...group.value, action] });
  }
  const verb = capitalized(actions[0].type);
  const question =
    { dir: `${verb} in what direction?`, into: `${verb} into what?` }[nextField(actions[0]) ?? ""] ??
    `${verb} what?`;
  const chosen = await prompts.choose(question, lettered([...groups.values()]));
  const name = chosen && nextField(chosen[0]);
  return name ? narrow(prompts, frame, chosen, [...settled, name]) : chosen?.[0];
}

/**
 * Adds what a legal action leaves to the player: a confirmation, or free text.
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @param {Action} action
 * @returns {Promise<Action | undefined>}
 */
async function complete(prompts, frame, action) {
  if (CONFIRMED.includes(action.type)) {
    return prompts.choose(`Really ${action.type}?`, [
      { keys: ["y"], label: "Yes", value: action },
      { keys: ["n"], label: "No", value: undefined },
    ]);
  }
  if (action.type === "engrave") {
    const text = await prompts.write("Engrave what?", "Elbereth");
    return text ? { ...action, text } : undefined;
  }
  if (
    action.type === "read" &&
    frame.inventory.find(({ slot }) => slot === action.item)?.kind === "scroll_of_genocide"
  ) {
    const genocide = await prompts.write("What kind of monster?", "");
    return genocide ? { ...action, genocide: genocide.trim().replaceAll(" ", "_") } : undefined;
  }
  return action;
}

/**
 * @param {Prompts} prompts
 * @param {Frame} frame
 */
function chooseDestination(prompts, frame) {
  const stairs = frame.map.flatMap((row, y) =>
    [...row].flatMap((symbol, x) =>
      "<>".includes(symbol)
        ? [{ keys: [symbol], label: spaced(terrainOf(symbol).kind), value: { type: "travel", x, y } }]
        : [],
    ),
  );
  if (stairs.length === 0) throw new Error("No stairs are known. Click a square to travel there.");
  return prompts.choose("Travel where?", stairs);
}

/**
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @param {string} type
 */
async function command(prompts, frame, type) {
  if (type === "travel") return chooseDestination(prompts, frame);
  const legal = [...(frame.legal_actions ?? []), { type: "quit" }];
  if (!legal.some((action) => action.type === type)) throw new Error(`You cannot ${spaced(type)} now.`);
  const action = await narrow(
    prompts,
    frame,
    legal.filter((action) => action.type === type),
    ["type"],
  );
  return action && complete(prompts, frame, action);
}

/**
 * @param {Prompts} prompts
 * @param {Frame} frame
 */
async function chooseAnything(prompts, frame) {
  const types = new Set([...(frame.legal_actions ?? []).map(({ type }) => type), "travel", "quit"]);
  const choices = [...types].map((type) => ({
    keys: COMMANDS.get(type)?.filter((key) => key.length === 1) ?? [],
    label: capitalized(type),
    value: type,
  }));
  const type = await prompts.choose(
    "Do what?",
    lettered([...choices, { keys: ["{"], label: "Type an action as JSON", value: "{" }]),
  );
  if (type !== "{") return type ? command(prompts, frame, type) : undefined;
  const json = await prompts.write("The action", '{"type":"wait"}');
  return json ? JSON.parse(json) : undefined;
}

/**
 * @param {Prompts} prompts
 * @param {Frame} frame
 */
async function chooseUse(prompts, frame) {
  const slot = await prompts.choose(
    "Which item?",
    frame.inventory.map(({ slot, name }) => ({ keys: [slot], label: name, value: slot })),
  );
  const uses = (frame.legal_actions ?? []).filter(({ item }) => slot && item === slot);
  if (slot && uses.length === 0) throw new Error("You can do nothing with that now.");
  const choices = [...new Set(uses.map(({ type }) => type))].map((type) => ({
    keys: COMMANDS.get(type)?.filter((key) => key.length === 1) ?? [],
    label: describeAction({ type, item: slot }, frame),
    value: uses.filter((use) => use.type === type),
  }));
  const chosen = slot && (await prompts.choose("Do what with it?", lettered(choices)));
  const action = chosen && (await narrow(prompts, frame, chosen, ["type", "item"]));
  return action ? complete(prompts, frame, action) : undefined;
}

/**
 * Steps to a square beside the hero, and travels to any other.
 * @param {Frame} frame
 * @param {Square} square
 * @returns {Action}
 */
function goTo({ hero }, { x, y }) {
  const dir = Object.keys(COMPASS).find(
    (dir) => hero.x + COMPASS[dir].dx === x && hero.y + COMPASS[dir].dy === y,
  );
  return dir ? { type: "move", dir } : { type: "travel", x, y };
}

/**
 * Travels in a line for as far as there is known, dry and empty ground.
 * @param {Frame} frame
 * @param {string} dir
 */
function run(frame, dir) {
  const { dx, dy } = COMPASS[dir];
  const isClear = (/** @type {Square} */ { x, y }) => {
    const { passable, liquid } = terrainOf(frame.map[y]?.[x]);
    return (
      passable &&
      !liquid &&
      ![...frame.monsters, ...frame.traps].some((thing) => thing.x === x && thing.y === y)
    );
  };
  let end = { x: frame.hero.x + dx, y: frame.hero.y + dy };
  while (isClear(end) && isClear({ x: end.x + dx, y: end.y + dy })) end = { x: end.x + dx, y: end.y + dy };
  return goTo(frame, end);
}

/**
 * Reads the keys of one command. Throws an error whose message is for the player.
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @returns {Promise<Action | undefined>} Nothing if the player thought better of it.
 */
export async function readAction(prompts, frame) {
  let [count, input] = ["", await prompts.next()];
  while (typeof input === "string" && /^\d$/.test(input)) {
    count += input;
    prompts.say(`Count: ${count}`);
    input = await prompts.next();
  }
  prompts.say("");
  if (typeof input !== "string") return goTo(frame, input);
  if (input === "#" || input === "Enter") return chooseAnything(prompts, frame);
  if (input === "i") return chooseUse(prompts, frame);
  const [dir, runDir] = [directionOf(input), directionOf(input.toLowerCase())];
  if (dir) return { type: "move", dir };
  if (runDir) return run(frame, runDir);
  const key = input;
  const [type] = [...COMMANDS].find(([, keys]) => keys.includes(key)) ?? [];
  if (!type && key.length === 1 && key !== " ")
    throw new Error(`The key ${key} does nothing. Press ? for help.`);
  const action = type ? await command(prompts, frame, type) : undefined;
  return action && count && COUNTED.includes(action.type) ? { ...action, count: Number(count) } : action;
}
