// The map, with details of the square under the pointer.

/** @import { BotMark, Frame, Square, Truth } from "./types.js" */
/** @import { Cell } from "./glyphs.js" */
import { thingsAt } from "./beliefs.js";
import { colorOf, describeMark, labelsOf } from "./bot_marks.js";
import { fill, h } from "./dom.js";
import { HEIGHT, WIDTH } from "./frames.js";
import { cellsOf } from "./glyphs.js";

const SIGHTS = { unknown: "", seen: "in sight", remembered: "remembered", revealed: "" };
/** More marks than this shade an area, where outlines would drown the symbols. */
const MANY_MARKS = 200;
const MOST_MARKS_TOLD = 8;

export class MapView {
  #rows = Array.from({ length: HEIGHT }, () =>
    h("div", { class: "row" }, ...Array.from({ length: WIDTH }, () => h("span", {}, " "))),
  );
  #squares = this.#rows.flatMap((row) => /** @type {HTMLElement[]} */ ([...row.children]));
  #grid = h("div", { class: "grid", role: "img", "aria-label": "The map" }, ...this.#rows);
  #labels = h("div", { class: "map-labels" });
  #scroller = h("div", { class: "scroller" }, this.#grid, this.#labels);
  #tip = h("div", { class: "tip", role: "tooltip", hidden: true });
  element = h("div", { class: "map" }, this.#scroller, this.#tip);
  /** @type {Cell[]} */
  #cells = [];
  /** @type {BotMark[]} */
  #marks = [];
  /** @type {Frame | undefined} */
  #view;
  /** @type {Truth | undefined} */
  #truth;
  /** @type {Square | undefined} */
  #pointed;
  /** The square that one more tap would pick. @type {HTMLElement | undefined} */
  #tapped;

  /** @param {(square: Square) => void} [onPick] A click picks a square. A tap looks, and a second picks. */
  constructor(onPick) {
    // A container query would do this too, but it restyles every square at each layout.
    const fit = (/** @type {number} */ width) => {
      this.#scroller.style.setProperty("--room", `${width}px`);
      if (this.#view) this.#keepInView(this.#view.hero);
    };
    new ResizeObserver(([{ contentRect }]) => requestAnimationFrame(() => fit(contentRect.width))).observe(
      this.#scroller,
    );
    const point = (/** @type {Event} */ event) => {
      const index = this.#squares.indexOf(/** @type {HTMLElement} */ (event.target));
      this.#point(index < 0 ? undefined : { x: index % WIDTH, y: Math.floor(index / WIDTH) });
    };
    let isTouch = false;
    this.#grid.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType !== "mouse"));
    this.#grid.addEventListener("mouseover", point);
    this.#grid.addEventListener("mouseleave", point);
    this.#grid.addEventListener("click", (event) => {
      const target = /** @type {HTMLElement} */ (event.target);
      const isLook = isTouch && target !== this.#tapped;
      this.#tapped = isLook && onPick ? target : undefined;
      point(event);
      if (!this.#pointed || isLook || !onPick) return;
      onPick(this.#pointed);
      if (isTouch) this.#point(undefined);
    });
  }

  /**
   * Marks and explains a square as the pointer would, and brings it into view.
   * @param {Square} [square]
   */
  pointAt(square) {
    if (square) this.#keepInView(square);
    this.#point(square);
  }

  /** @param {Square | undefined} square */
  #point(square) {
    if (this.#pointed) delete this.#elementAt(this.#pointed).dataset.pointed;
    this.#pointed = square;
    if (square) this.#elementAt(square).dataset.pointed = "";
    this.#explain();
  }

  /** @param {Square} square */
  #elementAt({ x, y }) {
    return this.#squares[y * WIDTH + x];
  }

  /**
   * @param {Frame} frame
   * @param {Truth | undefined} truth
   * @param {Square} size How many columns and rows to show, from the top left.
   * @param {BotMark[]} marks
   */
  show(frame, truth, size, marks) {
    const cells = cellsOf(frame, truth);
    cells.forEach(({ symbol, ink, style, sight }, index) => {
      const [square, before] = [this.#squares[index], this.#cells[index]];
      if (before?.symbol !== symbol) square.textContent = symbol;
      if (before?.ink !== ink || before.style !== style || before.sight !== sight)
        square.className = `ink-${ink} ${sight} ${style ?? ""}`;
    });
    this.#mark(marks);
    fill(this.#labels, ...labelsOf(marks, cells, size));
    const moved = this.#view?.hero.x !== frame.hero.x || this.#view?.hero.y !== frame.hero.y;
    [this.#cells, this.#view, this.#truth, this.#tapped] = [cells, frame, truth, undefined];
    this.#scroller.style.setProperty("--columns", String(size.x));
    this.#scroller.style.setProperty("--rows", String(size.y));
    if (moved) requestAnimationFrame(() => this.#keepInView(frame.hero));
    this.#explain();
  }

  /** @param {BotMark[]} marks Of several on one square, the last gives it its color. */
  #mark(marks) {
    for (const mark of this.#marks) delete this.#elementAt(mark).dataset.marked;
    for (const mark of marks) {
      const square = this.#elementAt(mark);
      square.dataset.marked = "";
      square.style.setProperty("--mark", colorOf(mark));
    }
    this.#marks = marks;
    this.element.classList.toggle("many-marks", marks.length > MANY_MARKS);
  }

  /**
   * A small screen shows a part of the map. It scrolls when a square is far from its middle.
   * @param {Square} square
   */
  #keepInView(square) {
    const box = this.#elementAt(square)?.getBoundingClientRect();
    if (!box) return;
    const { left, top, width, height } = this.#scroller.getBoundingClientRect();
    const beyond = (/** @type {number} */ offset, /** @type {number} */ size) =>
      Math.abs(offset - size / 2) > size / 4 ? offset - size / 2 : 0;
    this.#scroller.scrollBy(beyond(box.left - left, width), beyond(box.top - top, height));
  }

  #explain() {
    this.#tip.hidden = !this.#pointed;
    if (!this.#pointed || !this.#view) return;
    const { x, y } = this.#pointed;
    const lines = thingsAt(this.#view, this.#truth, this.#pointed);
    const { sight } = (this.#truth ? cellsOf(this.#view) : this.#cells)[y * WIDTH + x];
    const place = [`x ${x}, y ${y}`, SIGHTS[sight]].filter(Boolean).join(" · ");
    const offer = this.#elementAt(this.#pointed) === this.#tapped && h("b", {}, "Tap again to go there.");
    const marks = this.#marks.filter((mark) => mark.x === x && mark.y === y).slice(-MOST_MARKS_TOLD);
    fill(this.#tip, ...lines, ...marks.map(describeMark), h("small", {}, place), offer);
    const [square, whole] = [
      this.#elementAt(this.#pointed).getBoundingClientRect(),
      this.element.getBoundingClientRect(),
    ];
    this.#tip.style.left = `${Math.max(0, Math.min(square.left - whole.left, whole.width - this.#tip.offsetWidth))}px`;
    this.#tip.style.top = `${square.bottom - whole.top + 6}px`;
  }
}
