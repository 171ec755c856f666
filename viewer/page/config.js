// What the program put into the page, and look-ups in its catalogue.

/** @import { CatalogRow, Config } from "./types.js" */

/** @type {Config} */
export const config = JSON.parse(document.getElementById("config")?.textContent ?? "");

/** Whether the page is that of a server with a folder of recordings. */
export const keepsRecordings = config.mode === "server_with_data";

const species = new Map(config.catalog.monsters.map((row) => [row.kind, row]));
const legend = new Map(config.catalog.legend.map((row) => [row.symbol, row]));
const traps = new Map(config.catalog.traps.map((row) => [row.kind, row]));

/**
 * @param {string} kind
 * @returns {CatalogRow} A stand-in, for a kind of another release.
 */
export function speciesOf(kind) {
  return species.get(kind) ?? { kind, symbol: "?" };
}

/**
 * @param {string} kind
 * @returns {CatalogRow}
 */
export function trapOf(kind) {
  return traps.get(kind) ?? { kind };
}

/**
 * @param {string | undefined} symbol A character of a map.
 * @returns {CatalogRow}
 */
export function terrainOf(symbol = " ") {
  return legend.get(symbol) ?? { kind: "unknown_terrain", symbol };
}
