// The questions that the game asks in the middle of an action, such as what to identify.
//
// The protocol wants the answers along with the action. But a scroll may be unknown until it is read. So
// the action is first tried in a copy of the game, and the player is asked only what came up there.

/** @import { Prompts } from "./prompts.js" */
/** @import { Action, Delta, Frame, GameEvent, Item } from "./types.js" */
import { Refused } from "./client.js";
import { config, terrainOf } from "./config.js";
import { asText } from "./dom.js";
import { kindsOn } from "./engines.js";
import { listOf } from "./frames.js";
import { capitalized, spaced } from "./words.js";

/** Some of the squares that are tried as a teleport's end may turn out to be taken. */
const SQUARES_TRIED = 3;

/**
 * @typedef {object} Trial
 * @property {string} engine
 * @property {string} [rules]
 * @property {Frame} frame
 * @property {Action} action
 * @property {GameEvent[]} events What the action leads to without any answer.
 * @property {(answers: unknown[]) => Promise<boolean>} isChangedBy Whether any answer leads elsewhere.
 */

/**
 * @typedef {object} Question
 * @property {string} field
 * @property {string[]} types Of the actions that have that field.
 * @property {(trial: Trial) => boolean | Promise<boolean>} comesUp
 * @property {(prompts: Prompts, trial: Trial, remark?: string) => Promise<unknown>} ask
 */

/**
 * @param {string} question
 * @returns {Question["ask"]}
 */
function askForMonster(question) {
  return async (prompts, trial, remark) => {
    const options = kindsOn(config.catalog.monsters, trial).map(({ kind, name }) => name ?? spaced(kind));
    return (await prompts.write(question, { options, remark }))?.trim() || undefined;
  };
}

/** @param {Frame} frame */
function emptySquares({ map, hero, monsters, traps }) {
  const squares = map.flatMap((row, y) => [...row].map((symbol, x) => ({ x, y, ...terrainOf(symbol) })));
  return squares
    .filter(({ x, y }) => ![hero, ...monsters, ...traps].some((thing) => thing.x === x && thing.y === y))
    .filter((/** @type {any} */ { passable, liquid }) => passable && !liquid)
    .map(({ x, y }) => [x, y]);
}

/** @param {Item} item */
function hasSecrets(item) {
  const figure = { weapon: item.enchantment, armor: item.enchantment, wand: item.charges }[item.class];
  return [item.kind, item.beatitude, figure].includes(null);
}

/** @param {Trial} trial */
function revealedSlots({ events }) {
  return events.filter(({ type }) => type === "item_revealed").map(({ item }) => item.slot);
}

/** @type {Question["ask"]} */
async function askWhatToIdentify(prompts, trial) {
  const { frame, action } = trial;
  const revealed = revealedSlots(trial);
  const items = frame.inventory
    .filter((item) => item.slot !== action.item || item.count > 1)
    .filter((item) => hasSecrets(item) || revealed.includes(item.slot));
  if (revealed.length > 1 && revealed.length >= items.length) return revealed;
  /** @type {string[]} */
  const chosen = [];
  while (chosen.length < revealed.length) {
    const slot = await prompts.choose(
      "What would you like to identify?",
      items.flatMap(({ slot, name }) =>
        chosen.includes(slot) ? [] : [{ keys: [slot], label: name, value: slot }],
      ),
      revealed.length > 1 ? `Item ${chosen.length + 1} of ${revealed.length}.` : "",
    );
    if (!slot) break;
    chosen.push(slot);
  }
  return chosen.length > 0 ? chosen : undefined;
}

/** @type {Question[]} */
const QUESTIONS = [
  {
    field: "identify",
    types: ["read"],
    comesUp: (trial) => revealedSlots(trial).length > 0,
    ask: askWhatToIdentify,
  },
  {
    field: "genocide",
    types: ["read"],
    comesUp: ({ isChangedBy }) => isChangedBy(["lichen"]),
    ask: askForMonster("What monster do you want to genocide?"),
  },
  {
    field: "to",
    types: ["read", "zap"],
    comesUp: ({ events, frame, isChangedBy }) =>
      events.some(({ type, notice }) => type === "notice" && notice === "teleported") &&
      (listOf(frame.hero.traits).includes("teleport_control") ||
        isChangedBy(emptySquares(frame).slice(0, SQUARES_TRIED))),
    ask: async (prompts, { frame }) => {
      const square = await prompts.pickSquare("Where do you want to be teleported?", frame.hero);
      return square && [square.x, square.y];
    },
  },
  {
    field: "form",
    types: ["quaff", "zap"],
    comesUp: ({ events, isChangedBy }) =>
      events.some(({ type }) => type === "polymorphed") && isChangedBy(["jackal", "newt"]),
    ask: askForMonster("Become what kind of monster?"),
  },
  {
    field: "wish",
    types: ["quaff"],
    comesUp: ({ events }) => events.some(({ speech }) => speech === "wish"),
    ask: async (prompts, _, remark) =>
      (await prompts.write("A djinni grants a wish. For what do you wish?", { remark }))?.trim() || undefined,
  },
  {
    field: "escape",
    types: ["quaff"],
    comesUp: ({ events }) => events.some(({ reason }) => reason === "stayed_in_dungeon"),
    ask: (prompts) => prompts.confirm("You rise up the stairs. Leave the dungeon, and end the game?"),
  },
  {
    field: "decline",
    types: ["eat"],
    comesUp: ({ events }) => events.some(({ type }) => type === "tin_opened"),
    ask: async (prompts, { events }) => {
      const opened = events.find(({ type }) => type === "tin_opened");
      return (await prompts.confirm(`${asText(opened?.text)} Eat it?`)) ? "never" : "always";
    },
  },
];

/**
 * Adds the answer to the question that an action brings up, if there is one.
 * @param {Prompts} prompts
 * @param {{ engine: string, rules?: string, frame: Frame }} game
 * @param {Action} action
 * @param {(action: Action) => Promise<Delta>} tryOut
 * @returns {Promise<Action | undefined>} Nothing if the player thought better of it.
 */
export async function withAnswers(prompts, { engine, rules, frame }, action, tryOut) {
  const questions = QUESTIONS.filter(({ types }) => types.includes(action.type));
  if (questions.length === 0) return action;
  const plain = await tryOut(action);
  for (const { field, comesUp, ask } of questions) {
    const isChangedBy = async (/** @type {unknown[]} */ answers) => {
      for (const answer of answers)
        if (asText(await tryOut({ ...action, [field]: answer })) !== asText(plain)) return true;
      return false;
    };
    const trial = { engine, rules, frame, action, events: plain.events ?? [], isChangedBy };
    if (!(await comesUp(trial))) continue;
    // A question that comes as a surprise gives something away. So Cancel only leaves it unanswered.
    const isSurprise = field === "wish" || !frame.inventory.find(({ slot }) => slot === action.item)?.kind;
    if (isSurprise) prompts.dropKeys();
    for (let remark; ;) {
      const answer = await ask(prompts, trial, remark);
      if (answer === undefined) return isSurprise ? action : undefined;
      try {
        await tryOut({ ...action, [field]: answer });
        return { ...action, [field]: answer };
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        remark = capitalized(error.message.replace(/^[\w.]+: /, ""));
      }
    }
  }
  return action;
}
