// The player's keys and clicks, one at a time, and the questions that they answer.

/** @import { Square } from "./types.js" */
import { button, fill, h } from "./dom.js";

/** @typedef {string | Square} Input A key, or a square of the map. */

/**
 * @template T
 * @typedef {{ keys: string[], label: string, value: T }} Choice
 */

export class Prompts {
  element = h("div", { class: "prompt" });
  /** Keys typed ahead of a reply are kept, so that fast play loses none. @type {Input[]} */
  #queue = [];
  /** @type {((input: Input) => void) | undefined} */
  #reader;

  /** @param {Input} input */
  push(input) {
    const reader = this.#reader;
    this.#reader = undefined;
    if (reader) reader(input);
    else this.#queue.push(input);
  }

  get isWaiting() {
    return this.#reader !== undefined;
  }

  /** @returns {Promise<Input>} */
  async next() {
    return this.#queue.shift() ?? new Promise((resolve) => (this.#reader = resolve));
  }

  /** @param {string} text */
  say(text) {
    fill(this.element, text && h("p", { role: "status" }, text));
  }

  /**
   * @param {string} question
   * @param {HTMLElement} body
   */
  #open(question, body) {
    const cancel = button("Cancel", () => this.push("Escape"), { class: "link" });
    fill(
      this.element,
      h(
        "div",
        { class: "menu", role: "group", "aria-label": question },
        h("header", {}, h("b", {}, question), cancel),
        body,
      ),
    );
    this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @template T
   * @param {string} question
   * @param {Choice<T>[]} choices
   * @returns {Promise<T | undefined>} Nothing if the player leaves the menu.
   */
  async choose(question, choices) {
    const entry = (/** @type {Choice<T>} */ { keys, label }, /** @type {number} */ index) =>
      h(
        "button",
        { type: "button", onclick: () => this.push(`choice ${index}`) },
        keys.length > 0 && h("kbd", {}, keys[0]),
        label,
      );
    this.#open(question, h("div", { class: "choices" }, ...choices.map(entry)));
    for (;;) {
      const input = await this.next();
      const chosen = choices.find(
        ({ keys }, index) => input === `choice ${index}` || keys.some((key) => key === input),
      );
      if (chosen || input === "Escape" || input === " ") {
        this.say("");
        return chosen?.value;
      }
    }
  }

  /**
   * @param {string} question
   * @param {string} suggestion
   * @returns {Promise<string | undefined>}
   */
  async write(question, suggestion) {
    const box = h("input", {
      type: "text",
      value: suggestion,
      "aria-label": question,
      autocapitalize: "off",
      spellcheck: "false",
    });
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.stopPropagation();
      this.push(event.key);
    });
    this.#open(
      question,
      h(
        "div",
        { class: "group" },
        box,
        button("OK", () => this.push("Enter")),
      ),
    );
    box.focus();
    box.select();
    for (;;) {
      const input = await this.next();
      if (input === "Enter" || input === "Escape") {
        this.say("");
        return input === "Enter" ? box.value : undefined;
      }
    }
  }
}
