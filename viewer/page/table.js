// A list of games that sorts and filters, and that can be refreshed under the user's hand.

/** @import { Child } from "./dom.js" */
/** @import { Row, Screen } from "./types.js" */
import { link, remember } from "./address.js";
import { bookmark, setBookmark } from "./bookmark.js";
import { asText, button, fill, h, reshape } from "./dom.js";
import { Filters } from "./filters.js";
import { isSideBranch } from "./places.js";
import { capitalized, figure, outcomeBadge } from "./words.js";

const FIRST_ROWS = 100;
const MORE_ROWS = 400;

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
/** Only an eval's rows have these. @type {[keyof Row, string][]} */
const EVAL_COLUMNS = [
  ["level", "Level"],
  ["progression", "Progression"],
];
const WORDY = ["name", "outcome", "cause"];
const byText = new Intl.Collator("en", { numeric: true }).compare;

/** @template {Row} R */
export class Table {
  /** @type {R[]} */
  #rows = [];
  /** The lines on show, in their order, by the names of their games. @type {Map<string, HTMLElement>} */
  #lines = new Map();
  #limit = FIRST_ROWS;
  #columns = COLUMNS;
  #head = h("tr", {}, ...COLUMNS.map(([key, label]) => this.#header(key, label)));
  #body = h("tbody");
  #count = h("span");
  #more = button("Show more", () => this.#showMore(), { hidden: true });
  #reorder = button("Sort again", () => this.#draw(), { class: "reorder primary", hidden: true });
  /** The bookmark to go back to, once the rows are there. */
  #place;
  #filters;
  #sort;
  #nameCell;
  #ifEmpty;

  /**
   * @param {Screen} screen Its address holds the filters and the order.
   * @param {{ nameCell: (row: R) => Child[], ifEmpty: string }} options
   */
  constructor({ params, signal }, { nameCell, ifEmpty }) {
    this.#nameCell = nameCell;
    this.#ifEmpty = ifEmpty;
    this.#sort = params.get("sort");
    this.#filters = new Filters(params, () => this.#change());
    this.#place = bookmark().address === link(this.#params()) ? bookmark() : undefined;
    this.#limit = Math.max(FIRST_ROWS, this.#place?.rows ?? 0);
    if (!this.#place) this.#keepPlace();
    this.bar = this.#filters.element;
    this.element = h(
      "section",
      { class: "card games" },
      this.bar,
      this.#reorder,
      h("div", { class: "scroller" }, h("table", {}, h("thead", {}, this.#head), this.#body)),
      h("p", { class: "foot quiet" }, this.#count, this.#more),
    );
    signal.addEventListener("abort", () => this.#keepPlace());
    addEventListener("pagehide", () => this.#keepPlace(), { signal });
  }

  /** @param {R[]} rows */
  show(rows) {
    this.#rows = rows;
    if (this.#columns === COLUMNS && rows.some((row) => row.level !== undefined)) {
      this.#columns = [...COLUMNS, ...EVAL_COLUMNS];
      this.#head.append(...EVAL_COLUMNS.map(([key, label]) => this.#header(key, label)));
    }
    this.#filters.offer(rows);
    // A finger gives no warning before it taps, so on a touch screen the rows never move by themselves.
    this.#draw(this.#body.matches(":hover, :focus-within") || matchMedia("(hover: none)").matches);
  }

  /** Scrolls to where this list was left, the first time that it is called. */
  returnToPlace() {
    if (!this.#place) return;
    const { scroll, opened } = this.#place;
    this.#place = undefined;
    this.#lines.get(opened ?? "")?.classList.add("opened");
    if (scrollY === 0) scrollTo(0, scroll);
  }

  #params() {
    return { list: "", ...this.#filters.params, sort: this.#sort };
  }

  #keepPlace() {
    if (this.#place) return;
    const opened = [...this.#lines].find(([, line]) => line.querySelector("a")?.hash === location.hash)?.[0];
    setBookmark({ address: link(this.#params()), rows: this.#limit, scroll: scrollY, opened });
  }

  #change() {
    remember(this.#params());
    this.#limit = FIRST_ROWS;
    this.#place = undefined;
    this.#draw();
    this.#keepPlace();
  }

  #showMore() {
    this.#limit += MORE_ROWS;
    this.#draw(true);
  }

  /** @param {R[]} rows */
  #sorted(rows) {
    const [key] = this.#columns.find(([name]) => this.#sort === name || this.#sort === `-${name}`) ?? [];
    if (!key) return rows;
    const way = this.#sort === key ? 1 : -1;
    const isText = WORDY.includes(key) || key === "seed";
    return rows.sort(
      (a, b) =>
        way * (isText ? byText(asText(a[key]), asText(b[key])) : Number(a[key] ?? 0) - Number(b[key] ?? 0)),
    );
  }

  /** @param {boolean} keepsOrder Whether the games on show stay where they are, with new ones below them. */
  #draw(keepsOrder = false) {
    const matching = this.#sorted(this.#filters.apply(this.#rows));
    const byName = new Map(this.#rows.map((row) => [row.name, row]));
    const staying = keepsOrder ? [...this.#lines.keys()].flatMap((name) => byName.get(name) ?? []) : [];
    const shown = [...new Set([...staying, ...matching])].slice(0, this.#limit);
    this.#drawLines(shown);
    this.#columns.forEach(([key], index) => {
      this.#head.children[index].ariaSort =
        this.#sort === key ? "ascending" : this.#sort === `-${key}` ? "descending" : null;
    });
    const total = this.#rows.length;
    fill(this.#count, total === 0 ? this.#ifEmpty : `${figure(matching.length)} of ${figure(total)} games`);
    this.#more.hidden = matching.length <= this.#limit;
    this.#reorder.hidden = shown.every((row, index) => row === matching[index]);
  }

  /** @param {R[]} rows A game keeps its elements, so that a click or the focus is not lost. */
  #drawLines(rows) {
    const lines = new Map(
      rows.map((row) => {
        const line = this.#lines.get(row.name) ?? h("tr");
        reshape(line, this.#cells(row));
        return [row.name, line];
      }),
    );
    for (const [name, line] of this.#lines) if (!lines.has(name)) line.remove();
    let next = this.#body.firstElementChild;
    for (const line of lines.values()) {
      if (line === next) next = line.nextElementSibling;
      else this.#body.insertBefore(line, next);
    }
    this.#lines = lines;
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
  #cells(row) {
    return this.#columns.map(([key, label]) => {
      if (key === "name") return h("td", { class: "name" }, ...this.#nameCell(row));
      if (key === "outcome") return h("td", {}, outcomeBadge(row.outcome));
      if (key === "cause") return h("td", { class: "cause" }, row.cause);
      if (key === "depth" && isSideBranch(row.branch))
        return h(
          "td",
          { class: "figure", "data-label": label },
          `${capitalized(row.branch)} ${figure(row.depth)}`,
        );
      const isShare = key === "progression" && row.progression !== undefined;
      const text = isShare ? `${(100 * Number(row[key])).toFixed(1)}%` : figure(row[key]);
      return h("td", { class: "figure", "data-label": label }, text);
    });
  }
}
