// Wording for the protocol's names and actions.

/** @import { Action, Delta, Frame, GameEvent, Item, Outcome } from "./types.js" */
import { withoutUnusedAnswers } from "./answers.js";
import { asText, h } from "./dom.js";
import { showKeys } from "./keystrokes.js";

/** The fields of an action that hold an inventory letter. */
export const SLOT_FIELDS = ["item", "into", "corpse", "on"];

const DIRECTIONS = new Map(
  Object.entries({
    n: "north",
    ne: "northeast",
    e: "east",
    se: "southeast",
    s: "south",
    sw: "southwest",
    w: "west",
    nw: "northwest",
    self: "at yourself",
  }),
);
const OUTCOME_SIGNS = new Map(
  Object.entries({ won: "✓", died: "†", running: "●", damaged: "!", crashed: "!", hung: "!" }),
);

/** @param {unknown} name Such as `food_poisoned`. */
export function spaced(name) {
  return asText(name).replaceAll("_", " ");
}

/** @param {unknown} name */
export function capitalized(name) {
  return spaced(name).replace(/^./, (first) => first.toUpperCase());
}

/** @param {unknown} value */
export function figure(value) {
  return typeof value === "number" ? value.toLocaleString("en") : asText(value);
}

/**
 * An item's name, with what the shop asks for it or, if it is the hero's own, offers.
 * @param {Item} item
 */
export function itemName({ name, price, count, slot, unpaid }) {
  if (typeof price !== "number") return unpaid ? `${asText(name)} (unpaid)` : asText(name);
  const each = count > 1 ? ` each, ${figure(price * count)} in all` : "";
  const deal = unpaid ? "unpaid, " : slot ? "sells for " : "";
  return `${asText(name)} (${deal}${figure(price)} gold${each})`;
}

/**
 * @param {string} name A field of an action.
 * @param {unknown} value
 * @param {Frame} frame What the hero knew on choosing.
 */
export function describeChoice(name, value, frame) {
  if (name === "dir") return DIRECTIONS.get(asText(value)) ?? asText(value);
  if (name === "item" && value === null) return "nothing";
  if (SLOT_FIELDS.includes(name) || name === "object") {
    const item =
      name === "object"
        ? frame.objects.find(({ id }) => id === value)
        : frame.inventory.find(({ slot }) => slot === value);
    return item ? itemName(item) : asText(value);
  }
  if (name === "count") return `×${asText(value)}`;
  if (name === "spell" || name === "skill") return spaced(value);
  if (name === "keys") return showKeys(asText(value));
  if (name === "raw") return value ? "(raw)" : "";
  return `${spaced(name)}: ${asText(value)}`;
}

/**
 * @param {Action} action
 * @param {Frame} frame What the hero knew on choosing.
 * @param {Delta} [result] What came of the action. Without it, no answer to a question is shown.
 */
export function describeAction(action, frame, result) {
  const { type, x, y, ...choices } = withoutUnusedAnswers(action, result);
  // Of a stack, the count comes first, or its name would read as if all of it were meant.
  const part = "count" in choices && ("item" in choices || "object" in choices) ? choices.count : null;
  if (part !== null) delete choices.count;
  const words = Object.entries(choices).map(([name, value]) => {
    const choice = describeChoice(name, value, frame);
    if (name === "into" || name === "on") return `${name} ${choice}`;
    if (name === "object" && type === "stash") return `into ${choice}`;
    if (name === "dir" && type === "untrap" && value === "self") return "here";
    return name === "item" && value !== null && choice !== value
      ? `${asText(value)} (${asText(choice)})`
      : choice;
  });
  if (part !== null) words.unshift(`${asText(part)} of`);
  return [capitalized(type), ...(x === undefined ? [] : [`to ${asText(x)}, ${asText(y)}`]), ...words].join(
    " ",
  );
}

/** @param {GameEvent} event */
function textOf({ type, text }) {
  return type === "prompt_declined" ? `${asText(text)} (declined)` : asText(text);
}

/**
 * The messages of some events. A long paralysis repeats itself, so equal ones in a row are counted.
 * @param {Frame["events"]} events
 */
export function messagesOf(events) {
  /** @type {{ text: string, times: number }[]} */
  const runs = [];
  for (const text of events.map(textOf).filter(Boolean)) {
    const last = runs.at(-1);
    if (last?.text === text) last.times++;
    else runs.push({ text, times: 1 });
  }
  return runs.map(({ text, times }) => (times > 1 ? `${text} (×${times})` : text)).join(" ");
}

/** @param {string} type An outcome's, or a state such as `running`. */
export function outcomeBadge(type) {
  const sign = h("span", { "aria-hidden": "true" }, OUTCOME_SIGNS.get(type) ?? "–");
  return h("span", { class: "outcome", "data-outcome": asText(type) }, sign, capitalized(type));
}

/** @param {Outcome} outcome */
export function describeOutcome({ type, cause }) {
  return `${capitalized(type)}: ${asText(cause)}`;
}

/**
 * Equal for equal JSON, whatever the order of its keys.
 * @param {Action} action
 */
export function fingerprint(action) {
  return JSON.stringify(Object.entries(action).sort(([a], [b]) => (a < b ? -1 : 1)));
}
