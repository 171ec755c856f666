// The steps around the one on show: each action, its note and the messages that followed.

/** @import { Frame, Step } from "./types.js" */
/** @import { Track } from "./track.js" */
import { asText, fill, h } from "./dom.js";
import { advance, isObject } from "./frames.js";
import { highlighted } from "./search.js";
import { describeAction, figure, messagesOf } from "./words.js";

const STEPS_BEFORE = 24;
const STEPS_AFTER = 16;

/**
 * @param {Step} step
 * @param {Frame} before
 * @param {RegExp | null} sought
 */
function describeStep({ action, note, counters, delta }, before, sought) {
  const counted =
    isObject(counters) && Object.entries(counters ?? {}).map(([name, value]) => `${name} ${asText(value)}`);
  return [
    h("span", { class: "action", title: JSON.stringify(action) }, describeAction(action, before, delta)),
    note && h("span", { class: "note" }, highlighted(asText(note), sought)),
    counted && h("small", {}, counted.join(" · ")),
  ];
}

export class Log {
  #list = h("ol");
  element = h("section", { class: "card log", "aria-label": "Steps" }, h("h3", {}, "Steps"), this.#list);
  /** The rows on show, which are kept while they are near. @type {Map<number, HTMLElement>} */
  #rows = new Map();
  /** @type {RegExp | null} */
  #sought = null;
  #track;

  /**
   * @param {Track} track
   * @param {(step: number) => void} onSeek
   * @param {HTMLElement} [search] It goes above the steps.
   */
  constructor(track, onSeek, search) {
    if (search) this.#list.before(search);
    this.#track = track;
    this.#list.addEventListener("click", ({ target }) => {
      const row = target instanceof Element && target.closest("li");
      // Selecting a note to copy it is no seek.
      if (row && getSelection()?.isCollapsed) onSeek(Number(row.dataset.step));
    });
  }

  /**
   * @param {number} current
   * @param {boolean} isExamined Whether an autopsy is about the next action, which is then highlighted.
   * @param {RegExp | null} sought What a search is for.
   */
  show(current, isExamined, sought) {
    if (sought !== this.#sought) this.#rows.clear();
    this.#sought = sought;
    const centered = this.#track.clamp(isExamined ? current + 1 : current);
    const classes = isExamined ? ["", "current played"] : ["current", "next"];
    const [from, to] = [this.#track.clamp(current - STEPS_BEFORE), this.#track.clamp(current + STEPS_AFTER)];
    const frame = this.#track.frameAt(from - 1);
    const rows = new Map();
    for (let number = from; number <= to; number++) {
      const step = this.#track.stepAt(number);
      const row = this.#rows.get(number) ?? this.#row(number, step, frame);
      row.className = number < current ? "" : (classes[number - current] ?? "later");
      rows.set(number, row);
      if (step) advance(frame, step.delta);
    }
    this.#rows = rows;
    fill(this.#list, ...rows.values());
    const [row, next] = [rows.get(centered), rows.get(this.#track.clamp(current + 1))];
    requestAnimationFrame(() => {
      const room = this.#list.clientHeight;
      const middle = row.offsetTop - Math.max(0, room - row.offsetHeight) * 0.55;
      // In a short list, the action that answers this step must still show.
      const withNext = next.offsetTop + next.offsetHeight - room;
      this.#list.scrollTop = Math.min(row.offsetTop, Math.max(middle, withNext));
    });
  }

  /**
   * @param {number} number
   * @param {Step | undefined} step
   * @param {Frame} before
   */
  #row(number, step, before) {
    const said = messagesOf(step ? (step.delta.events ?? []) : before.events);
    const chosen = step
      ? describeStep(step, before, this.#sought)
      : [h("span", { class: "action" }, "Start")];
    return h(
      "li",
      { "data-step": number },
      h("span", { class: "number" }, figure(number)),
      h("div", {}, ...chosen, said && h("span", { class: "said" }, highlighted(said, this.#sought))),
    );
  }
}
