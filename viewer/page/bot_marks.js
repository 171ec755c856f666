// The squares that a bot has marked: their colors, and where their labels go.

/** @import { Cell } from "./glyphs.js" */
/** @import { BotMark, Square } from "./types.js" */
import { h } from "./dom.js";
import { WIDTH } from "./frames.js";

/** These names take the page's own shades, which can be seen in both themes. */
const SHADES = new Map(
  Object.entries({
    red: "red",
    orange: "mark-orange",
    yellow: "mark-yellow",
    green: "green",
    cyan: "cyan",
    blue: "blue",
    magenta: "magenta",
    purple: "accent",
    pink: "pink",
    brown: "brown",
    gray: "gray",
    grey: "gray",
    black: "text",
    white: "text",
  }),
);
const USUAL_COLOR = "var(--blue)";
/** Words that CSS takes for a color, and that name none. */
const NOT_COLORS = ["inherit", "initial", "unset", "revert", "transparent", "currentcolor"];

const MOST_LABELS = 40;
const LONGEST_LABEL = 24;
/** In squares, as game.css sets them: the width of a label's letter, and of its edges together. */
const [LETTER_WIDTH, EDGES_WIDTH] = [0.85, 1];
/** Only a map this small has room for labels around it. */
const SMALL_MAP = { x: 30, y: 3 };
/** What it costs to cover a square with a label. */
const COSTS = { blank: 0, ground: 1, marked: 6, thing: 10, outside: 12, creature: 200 };

/**
 * The CSS for a mark's color. Only a bare name or hex digits pass, so a color cannot hold other CSS.
 * @param {string} color
 */
function cssOf(color) {
  const name = color.toLowerCase();
  if (SHADES.has(name)) return `var(--${SHADES.get(name)})`;
  if (/^#([\da-f]{3}){1,2}$/.test(name)) return name;
  const isBare = /^[a-z]+$/.test(name) && !NOT_COLORS.includes(name);
  return isBare && CSS.supports("color", name) ? name : undefined;
}

/** @param {BotMark} mark */
export function colorOf({ color }) {
  return (color && cssOf(color)) || USUAL_COLOR;
}

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {BotMark} mark
 */
function colored(element, mark) {
  element.style.setProperty("--mark", colorOf(mark));
  return element;
}

/**
 * A line for the details of a square.
 * @param {BotMark} mark
 */
export function describeMark(mark) {
  const { label, color } = mark;
  return h(
    "div",
    {},
    colored(h("b", { class: "swatch" }), mark),
    h("span", {}, label ? `Bot's mark: ${label}` : "Bot's mark"),
    color && !cssOf(color) && h("small", {}, `unknown color “${color}”`),
  );
}

/** @param {Cell} cell */
function costOf({ symbol, ink, style }) {
  if (ink === "hero" || /monster|presence/.test(style ?? "")) return COSTS.creature;
  if (symbol === " ") return COSTS.blank;
  return ink === "ground" || ink === "wall" ? COSTS.ground : COSTS.thing;
}

/**
 * The places for a label that touch its square. `x` is the leftmost column.
 * @param {Square} square
 * @param {number} width
 */
function placesBeside({ x, y }, width) {
  return [
    { x: x + 1, y, isLeftward: false },
    { x: x - width, y, isLeftward: true },
    ...[y - 1, y + 1].flatMap((row) => [
      { x, y: row, isLeftward: false },
      { x: x + 1 - width, y: row, isLeftward: true },
    ]),
  ];
}

/** @param {string} label */
function shortened(label) {
  const letters = [...label];
  return letters.length > LONGEST_LABEL ? [...letters.slice(0, LONGEST_LABEL - 1), "…"] : letters;
}

/**
 * Puts each label beside its square, where it hides the least. One that would cover another label or
 * its square is left out, and can still be read in the square's details.
 * @param {BotMark[]} marks
 * @param {Cell[]} cells
 * @param {Square} size How many columns and rows are on show.
 */
export function labelsOf(marks, cells, size) {
  const labeled = marks.filter(({ label }) => label?.trim());
  const key = (/** @type {Square} */ { x, y }) => `${x} ${y}`;
  const marked = new Set(labeled.length > 0 ? marks.map(key) : []);
  const taken = new Set(labeled.map(key));
  const costAt = (/** @type {Square} */ square) => {
    const { x, y } = square;
    if (taken.has(key(square))) return Infinity;
    if (y < 0 || y >= size.y) return size.y <= SMALL_MAP.y ? COSTS.outside : Infinity;
    if (x < 0 || x >= size.x) return size.x <= SMALL_MAP.x ? COSTS.outside : Infinity;
    return costOf(cells[y * WIDTH + x]) + (marked.has(key(square)) ? COSTS.marked : 0);
  };
  /** @type {HTMLElement[]} */
  const labels = [];
  for (const mark of labeled) {
    if (labels.length === MOST_LABELS) break;
    const letters = shortened(mark.label ?? "");
    const width = Math.ceil(letters.length * LETTER_WIDTH + EDGES_WIDTH);
    const places = placesBeside(mark, width).map((place) => {
      const squares = Array.from({ length: width }, (_, index) => ({ x: place.x + index, y: place.y }));
      return { ...place, squares, cost: squares.reduce((sum, square) => sum + costAt(square), 0) };
    });
    const best = places.reduce((cheapest, place) => (place.cost < cheapest.cost ? place : cheapest));
    if (best.cost === Infinity) continue;
    for (const square of best.squares) taken.add(key(square));
    const label = colored(h("b", { class: best.isLeftward && "leftward" }, letters.join("")), mark);
    label.style.setProperty("--x", String(best.isLeftward ? best.x + width : best.x));
    label.style.setProperty("--y", String(best.y));
    labels.push(label);
  }
  return labels;
}
