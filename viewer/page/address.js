// The part of the address after "#" says what is shown, so that any moment can be linked.

/** Browsers refuse to change the address much more often than this. */
const PAUSE_MS = 150;

/** @typedef {Record<string, string | number | null | undefined>} Params */

/** @type {ReturnType<typeof setTimeout> | undefined} */
let resting;
/** @type {string | null} */
let waiting = null;
/** The address of the screen on show. After Back, the browser has another one before the page is told. */
let current = location.hash;

/** @param {Params} params Those that are null are left out. */
export function link(params) {
  const given = Object.entries(params).filter(([, value]) => value !== null && value !== undefined);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * Makes the address agree with the screen, without adding to the browser's history.
 * @param {Params} params
 */
export function remember(params) {
  waiting = link(params);
  if (resting === undefined) write();
}

function write() {
  resting = undefined;
  if (waiting === null || location.hash !== current) return;
  history.replaceState(history.state, "", waiting);
  current = location.hash;
  waiting = null;
  resting = setTimeout(write, PAUSE_MS);
}

// An address that the user asks for wins over one that has yet to be written.
addEventListener("hashchange", () => {
  waiting = null;
  current = location.hash;
});
