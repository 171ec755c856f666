// An action may carry answers to questions that the game might ask, such as what to wish for. Bots
// send them just in case, so one is shown only if the step's result proves that it was asked for.

/** @import { Action, Delta } from "./types.js" */
import { listOf } from "./frames.js";

/** @typedef {(result: Delta & Required<Pick<Delta, "events">>, answer: any) => boolean} WasUsed */

/** @type {Record<string, WasUsed>} */
const ANSWERS = {
  wish: ({ events }) => events.some(({ speech }) => speech === "wish"),
  escape: ({ outcome }) => outcome?.type === "escaped",
  // A cursed scroll asks too, and wipes out nothing. One that a scroll of identify names was not read.
  genocide: ({ events }) =>
    !events.some(({ type }) => type === "item_revealed") &&
    events.some((event) => event.type === "genocided" || (event.item ?? event).kind === "scroll_of_genocide"),
  identify: ({ events }, slots) =>
    events.some(({ type, item }) => type === "item_revealed" && listOf(slots).includes(item?.slot)),
  to: ({ events, hero }, square) =>
    events.some(({ notice }) => notice === "teleported") &&
    // A delta leaves out the coordinate that stays the same.
    [hero?.x, hero?.y].every((moved, axis) => moved === undefined || moved === square?.[axis]),
  form: ({ events }, form) => events.some((event) => event.type === "polymorphed" && event.form === form),
  decline: ({ events }) => events.some(({ notice }) => notice === "declined"),
};

/**
 * @param {Action} action
 * @param {Delta} [result] What came of it.
 * @returns {Action}
 */
export function withoutUnusedAnswers(action, result) {
  const kept = Object.entries(action).filter(
    ([name, value]) => !Object.hasOwn(ANSWERS, name) || ANSWERS[name]({ events: [], ...result }, value),
  );
  return { ...Object.fromEntries(kept), type: action.type };
}
