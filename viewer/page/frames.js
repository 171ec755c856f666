// Observations, and the deltas that lead from one to the next.

/** @import { BotMark, Delta, Frame, Step } from "./types.js" */

export const WIDTH = 80;
export const HEIGHT = 21;

const NUMBERS = /** @type {const} */ (["turn", "depth", "score"]);
const LISTS = /** @type {const} */ ([
  "visible",
  "traps",
  "monsters",
  "presences",
  "inventory",
  "objects",
  "events",
  "legal_actions",
]);

/** @param {unknown} value */
export function isObject(value) {
  return typeof value === "object" && value !== null;
}

/**
 * A list, for a field that another release may lack.
 * @param {unknown} value
 * @returns {any[]}
 */
export function listOf(value) {
  return Array.isArray(value) ? value : [];
}

/**
 * @param {unknown} value
 * @param {number} count
 */
function isIndex(value, count) {
  return Number.isInteger(value) && Number(value) >= 0 && Number(value) < count;
}

/**
 * Those of a step's marks that can be drawn. No checksum covers them, so a file may hold anything.
 * @param {Step | undefined} step
 * @returns {BotMark[]}
 */
export function botMarksOf(step) {
  const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value : undefined);
  return listOf(step?.marks)
    .filter((mark) => isIndex(mark?.x, WIDTH) && isIndex(mark.y, HEIGHT))
    .map(({ x, y, color, label }) => ({ x, y, color: text(color), label: text(label) }));
}

/** @param {any} run */
function isMapRun(run) {
  return (
    Array.isArray(run) &&
    run[0] >= 0 &&
    run[0] < WIDTH &&
    Number.isInteger(run[1]) &&
    run[1] >= 0 &&
    run[1] < HEIGHT &&
    typeof run[2] === "string"
  );
}

/**
 * Throws unless a delta has a shape that can be drawn.
 * @param {Delta} delta
 */
export function checkDelta(delta) {
  if (!isObject(delta)) throw new Error("it has no delta");
  for (const name of NUMBERS) {
    if (delta[name] !== undefined && typeof delta[name] !== "number")
      throw new Error(`its ${name} is not a number`);
  }
  for (const name of LISTS) {
    /** @type {unknown} */
    const list = delta[name];
    if (
      list !== undefined &&
      !(Array.isArray(list) && list.every(name === "visible" ? Array.isArray : isObject))
    ) {
      throw new Error(`its ${name} is not a proper list`);
    }
  }
  if (delta.map !== undefined && !(Array.isArray(delta.map) && delta.map.every(isMapRun)))
    throw new Error("its map is malformed");
}

/**
 * A frame of one's own, from a whole observation. Throws unless it can be drawn.
 * @param {Frame} observation
 */
export function frameFrom(observation) {
  if (!isObject(observation?.hero) || !Array.isArray(observation.map))
    throw new Error("it has no observation");
  /** @type {Delta} */
  const whole = { ...observation, map: observation.map.map((row, y) => [0, y, row]) };
  checkDelta(whole);
  /** @type {Frame} */
  const frame = {
    turn: 1,
    depth: 1,
    score: 0,
    hero: { x: 0, y: 0, hp: 0, max_hp: 0 },
    map: Array(HEIGHT).fill(" ".repeat(WIDTH)),
    visible: [],
    traps: [],
    monsters: [],
    inventory: [],
    objects: [],
    events: [],
    legal_actions: undefined,
    outcome: null,
  };
  advance(frame, whole);
  return frame;
}

/**
 * A copy that `advance` can change without harm to the original.
 * @param {Frame} frame
 * @returns {Frame}
 */
export function copyFrame(frame) {
  return { ...frame, hero: { ...frame.hero }, map: [...frame.map] };
}

/**
 * Turns a frame into the next one.
 * @param {Frame} frame
 * @param {Delta} delta
 */
export function advance(frame, delta) {
  frame.turn = delta.turn ?? frame.turn;
  frame.depth = delta.depth ?? frame.depth;
  frame.branch = delta.branch ?? frame.branch;
  frame.score = delta.score ?? frame.score;
  frame.level_kind = delta.level_kind ?? frame.level_kind;
  frame.visible = delta.visible ?? frame.visible;
  frame.traps = delta.traps ?? frame.traps;
  frame.monsters = delta.monsters ?? frame.monsters;
  frame.presences = delta.presences ?? frame.presences;
  frame.can_enhance = delta.can_enhance ?? frame.can_enhance;
  frame.inventory = delta.inventory ?? frame.inventory;
  frame.objects = delta.objects ?? frame.objects;
  frame.legal_actions = delta.legal_actions ?? frame.legal_actions;
  frame.outcome = delta.outcome ?? frame.outcome;
  frame.events = delta.events ?? [];
  Object.assign(frame.hero, delta.hero);
  for (const [x, y, symbols] of delta.map ?? []) {
    const row = frame.map[y];
    frame.map[y] = row.slice(0, x) + symbols + row.slice(x + symbols.length);
  }
}
