// The controls that narrow down a list of games.

/** @import { Row } from "./types.js" */
import { asText, field, fill, h, select } from "./dom.js";
import { capitalized, figure, spaced } from "./words.js";

/** The parts of a row that a search looks in. */
const SEARCHED = ["name", "outcome", "cause", "seed", "client", "about"];
/** A bot's notes may all differ, and a menu of them all would be of no use. */
const MOST_GROUPS = 50;

/**
 * A menu's choices for the groups of deaths, by circumstance and then the largest first.
 * @param {Row[]} rows
 * @returns {[string, string][]}
 */
function deathGroups(rows) {
  /** @type {Map<string, Map<string, number>>} */
  const counts = new Map();
  for (const [key, name] of rows.flatMap((row) => Object.entries(row.circumstances ?? {}))) {
    const names = counts.get(key) ?? new Map();
    counts.set(key, names.set(name, (names.get(name) ?? 0) + 1));
  }
  return [...counts].flatMap(([key, names]) =>
    [...names]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_GROUPS)
      .map(
        ([name, count]) =>
          /** @type {[string, string]} */ ([
            `${key}:${name}`,
            `${capitalized(key)}: ${name} (${figure(count)})`,
          ]),
      ),
  );
}

export class Filters {
  #controls;
  #deathField;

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
      death: menu("death"),
      from: depth("from"),
      to: depth("to"),
    };
    const { search, outcome, cause, death, from, to } = this.#controls;
    this.#deathField = field("Death", death);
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
    this.#offerDeaths(rows);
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

  /** @param {Row[]} rows The menu is there only for an eval in which someone died. */
  #offerDeaths(rows) {
    const { death, cause } = this.#controls;
    if (document.activeElement === death) return;
    const [chosen, options] = [death.value, deathGroups(rows)];
    if (chosen && !options.some(([value]) => value === chosen)) options.push([chosen, chosen]);
    fill(death, ...select([["", "All"], ...options], null).options).value = chosen;
    if (options.length > 0) cause.parentElement?.after(this.#deathField);
  }

  /**
   * The rows that pass. A search takes those that hold each of its words, in any case and order.
   * @template {Row} R
   * @param {R[]} rows
   */
  apply(rows) {
    const { search, outcome, cause, death, from, to } = this.#controls;
    const [key, ...group] = death.value.split(":");
    const [ending, why, least, most] = [outcome.value, cause.value, from.valueAsNumber, to.valueAsNumber];
    const words = spaced(search.value).toLowerCase().split(/\s+/).filter(Boolean);
    const isFound = (/** @type {Record<string, unknown>} */ row) =>
      words.every((word) => SEARCHED.some((part) => spaced(row[part]).toLowerCase().includes(word)));
    return rows.filter(
      (row) =>
        (!ending || row.outcome === ending) &&
        (!why || row.cause === why) &&
        (!key || row.circumstances?.[key] === group.join(":")) &&
        !(Number(row.depth) < least) &&
        !(Number(row.depth) > most) &&
        isFound(row),
    );
  }
}
