// Finds the steps whose note or messages hold some text.

/** @import { Player } from "./player.js" */
/** @import { Track } from "./track.js" */
import { button, fill, h } from "./dom.js";
import { figure } from "./words.js";

/**
 * What a search has found in one game.
 * @typedef {{ pattern: RegExp | null, steps: number[] }} Hits
 */

/**
 * Matches the text as it is, in any case.
 * @param {string} text
 */
function patternOf(text) {
  return text.trim() ? new RegExp(text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "giu") : null;
}

/**
 * The text, with each match highlighted.
 * @param {string} text
 * @param {RegExp | null} pattern
 */
export function highlighted(text, pattern) {
  const parts = [];
  let done = 0;
  for (const { 0: match, index } of pattern ? text.matchAll(pattern) : []) {
    parts.push(text.slice(done, index), h("mark", {}, match));
    done = index + match.length;
  }
  const whole = document.createDocumentFragment();
  for (const part of [...parts, text.slice(done)]) whole.append(part);
  return whole;
}

export class Search {
  #box = h("input", {
    type: "search",
    placeholder: "Search notes and messages",
    "aria-label": "Search notes and messages",
    title: "Search notes and messages (/)",
    maxlength: 1000,
    enterkeyhint: "search",
  });
  #count = h("output", { class: "quiet" });
  #buttons = [
    button("‹", () => this.go(-1), {
      class: "icon",
      "aria-label": "Previous hit",
      title: "Previous hit (N)",
    }),
    button("›", () => this.go(1), { class: "icon", "aria-label": "Next hit", title: "Next hit (n)" }),
  ];
  element = h("div", { class: "search", role: "search" }, this.#box, this.#count, ...this.#buttons);
  /** One for each game. @type {Hits[]} */
  hits = [];
  /** How many steps of each game have been searched. @type {number[]} */
  #searched = [];
  /** The hits of all the games, in order. @type {number[]} */
  #steps = [];
  #tracks;
  #player;

  /**
   * @param {Track[]} tracks
   * @param {Player} player
   * @param {() => void} onChange
   */
  constructor(tracks, player, onChange) {
    this.#tracks = tracks;
    this.#player = player;
    this.#begin();
    this.#box.addEventListener("input", () => {
      this.#begin();
      onChange();
    });
    this.#box.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      // Esc would empty the box. It gives the keys back to the replay instead, and the hits stay.
      event.preventDefault();
      if (event.key === "Escape") this.#box.blur();
      else this.go(event.shiftKey ? -1 : 1);
    });
  }

  #begin() {
    const pattern = patternOf(this.#box.value);
    this.hits = this.#tracks.map(() => ({ pattern, steps: [] }));
    this.#searched = this.#tracks.map(() => 0);
    this.#steps = [];
  }

  /** Searches the steps that have arrived since the last time. */
  #catchUp() {
    let hasFoundMore = false;
    this.#tracks.forEach(({ first, words }, which) => {
      const { pattern, steps } = this.hits[which];
      for (let index = this.#searched[which]; pattern && index < words.length; index++) {
        if (words[index].search(pattern) < 0) continue;
        steps.push(first + index);
        hasFoundMore = true;
      }
      this.#searched[which] = words.length;
    });
    if (!hasFoundMore) return;
    const [{ steps }, other] = this.hits;
    this.#steps = other ? [...new Set(steps.concat(other.steps))].sort((a, b) => a - b) : steps;
  }

  focus() {
    this.#box.focus();
    this.#box.select();
  }

  /**
   * Goes to the next or the previous hit, and from the last round to the first.
   * @param {1 | -1} way
   */
  go(way) {
    this.#catchUp();
    const [steps, now] = [this.#steps, this.#player.step];
    const step =
      way > 0
        ? (steps.find((hit) => hit > now) ?? steps.at(0))
        : (steps.findLast((hit) => hit < now) ?? steps.at(-1));
    if (step !== undefined) this.#player.seek(step);
  }

  /** Brings the hits and their count up to date. */
  refresh() {
    this.#catchUp();
    const { length } = this.#steps;
    const place = this.#steps.indexOf(this.#player.step) + 1;
    const total = length === 1 ? "1 hit" : `${figure(length || "No")} hits`;
    const count = this.hits[0].pattern ? (place ? `${figure(place)} of ${figure(length)}` : total) : "";
    // An unchanged count is left alone, so that a screen reader says it once.
    if (this.#count.textContent !== count) fill(this.#count, count);
    for (const part of this.#buttons) Object.assign(part, { hidden: !count, disabled: length === 0 });
  }
}
