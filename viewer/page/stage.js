// One game, or two side by side, under one set of controls. Replays and live games both use it.

/** @import { Autopsy, Screen, Truth } from "./types.js" */
/** @import { HelpLine } from "./help.js" */
/** @import { Track } from "./track.js" */
import { h, isTyping, oncePerPaint } from "./dom.js";
import { showHelp } from "./help.js";
import { Pane } from "./pane.js";
import { Player } from "./player.js";
import { Search } from "./search.js";

/** @typedef {{ keys: string[], meaning: string, run: (which: number) => void }} Shortcut */

const KEY_NAMES = new Map(
  Object.entries({ " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" }),
);
/** Keys that also work, for NetHack's fingers and for keyboards that need Shift for a plus. */
const SYNONYMS = new Map(Object.entries({ h: "←", l: "→", k: "↑", j: "↓", "=": "+" }));

/**
 * @param {Player} player
 * @returns {Shortcut[]}
 */
function playerShortcuts(player) {
  const way = (/** @type {number} */ which) => (which === 0 ? -1 : 1);
  return [
    { keys: ["Space"], meaning: "Play or pause", run: () => player.toggle() },
    { keys: ["←", "→"], meaning: "One step", run: (which) => player.move(way(which)) },
    { keys: ["↑", "↓"], meaning: "10 steps", run: (which) => player.move(10 * way(which)) },
    { keys: ["PageUp", "PageDown"], meaning: "100 steps", run: (which) => player.move(100 * way(which)) },
    {
      keys: ["Home", "End"],
      meaning: "First or last step",
      run: (which) => player.seek(way(which) * Infinity),
    },
    {
      keys: ["[", "]"],
      meaning: "Previous or next sign on the timeline",
      run: (which) => player.seekMark(way(which)),
    },
    { keys: ["-", "+"], meaning: "Slower or faster", run: (which) => player.changeSpeed(way(which)) },
    { keys: ["g"], meaning: "Jump to a step", run: () => player.askForStep() },
  ];
}

/**
 * @typedef {object} StageOptions
 * @property {(step: number) => void} onMove
 * @property {(index: number, step: number) => Truth | undefined} [truthAt]
 * @property {(track: Track) => Autopsy | null} [autopsyOf]
 * @property {number | null} [parting]
 */

export class Stage {
  /** A screen may add its own. @type {Shortcut[]} */
  shortcuts;
  /** Draws before the next paint. */
  redraw = oncePerPaint(() => this.draw());
  #showsMarks = true;
  #truthAt;
  #search;

  /**
   * @param {Screen} screen
   * @param {Track[]} tracks
   * @param {StageOptions} options
   */
  constructor({ signal }, tracks, { onMove, truthAt, autopsyOf, parting }) {
    this.#truthAt = truthAt;
    this.player = new Player(tracks, () => {
      this.draw();
      onMove(this.player.step);
    });
    this.#search = new Search(tracks, this.player, this.redraw);
    const alone = tracks.length === 1;
    const onSeek = (/** @type {number} */ step) => this.player.seek(step);
    const controls = alone ? this.player.element : undefined;
    const search = alone ? this.#search.element : undefined;
    const onToggleMarks = () => {
      this.#showsMarks = !this.#showsMarks;
      this.draw();
    };
    this.panes = tracks.map(
      (track) =>
        new Pane(track, { onSeek, controls, search, onToggleMarks, parting, autopsy: autopsyOf?.(track) }),
    );
    const panes = h("div", { class: alone ? "single" : "pair" }, ...this.panes.map((pane) => pane.element));
    this.element = h(
      "div",
      { class: "stage" },
      !alone && h("div", { class: "card shared" }, this.player.element, this.#search.element),
      panes,
    );
    this.shortcuts = [
      ...playerShortcuts(this.player),
      { keys: ["/"], meaning: "Search notes and messages", run: () => this.#search.focus() },
      { keys: ["N", "n"], meaning: "Previous or next hit", run: (which) => this.#search.go(which ? 1 : -1) },
      { keys: ["m"], meaning: "Show or hide the bot's marks", run: onToggleMarks },
    ];
    addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener(
      "help",
      () =>
        showHelp({
          Replay: this.shortcuts.map(({ keys, meaning }) => /** @type {HelpLine} */ ([keys, meaning])),
        }),
      { signal },
    );
    signal.addEventListener("abort", () => this.player.pause());
  }

  draw() {
    const { step, last } = this.player;
    this.player.refresh();
    this.#search.refresh();
    this.panes.forEach((pane, index) =>
      pane.show(step, {
        truth: this.#truthAt?.(index, pane.track.clamp(step)),
        end: last,
        hits: this.#search.hits[index],
        showsMarks: this.#showsMarks,
      }),
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = KEY_NAMES.get(event.key) ?? SYNONYMS.get(event.key) ?? event.key;
    const shortcut = this.shortcuts.find(({ keys }) => keys.includes(key));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run(shortcut.keys.indexOf(key));
  }
}

/**
 * A screen's heading, with its buttons.
 * @param {string} title
 * @param {string} facts
 * @param {(HTMLElement | false | null)[]} buttons
 */
export function heading(title, facts, ...buttons) {
  document.title = `${title} · quaff`;
  return h(
    "header",
    { class: "heading" },
    h("div", {}, h("h1", {}, title), h("p", { class: "quiet" }, facts)),
    h("div", { class: "group" }, ...buttons),
  );
}
