// The map, with details of the square under the pointer.

/** @import { Frame, Square, Truth } from "./types.js" */
/** @import { Cell } from "./glyphs.js" */
import { thingsAt } from "./beliefs.js";
import { fill, h } from "./dom.js";
import { HEIGHT, WIDTH } from "./frames.js";
import { cellsOf } from "./glyphs.js";

const SIGHTS = { unknown: "", seen: "in sight", remembered: "remembered", revealed: "" };

export class MapView {
  #rows = Array.from({ length: HEIGHT }, () =>
    h("div", { class: "row" }, ...Array.from({ length: WIDTH }, () => h("span", {}, " "))),
  );
  #squares = this.#rows.flatMap((row) => /** @type {HTMLElement[]} */ ([...row.children]));
  #grid = h("div", { class: "grid", role: "img", "aria-label": "The map" }, ...this.#rows);
  #scroller = h("div", { class: "scroller" }, this.#grid);
  #tip = h("div", { class: "tip", role: "tooltip", hidden: true });
  element = h("div", { class: "map" }, this.#scroller, this.#tip);
  /** @type {Cell[]} */
  #cells = [];
  /** @type {Frame | undefined} */
  #view;
  /** @type {Truth | undefined} */
  #truth;
  /** @type {Square | undefined} */
  #pointed;

  /** @param {(square: Square) => void} [onPick] */
  constructor(onPick) {
    // A container query would do this too, but it restyles every square at each layout.
    const fit = (/** @type {number} */ width) => this.#grid.style.setProperty("--room", `${width}px`);
    new ResizeObserver(([{ contentRect }]) => requestAnimationFrame(() => fit(contentRect.width))).observe(
      this.#scroller,
    );
    const point = (/** @type {Event} */ event) => {
      const index = this.#squares.indexOf(/** @type {HTMLElement} */ (event.target));
      this.#pointed = index < 0 ? undefined : { x: index % WIDTH, y: Math.floor(index / WIDTH) };
      this.#explain();
    };
    this.#grid.addEventListener("mouseover", point);
    this.#grid.addEventListener("mouseleave", point);
    this.#grid.addEventListener("click", (event) => {
      point(event);
      if (this.#pointed) onPick?.(this.#pointed);
    });
  }

  /**
   * @param {Frame} frame
   * @param {Truth | undefined} truth
   * @param {Square} size How many columns and rows to show, from the top left.
   */
  show(frame, truth, size) {
    const cells = cellsOf(frame, truth);
    cells.forEach(({ symbol, ink, style, sight }, index) => {
      const [square, before] = [this.#squares[index], this.#cells[index]];
      if (before?.symbol !== symbol) square.textContent = symbol;
      if (before?.ink !== ink || before.style !== style || before.sight !== sight)
        square.className = `ink-${ink} ${sight} ${style ?? ""}`;
    });
    const moved = this.#view?.hero.x !== frame.hero.x;
    [this.#cells, this.#view, this.#truth] = [cells, frame, truth];
    this.#grid.style.setProperty("--columns", String(size.x));
    this.#grid.style.setProperty("--rows", String(size.y));
    if (moved) requestAnimationFrame(() => this.#keepInView(Number(frame.hero.x) / size.x));
    this.#explain();
  }

  /**
   * A narrow screen shows a part of the map, which follows the hero.
   * @param {number} share How far across the hero is.
   */
  #keepInView(share) {
    const { scrollLeft, clientWidth, scrollWidth } = this.#scroller;
    const centered = share * scrollWidth - clientWidth / 2;
    if (Math.abs(centered - scrollLeft) > clientWidth / 4) this.#scroller.scrollLeft = centered;
  }

  #explain() {
    this.#tip.hidden = !this.#pointed;
    if (!this.#pointed || !this.#view) return;
    const { x, y } = this.#pointed;
    const lines = thingsAt(this.#view, this.#truth, this.#pointed);
    const { sight } = (this.#truth ? cellsOf(this.#view) : this.#cells)[y * WIDTH + x];
    const place = [`x ${x}, y ${y}`, SIGHTS[sight]].filter(Boolean).join(" · ");
    fill(this.#tip, ...lines, h("small", {}, place));
    const [square, whole] = [
      this.#squares[y * WIDTH + x].getBoundingClientRect(),
      this.element.getBoundingClientRect(),
    ];
    this.#tip.style.left = `${Math.max(0, Math.min(square.left - whole.left, whole.width - this.#tip.offsetWidth))}px`;
    this.#tip.style.top = `${square.bottom - whole.top + 6}px`;
  }
}
