// Asks what an action is done with, and where. The menus are built from the legal actions. Any other
// item or direction can be typed too, so that the server says why it cannot be.

/** @import { Choice, Prompts } from "./prompts.js" */
/** @import { Action, Command, Frame, Item } from "./types.js" */
import { asText } from "./dom.js";
import { AIMS, COMPASS } from "./keys.js";
import { objectsUnderfoot } from "./underfoot.js";
import { SLOT_FIELDS, capitalized, describeChoice, figure, itemName, spaced } from "./words.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** The fields that say what an action is done with. One of these is asked for first. */
const SUBJECTS = ["item", "spell", "object"];

/** The fields that a player types for each action, in order. @type {Record<string, string[]>} */
const TYPED_FIELDS = Object.fromEntries(
  Object.entries({
    dir: "move attack open close kick chat ride fire untrap",
    item: "drop quaff wield wear take_off eat read sell quiver stash offer rub",
    "item dir": "throw zap apply",
    "item into": "dip",
    "spell dir": "cast",
    skill: "enhance",
    text: "engrave",
  }).flatMap(([fields, types]) => types.split(" ").map((type) => [type, fields.split(" ")])),
);

/** The actions that can also point up, down or at the hero. */
const AIMED = ["throw", "zap", "apply", "cast", "fire", "untrap"];

/** The items that a player expects to find in each menu. @type {Record<string, (item: Item) => boolean>} */
const IS_LIKELY = {
  quaff: (item) => item.class === "potion",
  eat: (item) => item.class === "food",
  read: (item) => item.class === "scroll" || item.class === "spellbook",
  zap: (item) => item.class === "wand",
  apply: (item) => item.class === "tool",
  wear: (item) => ["armor", "ring", "amulet"].includes(item.class) && !item.worn,
  take_off: (item) => Boolean(item.worn),
  throw: (item) => !item.worn,
  quiver: (item) => item.class === "weapon" || item.class === "gem",
  offer: (item) => item.kind === "corpse",
  drop: () => true,
  sell: () => true,
  dip: () => true,
};

/**
 * The legal actions that have all the fields of one that is begun.
 * @param {Frame} frame
 * @param {Action} begun
 */
function completions({ legal_actions = [] }, begun) {
  return legal_actions.filter((action) => Object.keys(begun).every((name) => action[name] === begun[name]));
}

/**
 * @param {Frame} frame
 * @param {Action} begun
 */
export function isPossible(frame, begun) {
  // The list has a purchase only if the hero can pay for the whole stack.
  if (begun.type === "buy")
    return waresUnderfoot(frame).some(({ price }) => Number(price) <= frame.hero.gold);
  return ["travel", "quit", "keys"].includes(begun.type) || completions(frame, begun).length > 0;
}

/** @param {Frame} frame */
function waresUnderfoot(frame) {
  return objectsUnderfoot(frame).filter(({ price }) => typeof price === "number");
}

/**
 * A choice's keys do not depend on which other choices there are.
 * @param {Frame} frame
 * @param {string} type
 * @param {string} name
 * @param {unknown} value
 * @returns {string[]}
 */
function keysFor(frame, type, name, value) {
  const nth = (/** @type {string[]} */ keys, /** @type {number} */ index) => keys.slice(index, index + 1);
  if (name === "dir") return AIMS.get(asText(value)) ?? [];
  if (name === "spell") return nth(LETTERS, Object.keys(frame.hero.spells ?? {}).indexOf(asText(value)));
  if (name === "skill") return nth(LETTERS, (frame.can_enhance ?? []).indexOf(asText(value)));
  if (name === "object") {
    // Beside things in the pack, letters would be taken for theirs.
    const keys = TYPED_FIELDS[type] || type === "loot" ? [..."123456789"] : LETTERS;
    return nth(
      keys,
      objectsUnderfoot(frame).findIndex(({ id }) => id === value),
    );
  }
  if (!SLOT_FIELDS.includes(name)) return [];
  return [value === null ? "-" : value === "here" ? "." : asText(value)];
}

/**
 * All that can be typed for a field, and whether a menu shows it even when it would be refused.
 * @param {Frame} frame
 * @param {string} type
 * @param {string} name
 * @returns {{ value: unknown, isLikely?: boolean }[]}
 */
function candidates(frame, type, name) {
  if (name === "dir")
    return [...(AIMED.includes(type) ? AIMS.keys() : Object.keys(COMPASS))].map((value) => ({
      value,
    }));
  if (name === "spell")
    return Object.keys(frame.hero.spells ?? {}).map((value) => ({ value, isLikely: true }));
  if (!SLOT_FIELDS.includes(name)) return [];
  const isLikely = (/** @type {string} */ letter) =>
    name === "item" && frame.inventory.some((item) => item.slot === letter && IS_LIKELY[type]?.(item));
  const others =
    name === "into" && type === "dip" ? ["here"] : ["wield", "quiver"].includes(type) ? [null] : [];
  return [
    ...LETTERS.map((value) => ({ value, isLikely: isLikely(value) })),
    ...others.map((value) => ({ value })),
  ];
}

/**
 * The field that must be settled next, to get from an action that is begun to a legal one.
 * @param {Action} legal
 * @param {Action} begun
 */
function nextField(legal, begun) {
  return [...SUBJECTS, ...Object.keys(legal)].find((name) => name in legal && !(name in begun));
}

/**
 * @param {Frame} frame
 * @param {Action} begun
 * @param {string} asked The field that the question is about.
 * @returns {Choice<Action>[]} Each value is `begun` with one more field, or else `begun` itself.
 */
function choicesFor(frame, begun, asked) {
  /** @type {Map<string, Choice<Action>>} */
  const choices = new Map();
  /** @type {(name: string, value: unknown, look?: "faded" | "hidden") => void} */
  const offer = (name, value, look) => {
    const label = describeChoice(name, value, frame) + (name === "object" ? " (here)" : "");
    const keys = keysFor(frame, begun.type, name, value);
    const id = JSON.stringify([name, value]);
    if (!choices.has(id)) choices.set(id, { keys, label, value: { ...begun, [name]: value }, look });
  };
  const asItIs = begun.type === "stash" ? "The container here" : "Just that";
  for (const legal of completions(frame, begun)) {
    const name = nextField(legal, begun);
    if (name) offer(name, legal[name]);
    else choices.set("", { keys: ["Enter"], label: asItIs, value: begun });
  }
  for (const { value, isLikely } of candidates(frame, begun.type, asked))
    offer(asked, value, isLikely ? "faded" : "hidden");
  return [...choices.values()];
}

/**
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @param {Action} begun
 * @param {string} name
 */
function ask(prompts, frame, begun, name) {
  const verb = capitalized(begun.type);
  const isContainer = name === "into" || (name === "object" && begun.type === "stash" && "item" in begun);
  const asked = isContainer ? "into what" : ({ dir: "in what direction", on: "on what" }[name] ?? "what");
  const question = `${verb} ${asked}?`;
  const choices = choicesFor(frame, begun, name);
  if (choices.some(({ look }) => !look)) return prompts.choose(question, choices);
  // With nothing possible, the menu is there to tell why.
  if (name === "dir") for (const choice of choices) choice.look = "faded";
  const remark = choices.some(({ look }) => look === "faded")
    ? "None of these is possible now. Choose one to see why."
    : `You have nothing to ${spaced(begun.type)}${name === "into" ? " it into" : ""}.`;
  return prompts.choose(question, choices, remark);
}

/**
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @param {number | undefined} count
 * @returns {Promise<Action | undefined>}
 */
async function askPurchase(prompts, frame, count) {
  const wares = waresUnderfoot(frame);
  if (wares.length === 0) return { type: "buy" };
  const choices = wares.map((ware) => ({
    keys: keysFor(frame, "buy", "object", ware.id),
    label: itemName(ware),
    value: ware,
  }));
  // Gold is never spent without one question or a count.
  const isPlain = wares.length === 1 && (count !== undefined || wares[0].count > 1);
  const ware = isPlain ? wares[0] : await prompts.choose("Buy what?", choices);
  if (!ware || count !== undefined || ware.count === 1) return ware && { type: "buy", object: ware.id };
  const remark = `${capitalized(itemName(ware))}. You have ${figure(frame.hero.gold)} gold.`;
  const typed = (await prompts.write("Buy how many?", { suggestion: "1", isNumber: true, remark }))?.trim();
  if (typed && !/^\d+$/.test(typed)) throw new Error("A count is a whole number.");
  return typed ? { type: "buy", object: ware.id, count: Number(typed) } : undefined;
}

/**
 * Asks about one field after another, until the action is whole or cannot be legal.
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @param {Action} begun
 * @param {number | undefined} count
 * @returns {Promise<Command | undefined>}
 */
export async function askFields(prompts, frame, begun, count) {
  const { type } = begun;
  if (type === "buy") {
    const action = await askPurchase(prompts, frame, count);
    return action && { action };
  }
  const legal = completions(frame, begun);
  // As in NetHack, the one thing underfoot is picked up without a question.
  if (legal.length === 1 && (type === "pick_up" || (type !== "engrave" && !nextField(legal[0], begun))))
    return { action: { ...legal[0] } };
  const unsettled = TYPED_FIELDS[type]?.filter((name) => !(name in begun)) ?? [];
  if (type === "engrave") {
    if (legal.length === 0) return { action: begun, unasked: "text" };
    const text = await prompts.write("Engrave what?", { suggestion: "Elbereth" });
    return text ? { action: { type, text } } : undefined;
  }
  if (legal.length === 0 && (Object.keys(begun).length > 1 || unsettled.length === 0)) {
    // The server checks an action's form before its sense, so what is missing gets any value.
    const fillers = unsettled.map((name) => [name, name === "into" ? "here" : "n"]);
    return { action: { ...begun, ...Object.fromEntries(fillers) }, unasked: unsettled[0] };
  }
  const open = legal.flatMap((action) => nextField(action, begun) ?? []);
  const name = unsettled.find((name) => legal.length === 0 || open.includes(name)) ?? open[0];
  const chosen = await ask(prompts, frame, begun, type === "eat" ? "item" : name);
  if (chosen === begun) return { action: begun };
  return chosen && askFields(prompts, frame, chosen, count);
}
