// What the hero knew or believed of each thing, and beside it what was true.

/** @import { Frame, Item, Monster, Presence, Square, Truth } from "./types.js" */
/** @import { Glyph } from "./glyphs.js" */
import { speciesOf, terrainOf, trapOf } from "./config.js";
import { asText, h } from "./dom.js";
import { listOf } from "./frames.js";
import { HERO_GLYPH, TRAP_GLYPH, glyphNode } from "./glyphs.js";
import { itemGlyph, monsterGlyph, presenceGlyph, terrainGlyph } from "./glyphs.js";
import { itemName, spaced } from "./words.js";

const MOST_ITEMS = 8;

/**
 * One line about a thing.
 * @typedef {object} Belief
 * @property {Glyph} glyph
 * @property {string} [known] What the hero took it for. Without this, the hero did not know of it.
 * @property {string} [details]
 * @property {string | false} [inTruth] What it really was, if there is more to say.
 */

/**
 * Matches the things that the hero knew of with the real ones. Either half of a pair may be missing.
 * @template T
 * @param {T[]} known
 * @param {T[]} real
 * @param {(one: T, other: T) => boolean} isSame
 * @returns {({ known: T, real?: T } | { known?: undefined, real: T })[]}
 */
function paired(known, real, isSame) {
  const unknown = real.filter((thing) => !known.some((other) => isSame(thing, other)));
  return [
    ...known.map((thing) => ({ known: thing, real: real.find((other) => isSame(thing, other)) })),
    ...unknown.map((thing) => ({ real: thing })),
  ];
}

/**
 * @param {Square} one
 * @param {Square} other
 */
function isSameSquare(one, other) {
  return one.x === other.x && one.y === other.y;
}

/** @param {Monster} monster */
function nameOf({ kind }) {
  return speciesOf(kind).name ?? spaced(kind);
}

/** @param {Monster} monster */
function traitsOf({ attitude, conditions, hp, max_hp }) {
  const health = hp === undefined || hp === null ? [] : [`HP ${hp}/${max_hp}`];
  return [attitude, ...listOf(conditions), ...health].map(spaced);
}

/**
 * The monsters that the hero perceived or suspected and, with the truth, all the others on the level.
 * @param {Frame} frame
 * @param {Truth} [truth]
 * @returns {(Belief & { monster: Monster | Presence })[]}
 */
export function monsterBeliefs(frame, truth) {
  const words = (/** @type {Monster} */ monster) => [nameOf(monster), ...traitsOf(monster)];
  const presences = frame.presences ?? [];
  const suspected = presences.map((presence) => {
    const real = truth?.monsters.find((monster) => isSameSquare(monster, presence));
    const isWarning = typeof presence.warning === "number";
    return {
      monster: presence,
      glyph: presenceGlyph(presence),
      known: "something unseen",
      details: isWarning ? `warning ${presence.warning} of 5` : "last noticed here",
      inTruth: truth && (real ? words(real).join(", ") : "not there"),
    };
  });
  const others = truth?.monsters.filter((real) => !presences.some((other) => isSameSquare(real, other)));
  const perceived = paired(frame.monsters, others ?? [], isSameSquare).map(({ known, real }) => {
    if (!known) return { monster: real, glyph: monsterGlyph(real), inTruth: words(real).join(", ") };
    const news = real ? words(real).filter((word) => !words(known).includes(word)) : ["not there"];
    return {
      monster: known,
      glyph: monsterGlyph(known),
      known: nameOf(known),
      details: traitsOf(known).join(", "),
      inTruth: truth && news.join(", "),
    };
  });
  return [...perceived, ...suspected];
}

/**
 * @param {Belief & { monster: Monster | Presence }} belief
 * @returns {Belief} The same, with the speed and armor class of what the hero took it for.
 */
function withFigures(belief) {
  if (!("kind" in belief.monster)) return belief;
  const { speed, ac } = speciesOf(belief.monster.kind);
  if (!belief.known || speed === undefined) return belief;
  return { ...belief, details: `${belief.details} · speed ${speed}, AC ${ac}` };
}

/**
 * @template T
 * @param {T[]} known
 * @param {T[] | undefined} real
 * @param {(one: T, other: T) => boolean} isSame
 * @param {(thing: T) => { glyph: Glyph, name: string, label?: string }} describe
 * @returns {Belief[]}
 */
function compare(known, real, isSame, describe) {
  return paired(known, real ?? [], isSame).map((pair) => {
    if (!pair.known) {
      const { glyph, name } = describe(/** @type {T} */ (pair.real));
      return { glyph, inTruth: name };
    }
    const { glyph, name, label } = describe(pair.known);
    const trueName = pair.real ? describe(pair.real).name : "no longer there";
    return { glyph, known: label ?? name, inTruth: real && trueName !== name && trueName };
  });
}

/**
 * All that is on a square, or that the hero believes to be, from the top down.
 * @param {Frame} frame
 * @param {Truth | undefined} truth
 * @param {Square} square
 */
export function thingsAt(frame, truth, square) {
  const isHere = (/** @type {Square} */ thing) => isSameSquare(thing, square);
  const ground = (/** @type {Truth} */ view) => [view.map[square.y]?.[square.x] ?? " "];
  const { hero } = frame;
  const items = compare(
    frame.objects.filter(isHere).reverse(),
    truth?.objects.filter(isHere).reverse(),
    (/** @type {Item} */ one, other) => one.id === other.id,
    (item) => ({ glyph: itemGlyph(item), name: asText(item.name), label: itemName(item) }),
  );
  const traps = compare(frame.traps.filter(isHere), truth?.traps.filter(isHere), isSameSquare, (trap) => ({
    glyph: TRAP_GLYPH,
    name: trapOf(trap.kind).name ?? spaced(trap.kind),
  }));
  const terrain = compare(
    ground(frame),
    truth && ground(truth),
    () => true,
    (symbol) => ({ glyph: terrainGlyph(symbol), name: spaced(terrainOf(symbol).kind) }),
  );
  const monsters = monsterBeliefs(frame, truth).filter(({ monster }) => isHere(monster));
  /** @type {Belief[]} */
  const beliefs = [
    ...[hero]
      .filter(isHere)
      .map(({ hp, max_hp }) => ({ glyph: HERO_GLYPH, known: "the hero", details: `HP ${hp}/${max_hp}` })),
    ...monsters.map(withFigures),
    ...items.slice(0, MOST_ITEMS),
    ...traps,
    ...terrain,
  ];
  const more =
    items.length > MOST_ITEMS && h("small", {}, `${items.length - MOST_ITEMS} more items lie here.`);
  return [...beliefs.map((belief) => h("div", {}, ...beliefNodes(belief))), more];
}

/** @param {Belief} belief */
export function beliefNodes({ glyph, known, details, inTruth }) {
  const secret = (/** @type {string} */ text) => h(known ? "small" : "span", { class: "secret" }, text);
  const seen = details ? h("small", {}, details) : null;
  const words = known
    ? [known, seen, inTruth ? secret(`in truth ${inTruth}`) : null]
    : [secret(`in truth ${inTruth}`), seen ?? h("small", {}, "not known to the hero")];
  return [glyphNode(glyph), h("span", {}, ...words)];
}
