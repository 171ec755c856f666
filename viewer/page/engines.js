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

/**
 * The monsters or the roles that a game on this engine can have.
 * @param {CatalogRow[]} rows
 * @param {string} engine
 */
export function kindsOn(rows, engine) {
  return rows.filter(({ is_extra }) => !is_extra || engine !== OWN_ENGINE);
}
