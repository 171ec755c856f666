// How each thing is drawn. Symbols and the colors of monsters come from the catalogue.

/** @import { Frame, Item, Monster, Presence, Truth } from "./types.js" */
import { config, speciesOf, terrainOf } from "./config.js";
import { asText, h } from "./dom.js";
import { HEIGHT, WIDTH, listOf } from "./frames.js";

/** @typedef {{ symbol: string, ink: string, style?: string }} Glyph */
/** @typedef {Glyph & { sight: "unknown" | "remembered" | "seen" | "revealed" }} Cell */

/** @type {[ink: string, names: RegExp][]} */
const INKS = [
  ["wall", /^(horizontal|vertical)_wall$/],
  ["ground", /^(floor|corridor|doorway|rock|unexplored|cloud)$/],
  ["bright", /^(stairs_.*|ladder_.*|altar|boulder|large_stone)$/],
  ["red", /(^|_)(red|ruby|fire|lava)(_|$)/],
  ["brown", /(^|_)(brown|orange|door|bridge|food|wooden)(_|$)/],
  ["yellow", /(^|_)(yellow|gold|golden|amulet|throne)(_|$)/],
  ["green", /(^|_)(green|emerald|acid|tree|venom)(_|$)/],
  ["cyan", /(^|_)(cyan|ice|air|weapon|armor|wand|iron)(_|$)/],
  ["blue", /(^|_)(blue|water|fountain|sink|spellbook)(_|$)/],
  ["magenta", /(^|_)(magenta|pink|purple|potion|ring)(_|$)/],
];

/** @type {Map<string, string | undefined>} */
const inks = new Map();

/** @param {string} name */
function inkOf(name) {
  if (!inks.has(name)) inks.set(name, INKS.find(([, names]) => names.test(asText(name)))?.[0]);
  return inks.get(name);
}

/**
 * @param {string | undefined} symbol
 * @returns {Glyph}
 */
export function terrainGlyph(symbol) {
  const terrain = terrainOf(symbol);
  return {
    symbol: terrain.kind === "rock" ? " " : (terrain.symbol ?? " "),
    ink: inkOf(terrain.kind) ?? "plain",
  };
}

/**
 * @param {Monster} monster
 * @returns {Glyph}
 */
export function monsterGlyph({ kind, attitude, conditions }) {
  const { symbol = "?", color = "plain" } = speciesOf(kind);
  const still = listOf(conditions).some((condition) => condition === "asleep" || condition === "immobile");
  const styles = [
    "monster",
    attitude !== "hostile" && "friendly",
    attitude === "tame" && "pet",
    still && "still",
  ];
  return { symbol, ink: color, style: styles.filter(Boolean).join(" ") };
}

/**
 * @param {Presence} presence
 * @returns {Glyph}
 */
export function presenceGlyph({ warning }) {
  const digit = /^\d$/.exec(asText(warning))?.[0];
  return { symbol: digit ?? "I", ink: digit ? "red" : "plain", style: "presence" };
}

/**
 * @param {Item} item
 * @returns {Glyph}
 */
export function itemGlyph(item) {
  const symbol = Object.hasOwn(config.symbols, asText(item.class)) ? config.symbols[item.class] : "?";
  return {
    symbol,
    ink: (item.class === "potion" && inkOf(item.appearance ?? "")) || inkOf(item.class) || "plain",
  };
}

/** @type {Glyph} */
export const TRAP_GLYPH = { symbol: "^", ink: "magenta" };
/** @type {Glyph} */
export const HERO_GLYPH = { symbol: "@", ink: "hero" };

/** @param {Glyph} glyph */
export function glyphNode({ symbol, ink, style = "" }) {
  return h("span", { class: `glyph ink-${ink} ${style}`, "aria-hidden": "true" }, symbol);
}

/**
 * The topmost glyph of each square, row after row.
 * @param {Truth} view
 */
function glyphsOf({ map, traps, objects, presences = [], monsters, hero }) {
  const glyphs = Array.from({ length: WIDTH * HEIGHT }, (_, index) =>
    terrainGlyph(map[Math.floor(index / WIDTH)]?.[index % WIDTH]),
  );
  /** @type {(square: { x: number, y: number }, glyph: Glyph) => void} */
  const put = ({ x, y }, glyph) => {
    if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT) glyphs[y * WIDTH + x] = glyph;
  };
  for (const trap of traps) put(trap, TRAP_GLYPH);
  for (const item of objects) put(item, itemGlyph(item));
  for (const presence of presences) put(presence, presenceGlyph(presence));
  for (const monster of monsters) put(monster, monsterGlyph(monster));
  put(hero, HERO_GLYPH);
  return glyphs;
}

/**
 * @param {Frame} frame
 * @param {Truth} [truth]
 * @returns {Cell[]}
 */
export function cellsOf(frame, truth) {
  const seen = new Uint8Array(WIDTH * HEIGHT);
  for (const [x, y, length] of frame.visible) seen.fill(1, y * WIDTH + x, y * WIDTH + x + length);
  // What is sensed in the dark is perceived now, not remembered.
  const warnings = (frame.presences ?? []).filter(({ warning }) => typeof warning === "number");
  for (const { x, y } of [frame.hero, ...frame.monsters, ...warnings]) seen[y * WIDTH + x] = 1;
  const trueGlyphs = truth && glyphsOf(truth);
  return glyphsOf(frame).map((known, index) => {
    const real = trueGlyphs?.[index];
    if (real && real.symbol !== known.symbol) return { ...real, sight: "revealed" };
    return { ...known, sight: known.symbol === " " ? "unknown" : seen[index] ? "seen" : "remembered" };
  });
}
