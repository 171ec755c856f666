// The controls that narrow down a list of games.

/** @import { Row } from "./types.js" */
import { asText, field, fill, h, select } from "./dom.js";
import { capitalized, figure, spaced } from "./words.js";

/** The parts of a row that a search looks in. */
const SEARCHED = ["name", "outcome", "cause", "seed", "client", "about"];

export class Filters {
  #controls;

  /**
   * @param {URLSearchParams} params The filters, as the address holds them.
   * @param {() => void} oninput
   */
  constructor(params, oninput) {
    const menu = (/** @type {string} */ name) => select([[params.get(name) ?? "", ""]], null, { oninput });
    /** @type {(name: string, attributes: Record<string, string | number>) => HTMLInputElement} */
    const input = (name, attributes) => h("input", { value: params.get(name) ?? "", oninput, ...attributes });
    const depth = (/** @type {string} */ name) =>
      input(name, { type: "number", min: 0, placeholder: name, "aria-label": `Depth ${name}` });
    this.#controls = {
      search: input("search", { type: "search", placeholder: "cause or name" }),
      outcome: menu("outcome"),
      cause: menu("cause"),
      from: depth("from"),
      to: depth("to"),
    };
    const { search, outcome, cause, from, to } = this.#controls;
    this.element = h(
      "div",
      { class: "filters" },
      field("Search", search),
      field("Outcome", outcome),
      field("Cause", cause),
      field("Depth", h("span", { class: "group" }, from, to)),
    );
  }

  /** The filters, for the address. */
  get params() {
    return Object.fromEntries(
      Object.entries(this.#controls).map(([name, { value }]) => [name, value || null]),
    );
  }

  /** @param {Row[]} rows The menus offer their outcomes and causes, the commonest first. */
  offer(rows) {
    for (const name of /** @type {const} */ (["outcome", "cause"])) {
      const menu = this.#controls[name];
      // Replacing the choices of an open menu would close it.
      if (document.activeElement === menu) continue;
      const chosen = menu.value;
      const counts = new Map(chosen ? [[chosen, 0]] : []);
      for (const value of rows.map((row) => asText(row[name])).filter(Boolean))
        counts.set(value, (counts.get(value) ?? 0) + 1);
      /** @type {[string, string][]} */
      const options = [...counts]
        .sort((a, b) => b[1] - a[1])
        .map(([value, count]) => [value, `${capitalized(value)} (${figure(count)})`]);
      fill(menu, ...select([["", "All"], ...options], null).options).value = chosen;
    }
  }

  /**
   * The rows that pass. A search takes those that hold each of its words, in any case and order.
   * @template {Row} R
   * @param {R[]} rows
   */
  apply(rows) {
    const { search, outcome, cause, from, to } = this.#controls;
    const [ending, why, least, most] = [outcome.value, cause.value, from.valueAsNumber, to.valueAsNumber];
    const words = spaced(search.value).toLowerCase().split(/\s+/).filter(Boolean);
    const isFound = (/** @type {Record<string, unknown>} */ row) =>
      words.every((word) => SEARCHED.some((part) => spaced(row[part]).toLowerCase().includes(word)));
    return rows.filter(
      (row) =>
        (!ending || row.outcome === ending) &&
        (!why || row.cause === why) &&
        !(Number(row.depth) < least) &&
        !(Number(row.depth) > most) &&
        isFound(row),
    );
  }
}
