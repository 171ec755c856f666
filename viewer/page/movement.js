// Where a click or a run takes the hero, and the question before a step into a known danger.

/** @import { Prompts } from "./prompts.js" */
/** @import { Action, Frame, Square } from "./types.js" */
import { speciesOf, terrainOf, trapOf } from "./config.js";
import { listOf } from "./frames.js";
import { COMPASS } from "./keys.js";
import { spaced } from "./words.js";

/**
 * @param {Square} square
 * @param {string} dir
 */
function beside({ x, y }, dir) {
  return { x: x + COMPASS[dir].dx, y: y + COMPASS[dir].dy };
}

/** @param {Square} square */
function isAt({ x, y }) {
  return (/** @type {Square} */ thing) => thing.x === x && thing.y === y;
}

/**
 * Steps to a square beside the hero, and travels to any other.
 * @param {Frame} frame
 * @param {Square} square
 * @returns {Action}
 */
export function goTo({ hero }, { x, y }) {
  const dir = Object.keys(COMPASS).find((dir) => isAt({ x, y })(beside(hero, dir)));
  return dir ? { type: "move", dir } : { type: "travel", x, y };
}

/**
 * Travels in a line for as far as there is known, dry and empty ground.
 * @param {Frame} frame
 * @param {string} dir
 */
export function run(frame, dir) {
  const isClear = (/** @type {Square} */ square) => {
    const { passable, liquid } = terrainOf(frame.map[square.y]?.[square.x]);
    return (
      passable &&
      !liquid &&
      ![...frame.monsters, ...(frame.presences ?? []), ...frame.traps].some(isAt(square))
    );
  };
  let end = beside(frame.hero, dir);
  while (isClear(end) && isClear(beside(end, dir))) end = beside(end, dir);
  return goTo(frame, end);
}

/**
 * @param {Prompts} prompts
 * @param {Frame} frame
 */
export function chooseStairs(prompts, frame) {
  const stairs = frame.map.flatMap((row, y) =>
    [...row].flatMap((symbol, x) =>
      "<>".includes(symbol)
        ? [{ keys: [symbol], label: spaced(terrainOf(symbol).kind), value: { type: "travel", x, y } }]
        : [],
    ),
  );
  // Where a branch begins, a level has two stairs that lead the same way.
  const choices = stairs.map((choice, index) =>
    stairs.some((other) => other !== choice && other.label === choice.label)
      ? {
          ...choice,
          keys: [String(index + 1)],
          label: `${choice.label} at ${choice.value.x}, ${choice.value.y}`,
        }
      : choice,
  );
  const remark = stairs.length === 0 ? "No stairs are known. Cancel, and click a square to go there." : "";
  return prompts.choose("Travel where?", choices, remark);
}

/**
 * The name of what the hero knows would do harm on a square, if anything.
 * @param {Frame} frame
 * @param {Square} square
 */
function dangerAt({ hero, map, monsters, traps, level_kind }, square) {
  // A step at a monster is a blow, unless the two change places.
  if (monsters.filter(isAt(square)).some(({ attitude }) => attitude !== "tame")) return undefined;
  const flies = (hero.form && speciesOf(hero.form).flies) || listOf(hero.conditions).includes("flying");
  const isAloft = flies || listOf(hero.conditions).includes("levitating");
  const terrain = terrainOf(map[square.y]?.[square.x]);
  // Nothing floats on the Plane of Water. A hero who is in the water already is not asked again.
  const floats = isAloft && level_kind !== "water";
  if (terrain.liquid && !floats && terrain.symbol !== map[hero.y]?.[hero.x]) return terrain.kind;
  const trap = traps.find(isAt(square));
  return trap && !(isAloft && trapOf(trap.kind).in_floor) ? trap.kind : undefined;
}

/**
 * For a levitating hero, to descend is to try to land.
 * @param {Prompts} prompts
 * @param {Frame} frame
 */
function confirmLanding(prompts, { hero, map }) {
  const { liquid, kind } = terrainOf(map[hero.y]?.[hero.x]);
  if (!liquid || !listOf(hero.conditions).includes("levitating")) return true;
  prompts.dropKeys();
  return prompts.confirm(`Really come down into the ${spaced(kind)}?`);
}

/**
 * @param {Prompts} prompts
 * @param {Frame} frame
 * @param {Action} action
 * @returns {Promise<boolean>} Whether to go ahead.
 */
export async function confirmIfDangerous(prompts, frame, { type, dir, x, y }) {
  if (type === "descend") return confirmLanding(prompts, frame);
  if (type !== "move" && type !== "travel") return true;
  const end = type === "move" ? beside(frame.hero, dir) : { x, y };
  const danger = dangerAt(frame, end);
  // The server refuses to travel into water or lava, or to where the hero is.
  const isRefused = type === "travel" && (!frame.traps.some(isAt(end)) || isAt(end)(frame.hero));
  if (!danger || isRefused) return true;
  // Neither a key that was typed ahead, nor one more of the same key, may answer.
  prompts.dropKeys();
  return prompts.confirm(`Really go into the ${spaced(danger)}?`, dir === "nw" ? "Enter" : "y");
}
