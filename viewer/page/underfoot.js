// What is on the hero's own square, which the hero's symbol hides.

/** @import { Frame } from "./types.js" */
import { terrainOf } from "./config.js";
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
 */
export function underfoot(frame) {
  const { x, y, engraving } = frame.hero;
  const { kind } = terrainOf(frame.map[y]?.[x]);
  const things = [
    !PLAIN_GROUND.includes(kind) && spaced(kind),
    ...frame.traps.filter((trap) => trap.x === x && trap.y === y).map((trap) => spaced(trap.kind)),
    engraving && `“${asText(engraving)}” in the dust`,
    ...objectsUnderfoot(frame).map(itemName),
  ].filter(Boolean);
  return things.length > 0 ? `You see here: ${things.join("; ")}.` : "";
}
