// The games played by hand in this browser. They are kept so that leaving the page loses none.

/** @import { Params } from "./address.js" */
/** @import { Action } from "./types.js" */

const PREFIX = "quaff-game-";
/** Of the games that are over or were never moved in, only so many are kept. */
const SPARE_GAMES = 3;

/**
 * How a game is presented.
 * @typedef {object} Label
 * @property {string} title
 * @property {Params} address What its address holds after the "#".
 * @property {string} [back] The address of the replay that it was taken over from.
 * @property {{ description?: string, map?: string | null, engine?: string }} [scenario] For a game that began mid-way.
 */

/**
 * Enough to resume a game, or to play it again if the server has forgotten it.
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {Label} label
 * @property {string} session
 * @property {string} token
 * @property {number} revision
 * @property {boolean} [hasKeys] Whether its engine has the action `keys`, as the real NetHack does.
 * @property {Record<string, any>} beginning The fields of `start`, with the seed.
 * @property {Action[]} actions
 * @property {boolean} isOver
 * @property {number} playedAt
 */

/** The games that the browser refused to store. They last until the page is left. @type {Map<string, SavedGame>} */
const unstored = new Map();

/** @returns {SavedGame[]} */
function stored() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => JSON.parse(localStorage.getItem(key) ?? ""));
  } catch {
    return [];
  }
}

/** The one played last comes first. */
export function savedGames() {
  const games = [...unstored.values(), ...stored().filter(({ id }) => !unstored.has(id))];
  return games.sort((a, b) => b.playedAt - a.playedAt);
}

/** @param {SavedGame} game */
export function isInProgress({ isOver, actions }) {
  return !isOver && actions.length > 0;
}

/** @param {SavedGame} game */
export function saveGame(game) {
  game.playedAt = Date.now();
  try {
    localStorage.setItem(PREFIX + game.id, JSON.stringify(game));
    unstored.delete(game.id);
  } catch {
    unstored.set(game.id, game);
  }
}

/** @param {SavedGame} game */
export function forgetGame({ id }) {
  unstored.delete(id);
  if (stored().some((game) => game.id === id)) localStorage.removeItem(PREFIX + id);
}

/** The older games in which there is nothing left to lose. */
export function staleGames() {
  return savedGames()
    .filter((game) => !isInProgress(game))
    .slice(SPARE_GAMES);
}

// A game that could not be stored would go with the page, so the browser asks first.
addEventListener("beforeunload", (event) => {
  if ([...unstored.values()].some(isInProgress)) event.preventDefault();
});
