// A list of games that sorts and filters.

/** @import { Params } from "./address.js" */
/** @import { Child } from "./dom.js" */
import { remember } from "./address.js";
import { asText, button, field, fill, h, select } from "./dom.js";
import { capitalized, figure, outcomeBadge } from "./words.js";

const PAGE_LENGTH = 100;

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} outcome Or a state, such as `running`.
 * @property {string | null} cause
 * @property {string | null} seed
 * @property {number | null} depth
 * @property {number | null} score
 * @property {number | null} turns
 * @property {number | null} steps
 */

/** @type {[keyof Row, string][]} */
const COLUMNS = [
  ["name", "Game"],
  ["outcome", "Outcome"],
  ["cause", "Cause"],
  ["depth", "Depth"],
  ["score", "Score"],
  ["turns", "Turns"],
  ["steps", "Steps"],
  ["seed", "Seed"],
];
const WORDY = ["name", "outcome", "cause"];
const byText = new Intl.Collator("en", { numeric: true }).compare;

/** @template {Row} R */
export class Table {
  /** @type {R[]} */
  #rows = [];
  #limit = PAGE_LENGTH;
  #head = h("tr");
  #body = h("tbody");
  #foot = h("p", { class: "foot quiet" });
  #filters;
  #sort;
  #address;
  #nameCell;
  #ifEmpty;

  /**
   * @param {URLSearchParams} params The filters and the order, as the address holds them.
   * @param {{ address: Params, nameCell: (row: R) => Child[], ifEmpty: string }} options
   */
  constructor(params, { address, nameCell, ifEmpty }) {
    this.#address = address;
    this.#nameCell = nameCell;
    this.#ifEmpty = ifEmpty;
    this.#sort = params.get("sort");
    const choice = (/** @type {string} */ name) => select([[params.get(name) ?? "", ""]], null);
    const depth = (/** @type {string} */ name, /** @type {string} */ label) =>
      h("input", {
        type: "number",
        min: 1,
        value: params.get(name) ?? "",
        placeholder: label,
        "aria-label": `Depth ${label}`,
      });
    this.#filters = {
      outcome: choice("outcome"),
      cause: choice("cause"),
      from: depth("from", "from"),
      to: depth("to", "to"),
    };
    const { outcome, cause, from, to } = this.#filters;
    this.bar = h(
      "div",
      { class: "filters", oninput: () => this.#change() },
      field("Outcome", outcome),
      field("Cause", cause),
      field("Depth", h("span", { class: "group" }, from, to)),
    );
    this.element = h(
      "section",
      { class: "card games" },
      this.bar,
      h("div", { class: "scroller" }, h("table", {}, h("thead", {}, this.#head), this.#body)),
      this.#foot,
    );
  }

  /** @param {R[]} rows */
  show(rows) {
    this.#rows = rows;
    for (const name of /** @type {const} */ (["outcome", "cause"])) {
      const menu = this.#filters[name];
      // Replacing the choices of an open menu would close it.
      if (document.activeElement === menu) continue;
      const counts = new Map(menu.value ? [[menu.value, 0]] : []);
      for (const row of rows)
        if (row[name]) counts.set(asText(row[name]), (counts.get(asText(row[name])) ?? 0) + 1);
      /** @type {[string, string][]} */
      const options = [...counts]
        .sort((a, b) => b[1] - a[1])
        .map(([value, count]) => [value, `${capitalized(value)} (${figure(count)})`]);
      const chosen = menu.value;
      fill(menu, ...select([["", "All"], ...options], null).options).value = chosen;
    }
    this.#draw();
  }

  #change() {
    const chosen = Object.entries(this.#filters).map(([name, { value }]) => [name, value || null]);
    remember({ ...this.#address, ...Object.fromEntries(chosen), sort: this.#sort });
    this.#limit = PAGE_LENGTH;
    this.#draw();
  }

  #matching() {
    const { outcome, cause, from, to } = this.#filters;
    const [ending, why, least, most] = [outcome.value, cause.value, from.valueAsNumber, to.valueAsNumber];
    const rows = this.#rows.filter(
      (row) =>
        (!ending || row.outcome === ending) &&
        (!why || row.cause === why) &&
        !(Number(row.depth) < least) &&
        !(Number(row.depth) > most),
    );
    const [key] = COLUMNS.find(([name]) => this.#sort === name || this.#sort === `-${name}`) ?? [];
    if (!key) return rows;
    const way = this.#sort === key ? 1 : -1;
    const isText = WORDY.includes(key) || key === "seed";
    return rows.sort(
      (a, b) => way * (isText ? byText(asText(a[key]), asText(b[key])) : Number(a[key]) - Number(b[key])),
    );
  }

  #draw() {
    const rows = this.#matching();
    if (this.#head.childElementCount === 0)
      fill(this.#head, ...COLUMNS.map(([key, label]) => this.#header(key, label)));
    COLUMNS.forEach(([key], index) => {
      this.#head.children[index].ariaSort =
        this.#sort === key ? "ascending" : this.#sort === `-${key}` ? "descending" : null;
    });
    const lines = rows.slice(0, this.#limit).map((row) => this.#line(row));
    // A list that refreshes keeps its unchanged cells, so that a click or the focus is not lost.
    lines.forEach((line, index) => {
      const old = this.#body.children[index];
      if (!old) return this.#body.append(line);
      [...line.children].forEach(
        (cell, column) => cell.isEqualNode(old.children[column]) || old.children[column].replaceWith(cell),
      );
    });
    while (this.#body.children.length > lines.length) this.#body.lastElementChild?.remove();
    const showMore = () => {
      this.#limit += 4 * PAGE_LENGTH;
      this.#draw();
    };
    const count =
      this.#rows.length === 0
        ? this.#ifEmpty
        : `${figure(rows.length)} of ${figure(this.#rows.length)} games`;
    fill(this.#foot, count, rows.length > this.#limit && button("Show more", showMore));
  }

  /**
   * @param {keyof Row} key
   * @param {string} label
   */
  #header(key, label) {
    const sortBy = () => {
      this.#sort = this.#sort === key ? `-${key}` : key;
      this.#change();
    };
    return h(
      "th",
      { scope: "col", class: WORDY.includes(key) ? undefined : "figure" },
      button(label, sortBy),
    );
  }

  /** @param {R} row */
  #line(row) {
    const cell = (/** @type {keyof Row} */ key) => {
      if (key === "name") return h("td", {}, ...this.#nameCell(row));
      if (key === "outcome") return h("td", {}, outcomeBadge(row.outcome));
      return h("td", { class: key === "cause" ? "cause" : "figure" }, figure(row[key]));
    };
    return h("tr", {}, ...COLUMNS.map(([key]) => cell(key)));
  }
}
