// NetHack's keys.

/** @import { HelpLine } from "./help.js" */

/** @type {Record<string, { dx: number, dy: number, keys: string[] }>} */
export const COMPASS = {
  nw: { dx: -1, dy: -1, keys: ["y", "Home"] },
  n: { dx: 0, dy: -1, keys: ["k", "ArrowUp"] },
  ne: { dx: 1, dy: -1, keys: ["u", "PageUp"] },
  w: { dx: -1, dy: 0, keys: ["h", "ArrowLeft"] },
  e: { dx: 1, dy: 0, keys: ["l", "ArrowRight"] },
  sw: { dx: -1, dy: 1, keys: ["b", "End"] },
  s: { dx: 0, dy: 1, keys: ["j", "ArrowDown"] },
  se: { dx: 1, dy: 1, keys: ["n", "PageDown"] },
};

/** The keys that answer "In what direction?" */
export const AIMS = new Map([
  ...Object.entries(COMPASS).map(([dir, { keys }]) => /** @type {[string, string[]]} */ ([dir, keys])),
  ["self", [".", "s"]],
  ["up", ["<"]],
  ["down", [">"]],
]);

/** The keys of each type of action. One that is not listed is still in the menu of all actions. */
export const COMMANDS = new Map(
  Object.entries({
    move: ["m"],
    attack: ["F"],
    wait: ["."],
    search: ["s"],
    travel: ["_"],
    ascend: ["<"],
    descend: [">"],
    open: ["o"],
    close: ["c"],
    kick: ["x"],
    pick_up: [","],
    drop: ["d"],
    quaff: ["q"],
    throw: ["t"],
    wield: ["w"],
    wear: ["W", "P"],
    take_off: ["T", "R"],
    eat: ["e"],
    read: ["r"],
    zap: ["z"],
    apply: ["a"],
    cast: ["Z"],
    engrave: ["E"],
    buy: ["p"],
    sell: ["S"],
    chat: ["C"],
    dip: ["D"],
    pray: ["G"],
    ride: ["M"],
    quit: ["Q"],
  }),
);

/** NetHack's own keys for some actions. Browsers take several of these, so each has a plain key too. */
const CHORDS = new Map(
  Object.entries({ "Ctrl+d": "x", "Alt+c": "C", "Alt+d": "D", "Alt+p": "G", "Alt+R": "M", "Alt+q": "Q" }),
);

/** @param {string} key */
export function commandOf(key) {
  const plain = CHORDS.get(key) ?? key;
  return [...COMMANDS].find(([, keys]) => keys.includes(plain))?.[0];
}

/**
 * A key's name as the tables above have it, or null for one that is the browser's.
 * @param {KeyboardEvent} event
 */
export function nameOf(event) {
  const { key, code, ctrlKey, altKey, metaKey, shiftKey } = event;
  const onPad = /^Numpad([1-9])$/.exec(code);
  if (onPad) return directionKeys("bjnh.lyku"[Number(onPad[1]) - 1])?.[1] ?? ".";
  // With AltGr the character is what counts.
  if (metaKey || ((ctrlKey || altKey) && !event.getModifierState("AltGraph"))) {
    // On a Mac, Alt turns a letter into another character.
    const letter = /^[a-z]$/i.test(key) ? key : code.replace("Key", "");
    const chord = `${ctrlKey ? "Ctrl" : "Alt"}+${shiftKey ? letter.toUpperCase() : letter.toLowerCase()}`;
    return !metaKey && CHORDS.has(chord) ? chord : null;
  }
  const isDirection = Object.values(COMPASS).some(({ keys }) => keys.includes(key));
  if (isDirection && shiftKey && key.length > 1) return directionKeys(key)?.[0].toUpperCase() ?? null;
  return (key.length === 1 && key !== "?") || isDirection || key === "Escape" || key === "Enter" ? key : null;
}

/** @param {string} key */
function directionKeys(key) {
  return Object.values(COMPASS).find(({ keys }) => keys.includes(key))?.keys;
}

/** @param {string} key */
export function directionOf(key) {
  return Object.keys(COMPASS).find((dir) => COMPASS[dir].keys.includes(key));
}

/** @returns {Record<string, HelpLine[]>} */
export function keyHelp() {
  const named = (/** @type {string} */ type) =>
    type.replace("_", " ").replace(/^./, (first) => first.toUpperCase());
  return {
    Moving: [
      [["h", "j", "k", "l"], "West, south, north, east"],
      [["y", "u", "b", "n"], "The diagonals"],
      [["←", "↓", "↑", "→"], "Or the number pad"],
      [["Shift"], "With a direction, run"],
      [["Click"], "Travel to a square; by touch, tap it twice"],
      [["2", "0", "s"], "A count: search 20 times"],
    ],
    Menus: [
      [["#", "Enter"], "All the actions"],
      [["i"], "What to do with an item"],
      [["Esc"], "Leave a menu"],
    ],
    Actions: [...COMMANDS].map(([type, keys]) => [keys, named(type)]),
  };
}
