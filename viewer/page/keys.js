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

/**
 * @typedef {object} Keymap
 * @property {Map<string, string[]>} commands The keys of each type of action.
 * @property {string[]} extended The types that can be typed after "#". With none, "#" opens a menu.
 */

/** The keys of each type of action. One that is not listed is still in the menu of all actions. */
const COMMANDS = new Map(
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

/** NetHack's own keys for some actions. Browsers take several of these, so each has another key too. */
const CHORDS = new Map(
  Object.entries({
    "Ctrl+d": "kick",
    "Alt+c": "chat",
    "Alt+d": "dip",
    "Alt+p": "pray",
    "Alt+R": "ride",
    "Alt+q": "quit",
  }),
);

/** @type {Keymap} */
const SMALL_GAME = { commands: COMMANDS, extended: [] };

/** Here `p` and `Q` have NetHack's meanings, and `q` also drinks from a fountain. @type {Keymap} */
const REAL_GAME = {
  commands: new Map([
    ...COMMANDS,
    ...Object.entries({
      buy: ["$"],
      quit: ["Alt+q"],
      drink: [],
      pay: ["p"],
      quiver: ["Q"],
      fire: ["f"],
      loot: ["Alt+l"],
      stash: [],
      force: ["Alt+f"],
      offer: ["Alt+o"],
      enhance: ["Alt+e"],
      untrap: ["Alt+u"],
      sit: ["Alt+s"],
      rub: ["Alt+r"],
      keys: ["!"],
    }),
  ]),
  extended: "chat dip drink enhance force loot offer pray quit ride rub sit stash untrap".split(" "),
};

/** @type {Keymap} */
const FAITHFUL = {
  ...REAL_GAME,
  commands: new Map([...REAL_GAME.commands].filter(([type]) => type !== "keys")),
};

/** @param {{ saved: { hasKeys?: boolean }, track: { header: { rules?: string } } }} session */
export function keymapOf({ saved, track }) {
  if (saved.hasKeys) return REAL_GAME;
  return track.header.rules === "faithful" ? FAITHFUL : SMALL_GAME;
}

/**
 * @param {string} key
 * @param {Keymap} keymap
 */
export function commandOf(key, { commands }) {
  return CHORDS.get(key) ?? [...commands].find(([, keys]) => keys.includes(key))?.[0];
}

/**
 * A key's name as the tables above have it, or null for one that is the browser's.
 * @param {KeyboardEvent} event
 * @param {Keymap} keymap
 */
export function nameOf(event, keymap) {
  const { key, code, ctrlKey, altKey, metaKey, shiftKey } = event;
  const onPad = /^Numpad([1-9])$/.exec(code);
  if (onPad) return directionKeys("bjnh.lyku"[Number(onPad[1]) - 1])?.[1] ?? ".";
  // With AltGr the character is what counts.
  if (metaKey || ((ctrlKey || altKey) && !event.getModifierState("AltGraph"))) {
    // On a Mac, Alt turns a letter into another character.
    const letter = /^[a-z]$/i.test(key) ? key : code.replace("Key", "");
    const chord = `${ctrlKey ? "Ctrl" : "Alt"}+${shiftKey ? letter.toUpperCase() : letter.toLowerCase()}`;
    return !metaKey && commandOf(chord, keymap) ? chord : null;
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

/**
 * @param {Keymap} keymap
 * @returns {Record<string, HelpLine[]>}
 */
export function keyHelp({ commands, extended }) {
  const named = (/** @type {string} */ type) =>
    type.replace("_", " ").replace(/^./, (first) => first.toUpperCase());
  const longName = (/** @type {string} */ type) => (extended.includes(type) ? [`#${type}`] : []);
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
      [extended.length > 0 ? ["Enter"] : ["#", "Enter"], "All the actions"],
      [["i"], "What to do with an item"],
      [["Esc"], "Leave a menu"],
    ],
    Actions: [...commands].map(([type, keys]) => [[...keys, ...longName(type)], named(type)]),
  };
}
