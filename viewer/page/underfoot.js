// What is on the hero's own square, which the hero's symbol hides.

/** @import { Frame } from "./types.js" */
import { terrainOf, trapOf } from "./config.js";
import { asText } from "./dom.js";
import { itemName, spaced } from "./words.js";

const PLAIN_GROUND = ["floor", "corridor", "unexplored"];

/** @param {Frame} frame */
export function objectsUnderfoot({ hero, objects }) {
  return objects.filter(({ x, y }) => x === hero.x && y === hero.y);
}

/**
 * One sentence, or an empty string on bare ground.
 * @param {Frame} frame
 * @param {boolean} isInDust Whether the game has no other way to engrave.
 */
export function underfoot(frame, isInDust) {
  const { x, y, engraving } = frame.hero;
  const { kind } = terrainOf(frame.map[y]?.[x]);
  const things = [
    !PLAIN_GROUND.includes(kind) && spaced(kind),
    ...frame.traps
      .filter((trap) => trap.x === x && trap.y === y)
      .map(({ kind }) => trapOf(kind).name ?? spaced(kind)),
    engraving && `“${asText(engraving)}” ${isInDust ? "in the dust" : "on the ground"}`,
    ...objectsUnderfoot(frame).map(itemName),
  ].filter(Boolean);
  return things.length > 0 ? `You see here: ${things.join("; ")}.` : "";
}
