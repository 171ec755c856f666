// The list of recordings on disk, kept up to date.

/** @import { Row } from "./types.js" */
import { get } from "./api.js";

const SHORTEST_PAUSE_MS = 1000;
/** A large folder is looked at less often: the pause is this many times as long as the look took. */
const PAUSE_FACTOR = 10;
const LONGEST_PAUSE_MS = 10_000;

/**
 * @typedef {Row & { recorded: boolean, role?: string, rules?: string, description?: string,
 *   note?: string, client?: string }} Listed
 */
/** @typedef {{ version: string, title: string, games: Listed[], problems: string[], older: number }} Listing */

/**
 * @param {AbortSignal} signal
 * @param {string} known The version that the page has. If that is current, the answer is null.
 * @returns {Promise<Listing | null>}
 */
export async function fetchListing(signal, known = "") {
  return (await get("viewer/games", { known }, signal)).json();
}

/**
 * Whether a file now holds another game than the one that its row told of.
 * @param {Listed | undefined} before
 * @param {Listed | undefined} now
 */
export function isOtherGame(before, now) {
  // The row of a game that is still being written changes, but for its seed.
  const facts = (/** @type {Listed | undefined} */ row) =>
    JSON.stringify(before?.outcome === "unfinished" ? row?.seed : row);
  return facts(before) !== facts(now);
}

/**
 * Calls `onChange` whenever the list differs from the version that is `known`, until the screen is left.
 * @param {AbortSignal} signal
 * @param {(listing: Listing) => void} onChange
 * @param {string} [known]
 */
export async function watchListing(signal, onChange, known) {
  while (!signal.aborted) {
    const began = performance.now();
    // The rows stay while the server is away. Opening one of them says what is wrong.
    const listing = document.hidden ? null : await fetchListing(signal, known).catch(() => null);
    if (listing && !signal.aborted) {
      known = listing.version;
      onChange(listing);
    }
    const pause = Math.min(LONGEST_PAUSE_MS, PAUSE_FACTOR * (performance.now() - began));
    await new Promise((resolve) => setTimeout(resolve, Math.max(SHORTEST_PAUSE_MS, pause)));
  }
}
