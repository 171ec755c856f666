// Where the user was in the list of games. It lasts as long as the browser's tab.

import { link } from "./address.js";

const KEY = "quaff-list";

/**
 * @typedef {object} Bookmark
 * @property {string} address With the filters and the order.
 * @property {number} rows How many were on show.
 * @property {number} scroll
 * @property {string} [opened] The name of the game that was opened.
 */

/** @type {Bookmark} */
let latest = { address: link({ list: "" }), rows: 0, scroll: 0 };
try {
  latest = JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? latest;
} catch {
  // A page may be refused storage. Its bookmark then lasts until it is reloaded.
}

export function bookmark() {
  return latest;
}

/** @param {Bookmark} place */
export function setBookmark(place) {
  latest = place;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(place));
  } catch {
    // As above.
  }
}
