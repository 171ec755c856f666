// Turns a player's keys into one action.

/** @import { Keymap } from "./keys.js" */
/** @import { Choice, Prompts } from "./prompts.js" */
/** @import { Action, Command, Frame } from "./types.js" */
import { terrainOf } from "./config.js";
import { messageOf } from "./dom.js";
import { askFields, isPossible } from "./fields.js";
import { commandOf, directionOf } from "./keys.js";
import { readKeystrokes } from "./keystrokes.js";
import { chooseStairs, confirmIfDangerous, goTo, run } from "./movement.js";
import { capitalized, describeAction, itemName, spaced } from "./words.js";

/** The actions that take a `count`. */
const COUNTED = ["wait", "search", "drop", "buy", "sell"];
/** A slip of the finger must not set these off. */
const CONFIRMED = ["quit", "pray"];
/** The actions that are offered for a chosen item, if the game has them. */
const USES =
  "drop quaff throw wield wear take_off eat read zap apply dip sell quiver loot stash offer rub".split(" ");

/**
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @param {Action} begun Its type, and the fields that are settled.
 * @param {number | undefined} count
 * @returns {Promise<Command | undefined>}
 */
async function finish(prompts, frame, begun, count) {
  if (begun.type === "travel") return asCommand(await chooseStairs(prompts, frame));
  if (begun.type === "keys") return typeKeys(prompts);
  if (CONFIRMED.includes(begun.type) && !(await prompts.confirm(`Really ${begun.type}?`))) return undefined;
  const command = await askFields(prompts, frame, begun, count);
  if (command && count !== undefined && COUNTED.includes(begun.type)) command.action.count = count;
  return command;
}

/** @param {Action | undefined} action */
function asCommand(action) {
  return action && { action };
}

/**
 * @param {Prompts} prompts
 * @returns {Promise<Command | undefined>}
 */
async function typeAsJson(prompts) {
  const json = await prompts.write("The action", { suggestion: '{"type":"wait"}' });
  try {
    return json ? { action: JSON.parse(json), isFinal: true } : undefined;
  } catch (error) {
    throw new Error(`That is not JSON: ${messageOf(error)}`);
  }
}

/**
 * @param {Prompts} prompts
 * @returns {Promise<Command | undefined>}
 */
async function typeKeys(prompts) {
  const remark =
    "Type a whole command with its answers. Write other keys as <Enter>, <Esc>, <Ctrl+d> or <Alt+l>.";
  const typed = await prompts.write("Press which keys?", { remark });
  return typed ? { action: { type: "keys", keys: readKeystrokes(typed) }, isFinal: true } : undefined;
}

/**
 * As in NetHack, one key stands for two actions where both are possible.
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @param {string} type
 * @param {number | undefined} count
 */
async function beginByKey(prompts, frame, type, count) {
  /** @type {Choice<string>[]} */
  let choices = [];
  let question = "";
  if (type === "quaff" && isPossible(frame, { type: "drink" })) {
    question = `Drink from the ${spaced(terrainOf(frame.map[frame.hero.y]?.[frame.hero.x]).kind)}?`;
    choices = [
      { keys: ["n"], label: "No, a potion", value: "quaff" },
      { keys: ["y"], label: "Yes", value: "drink" },
    ];
  } else if (type === "loot" && isPossible(frame, { type: "stash" })) {
    question = "Do what with the container?";
    choices = [
      { keys: ["o"], label: "Take everything out", value: "loot" },
      { keys: ["i"], label: "Put something in", value: "stash" },
    ];
  }
  const chosen = question ? await prompts.choose(question, choices) : type;
  return chosen ? finish(prompts, frame, { type: chosen }, count) : undefined;
}

/**
 * Reads a command's name, as after NetHack's "#". One that has no action is sent as keys.
 * @param {Prompts} prompts
 * @param {Keymap} keymap
 * @param {Frame} frame
 * @param {number | undefined} count
 * @returns {Promise<Command | undefined>}
 */
async function typeExtended(prompts, keymap, frame, count) {
  const remark = "Type its name, or the first letters, and press Enter. Enter alone lists all the actions.";
  const name = (await prompts.write("Which command?", { remark }))?.trim().toLowerCase();
  if (name === undefined) return undefined;
  if (name === "" || name === "?") return chooseAction(prompts, keymap, frame, count);
  const types = keymap.commands.has(name) ? [name] : keymap.extended.filter((type) => type.startsWith(name));
  if (types.length > 1) throw new Error(`#${name} could be ${types.join(" or ")}.`);
  if (types.length === 1) return beginByKey(prompts, frame, types[0], count);
  return { action: { type: "keys", keys: `#${name}\r` }, isFinal: true };
}

/**
 * The menu of all actions. Each keeps its place and its key, whether or not it is possible now.
 * @param {Prompts} prompts
 * @param {Keymap} keymap
 * @param {Frame} frame
 * @param {number | undefined} count
 */
async function chooseAction(prompts, { commands }, frame, count) {
  const types = new Set([...commands.keys(), ...(frame.legal_actions ?? []).map(({ type }) => type)]);
  const type = await prompts.choose("Do what?", [
    ...[...types].map((type) => ({
      keys: commands.get(type) ?? [],
      label: capitalized(type),
      value: type,
      look: isPossible(frame, { type }) ? undefined : /** @type {const} */ ("faded"),
    })),
    { keys: ["{"], label: "As JSON", value: "{" },
  ]);
  if (type === "{") return typeAsJson(prompts);
  return type ? finish(prompts, frame, { type }, count) : undefined;
}

/**
 * @param {Prompts} prompts
 * @param {Keymap} keymap
 * @param {Frame} frame
 * @param {number | undefined} count
 */
async function chooseUseOfItem(prompts, { commands }, frame, count) {
  const item = await prompts.choose(
    "Which item?",
    frame.inventory.map((item) => ({ keys: [item.slot], label: itemName(item), value: item.slot })),
    frame.inventory.length === 0 ? "You carry nothing." : "",
  );
  if (!item) return undefined;
  const types = USES.filter((type) => commands.has(type));
  const type = await prompts.choose(
    "Do what with it?",
    types.map((type) => ({
      keys: commands.get(type) ?? [],
      label: describeAction({ type, item }, frame),
      value: type,
      look: isPossible(frame, { type, item }) ? undefined : /** @type {const} */ ("hidden"),
    })),
  );
  return type ? finish(prompts, frame, { type, item }, count) : undefined;
}

/**
 * Reads the digits of a count, or asks for them on a touch screen, and then the input that follows.
 * @param {Prompts} prompts
 */
async function readCount(prompts) {
  for (let digits = ""; ;) {
    const input = await prompts.next();
    if (input === "Count") {
      const remark = "For the next Wait, Search, Drop, Buy or Sell.";
      digits = (await prompts.write("How many?", { isNumber: true, remark }))?.trim() ?? "";
      if (!/^\d*$/.test(digits)) throw new Error("A count is a whole number.");
    } else if (typeof input === "string" && /^\d$/.test(input)) digits += input;
    else return { input, count: digits ? Number(digits) : undefined };
    prompts.say(digits && `Count: ${digits}`);
  }
}

/**
 * @param {Prompts} prompts
 * @param {Keymap} keymap
 * @param {Frame} frame
 * @returns {Promise<Command | undefined>}
 */
async function readKeys(prompts, keymap, frame) {
  const { input, count } = await readCount(prompts);
  prompts.say("");
  if (typeof input !== "string") return { action: goTo(frame, input) };
  if (input === "#" && keymap.extended.length > 0) return typeExtended(prompts, keymap, frame, count);
  if (["#", "Enter", "Actions"].includes(input)) return chooseAction(prompts, keymap, frame, count);
  if (input === "i") return chooseUseOfItem(prompts, keymap, frame, count);
  const [dir, runDir, type] = [
    directionOf(input),
    directionOf(input.toLowerCase()),
    commandOf(input, keymap),
  ];
  if (dir) return { action: { type: "move", dir } };
  if (runDir) return { action: run(frame, runDir) };
  if (type) return beginByKey(prompts, frame, type, count);
  if (input === " " || input === "Escape") return undefined;
  throw new Error(`The key ${input} does nothing. Press ? for help.`);
}

/**
 * Reads the keys of one command. Throws an error whose message is for the player.
 * @param {Prompts} prompts
 * @param {Keymap} keymap
 * @param {Frame} frame
 * @returns {Promise<Command | undefined>} Nothing if the player thought better of it.
 */
export async function readCommand(prompts, keymap, frame) {
  const command = await readKeys(prompts, keymap, frame);
  if (!command || command.isFinal) return command;
  return (await confirmIfDangerous(prompts, frame, command.action)) ? command : undefined;
}
