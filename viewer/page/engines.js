// What the page needs to know of the engine that plays a game.

/** @import { CatalogRow, Header } from "./types.js" */

/** The engine of a game that names none. */
export const OWN_ENGINE = "quaff";

/** @param {Header} header */
export function engineOf({ engine, scenario }) {
  return engine ?? scenario?.engine ?? OWN_ENGINE;
}

/**
 * Only quaff's own engine has rulesets to tell apart.
 * @param {{ engine?: string | null, rules?: string | null }} game
 */
export function engineAndRules({ engine, rules }) {
  const name = engine ?? OWN_ENGINE;
  return name === OWN_ENGINE && rules ? `${name} engine, ${rules} rules` : `${name} engine`;
}

/** @param {{ engine?: string | null, rules?: string | null }} game */
function isSmallGame({ engine, rules }) {
  return (engine ?? OWN_ENGINE) === OWN_ENGINE && rules !== "faithful";
}

/**
 * The monsters or the roles that such a game can have.
 * @param {CatalogRow[]} rows
 * @param {{ engine: string, rules?: string }} game
 */
export function kindsOn(rows, game) {
  return rows.filter(({ is_extra }) => !is_extra || !isSmallGame(game));
}
