// The player's keys and clicks, one at a time, and the questions that they answer.

/** @import { Child } from "./dom.js" */
/** @import { Square } from "./types.js" */
import { button, fill, h } from "./dom.js";
import { HEIGHT, WIDTH } from "./frames.js";
import { COMPASS, directionOf } from "./keys.js";

/** @typedef {string | Square} Input A key, or a square of the map. */

/**
 * @template T
 * @typedef {object} Choice
 * @property {string[]} keys
 * @property {string} label
 * @property {T} value
 * @property {"faded" | "hidden"} [look] Of a choice that the game will refuse.
 */

/** Thrown at whoever waits for a key when the keys are locked. */
export class Interrupted extends Error {}

export class Prompts {
  #question = h("div");
  #notice = h("div");
  element = h("div", { class: "prompt" }, this.#question, this.#notice);
  /** Keys typed ahead of a reply are kept, so that fast play loses none. @type {Input[]} */
  #queue = [];
  /** @type {{ resolve: (input: Input) => void, reject: (error: Error) => void } | undefined} */
  #reader;
  /** Why the keys do nothing, by the name of each cause. @type {Map<string, Child[]>} */
  #locks = new Map();
  #isAsking = false;
  #pointAt;

  /** @param {(square?: Square) => void} pointAt Marks a square of the map, or none. */
  constructor(pointAt) {
    this.#pointAt = pointAt;
  }

  /** @param {Input} input */
  push(input) {
    if (this.#locks.size > 0) return;
    const reader = this.#reader;
    this.#reader = undefined;
    if (reader) reader.resolve(input);
    else this.#queue.push(input);
  }

  /** Whether a key that is held down counts again now. */
  get takesRepeats() {
    return this.#reader !== undefined && !this.#isAsking;
  }

  /** @returns {Promise<Input>} */
  async next() {
    return this.#queue.shift() ?? new Promise((resolve, reject) => (this.#reader = { resolve, reject }));
  }

  /** Forgets what was typed ahead. */
  dropKeys() {
    this.#queue = [];
  }

  /**
   * Gives up the command that is being typed, and ignores all input until `unlock`.
   * @param {string} cause
   * @param {Child[]} explanation
   */
  lock(cause, ...explanation) {
    this.#locks.set(cause, explanation);
    this.dropKeys();
    this.#reader?.reject(new Interrupted());
    this.#reader = undefined;
    this.say("");
    this.#explainLock();
  }

  /** @param {string} cause */
  unlock(cause) {
    if (this.#locks.delete(cause)) this.#explainLock();
  }

  #explainLock() {
    const explanation = [...this.#locks.values()].at(-1);
    fill(this.#notice, explanation && h("p", { role: "status" }, ...explanation));
  }

  /** @param {string} text */
  say(text) {
    this.#isAsking = false;
    fill(this.#question, text && h("p", { role: "status" }, text));
  }

  /**
   * @param {string} question
   * @param {Child[]} body
   */
  #open(question, ...body) {
    const cancel = button("Cancel", () => this.push("Escape"), { class: "link" });
    const header = h("header", {}, h("b", {}, question), cancel);
    const menu = h("div", { class: "menu", role: "group", "aria-label": question }, header, ...body);
    this.#isAsking = true;
    fill(this.#question, menu);
    menu.scrollIntoView({ block: "nearest" });
  }

  /**
   * Shows why a command was refused before its last question, and takes the answer that may follow.
   * @param {string} reason
   * @param {boolean} isText Whether that answer is a line of text, and not one key.
   */
  async skipAnswer(reason, isText) {
    const goOn = button(`Press ${isText ? "Enter" : "any key"} to go on`, () => this.push("Enter"), {
      class: "link",
    });
    this.#isAsking = true;
    fill(this.#question, h("p", { role: "status" }, `${reason} `, goOn));
    let input = await this.next();
    while (isText && typeof input === "string" && input.length === 1) input = await this.next();
    this.dropKeys();
    this.say(reason);
  }

  /**
   * @template T
   * @param {string} question
   * @param {Choice<T>[]} choices
   * @param {string} [remark]
   * @returns {Promise<T | undefined>} Nothing if the player leaves the menu.
   */
  async choose(question, choices, remark) {
    const entry = (/** @type {Choice<T>} */ { keys, label, look }, /** @type {number} */ index) =>
      look !== "hidden" &&
      h(
        "button",
        { type: "button", class: look, onclick: () => this.push(`choice ${index}`) },
        keys.length > 0 && h("kbd", {}, keys[0]),
        label,
      );
    const hint = h("p", { role: "status" }, remark);
    this.#open(question, hint, h("div", { class: "choices" }, ...choices.map(entry)));
    for (;;) {
      const input = await this.next();
      const chosen = choices.find(
        ({ keys }, index) => input === `choice ${index}` || keys.some((key) => key === input),
      );
      if (chosen || input === "Escape" || input === " ") {
        this.say("");
        return chosen?.value;
      }
      fill(hint, `${remark ?? ""} That is not one of the choices. Esc cancels.`);
    }
  }

  /**
   * Asks before something that cannot be undone.
   * @param {string} question
   * @param {string} yesKey
   */
  async confirm(question, yesKey = "y") {
    // On a phone the first choice covers the pad, where a finger may still be tapping.
    const answer = await this.choose(question, [
      { keys: ["n"], label: "No", value: false },
      { keys: [yesKey], label: "Yes", value: true },
    ]);
    return answer === true;
  }

  /**
   * @param {string} question
   * @param {{ suggestion?: string, remark?: string, isNumber?: boolean, options?: string[] }} details
   * @returns {Promise<string | undefined>}
   */
  async write(question, { suggestion = "", remark, isNumber, options = [] } = {}) {
    const box = h("input", {
      type: "text",
      value: suggestion,
      "aria-label": question,
      inputmode: isNumber ? "numeric" : undefined,
      list: options.length > 0 && "answers",
      autocapitalize: "off",
      spellcheck: "false",
    });
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.stopPropagation();
      this.push(event.key);
    });
    const list = h("datalist", { id: "answers" }, ...options.map((value) => h("option", { value })));
    const ok = button("OK", () => this.push("Enter"));
    this.#open(question, h("p", { role: "status" }, remark), h("div", { class: "group" }, box, ok), list);
    box.focus();
    box.select();
    for (;;) {
      const input = await this.next();
      if (input === "Enter" || input === "Escape") {
        this.say("");
        return input === "Enter" ? box.value : undefined;
      }
      // It was typed before the box was there.
      if (typeof input === "string" && input.length === 1)
        box.setRangeText(input, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    }
  }

  /**
   * Has the player click a square, or steer a mark to it.
   * @param {string} question
   * @param {Square} from
   * @returns {Promise<Square | undefined>}
   */
  async pickSquare(question, from) {
    this.#open(question, h("p", {}, "Choose a square on the map, or move the mark and press Enter."));
    this.#isAsking = false;
    const within = (/** @type {number} */ value, /** @type {number} */ size) =>
      Math.max(0, Math.min(size - 1, value));
    try {
      for (let { x, y } = from; ;) {
        this.#pointAt({ x, y });
        const input = await this.next();
        if (typeof input !== "string") return input;
        if (input === "Enter" || input === ".") return { x, y };
        if (input === "Escape") return undefined;
        const { dx, dy } = COMPASS[directionOf(input) ?? ""] ?? { dx: 0, dy: 0 };
        [x, y] = [within(x + dx, WIDTH), within(y + dy, HEIGHT)];
      }
    } finally {
      this.#pointAt();
      this.say("");
    }
  }
}
