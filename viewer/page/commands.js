// Turns a player's keys into one action.

/** @import { Prompts } from "./prompts.js" */
/** @import { Action, Command, Frame } from "./types.js" */
import { messageOf } from "./dom.js";
import { askFields, isPossible } from "./fields.js";
import { COMMANDS, commandOf, directionOf } from "./keys.js";
import { chooseStairs, confirmIfDangerous, goTo, run } from "./movement.js";
import { capitalized, describeAction, itemName } from "./words.js";

/** The actions that take a `count`. */
const COUNTED = ["wait", "search", "drop", "buy", "sell"];
/** A slip of the finger must not set these off. */
const CONFIRMED = ["quit", "pray"];

/**
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @param {Action} begun Its type, and the fields that are settled.
 * @param {number | undefined} count
 * @returns {Promise<Command | undefined>}
 */
async function finish(prompts, frame, begun, count) {
  if (begun.type === "travel") return asCommand(await chooseStairs(prompts, frame));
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
 * The menu of all actions. Each keeps its place and its key, whether or not it is possible now.
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @param {number | undefined} count
 */
async function chooseAction(prompts, frame, count) {
  const types = new Set([...COMMANDS.keys(), ...(frame.legal_actions ?? []).map(({ type }) => type)]);
  const type = await prompts.choose("Do what?", [
    ...[...types].map((type) => ({
      keys: COMMANDS.get(type) ?? [],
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
 * @param {Frame} frame
 * @param {number | undefined} count
 */
async function chooseUseOfItem(prompts, frame, count) {
  const item = await prompts.choose(
    "Which item?",
    frame.inventory.map((item) => ({ keys: [item.slot], label: itemName(item), value: item.slot })),
    frame.inventory.length === 0 ? "You carry nothing." : "",
  );
  if (!item) return undefined;
  const types = [
    "drop",
    "quaff",
    "throw",
    "wield",
    "wear",
    "take_off",
    "eat",
    "read",
    "zap",
    "apply",
    "dip",
    "sell",
  ];
  const type = await prompts.choose(
    "Do what with it?",
    types.map((type) => ({
      keys: COMMANDS.get(type) ?? [],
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
 * @param {Frame} frame
 * @returns {Promise<Command | undefined>}
 */
async function readKeys(prompts, frame) {
  const { input, count } = await readCount(prompts);
  prompts.say("");
  if (typeof input !== "string") return { action: goTo(frame, input) };
  if (input === "#" || input === "Enter") return chooseAction(prompts, frame, count);
  if (input === "i") return chooseUseOfItem(prompts, frame, count);
  const [dir, runDir, type] = [directionOf(input), directionOf(input.toLowerCase()), commandOf(input)];
  if (dir) return { action: { type: "move", dir } };
  if (runDir) return { action: run(frame, runDir) };
  if (type) return finish(prompts, frame, { type }, count);
  if (input === " " || input === "Escape") return undefined;
  throw new Error(`The key ${input} does nothing. Press ? for help.`);
}

/**
 * Reads the keys of one command. Throws an error whose message is for the player.
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @returns {Promise<Command | undefined>} Nothing if the player thought better of it.
 */
export async function readCommand(prompts, frame) {
  const command = await readKeys(prompts, frame);
  if (!command || command.isFinal) return command;
  return (await confirmIfDangerous(prompts, frame, command.action)) ? command : undefined;
}
