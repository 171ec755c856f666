// All that is shown of one game at one step.

/** @import { Autopsy, Frame, Square, Truth } from "./types.js" */
/** @import { Hits } from "./search.js" */
/** @import { Track } from "./track.js" */
import { autopsyCard } from "./autopsy.js";
import { button, fill, h } from "./dom.js";
import { engineAndRules, engineOf } from "./engines.js";
import { HEIGHT, WIDTH } from "./frames.js";
import { Log } from "./log.js";
import { MapView } from "./map.js";
import { cards, inventoryCard, messages, status } from "./panels.js";
import { isSamePlace } from "./places.js";
import { Timeline } from "./timeline.js";

/**
 * A small drawn map is shown large. A generated level gets the whole grid.
 * @param {Track} track
 * @param {Frame} frame
 * @returns {Square}
 */
function sizeOf(track, frame) {
  const { header } = track;
  // Without the scenario, a world in which nothing spawns is taken to be drawn.
  const drawn = header.scenario ? header.scenario.map : header.task?.world?.spawning === false && "";
  if (typeof drawn !== "string" || !isSamePlace(frame, track.placeAt(track.first)))
    return { x: WIDTH, y: HEIGHT };
  const known = frame.map.map((row) => row.replaceAll("`", " "));
  const widths = [drawn.replace(/^\n/, "").split("\n"), known].map((rows) =>
    rows.slice(0, HEIGHT).map((row) => row.trimEnd().length),
  );
  const height = (/** @type {number[]} */ rows) => rows.findLastIndex(Boolean) + 1;
  return {
    x: Math.min(WIDTH, Math.max(...widths.flat(), frame.hero.x + 1, track.markedSize.x)),
    y: Math.min(HEIGHT, Math.max(...widths.map(height), frame.hero.y + 1, track.markedSize.y)),
  };
}

/** @param {Track} track */
export function factsOf({ header }) {
  const { seed, rules, scenario, about, observation } = header;
  const facts = [
    seed ? `seed ${seed}` : seed === null && "seed sealed",
    engineAndRules({ engine: engineOf(header), rules }),
    observation.hero.role,
    about ?? scenario?.description,
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * @typedef {object} PaneOptions
 * @property {(step: number) => void} onSeek
 * @property {(square: Square) => void} [onPick]
 * @property {HTMLElement} [controls] They go under the map.
 * @property {HTMLElement} [search] It goes above the list of steps.
 * @property {() => void} [onToggleMarks] Without it, the pane has no switch for the bot's marks.
 * @property {Autopsy | null} [autopsy]
 * @property {number | null} [parting] The step at which another game acts differently.
 */

export class Pane {
  #status = h("div", { class: "status" });
  #messages = h("div", { class: "messages" });
  #cards = h("div", { class: "cards" });
  #pack = h("div", { class: "pack" });
  #verdict = h("div", { class: "verdict" });
  #marksSwitch;
  #log;
  #timeline;
  #autopsy;
  #onSeek;

  /**
   * @param {Track} track
   * @param {PaneOptions} options
   */
  constructor(track, { onSeek, onPick, controls, search, onToggleMarks, autopsy, parting }) {
    this.track = track;
    this.#autopsy = autopsy;
    this.#onSeek = onSeek;
    const pins = autopsy ? [{ step: autopsy.step, name: "autopsy" }] : [];
    if (typeof parting === "number") pins.push({ step: parting, name: "first difference" });
    this.map = new MapView(onPick);
    this.#log = new Log(track, onSeek, search);
    this.#timeline = new Timeline(track, onSeek, pins);
    const sights = [
      ["seen", "in sight"],
      ["remembered", "remembered"],
      ["revealed", "hidden"],
    ];
    const key = h(
      "div",
      { class: "key sights" },
      ...sights.map(([sight, name]) =>
        h("span", { "data-sight": sight }, h("b", { class: `ink-ground ${sight}` }, "."), name),
      ),
    );
    this.#marksSwitch =
      onToggleMarks && button("Bot's marks", onToggleMarks, { class: "marks-switch", hidden: true });
    const legend = this.#marksSwitch ? h("div", { class: "legend" }, key, this.#marksSwitch) : key;
    const caption = h("div", { class: "caption" }, this.#messages, legend);
    this.board = h(
      "section",
      { class: "card board" },
      h("div", { class: "scene" }, this.#status, this.map.element, caption, controls),
      this.#timeline.element,
    );
    this.element = h(
      "div",
      { class: "pane" },
      this.board,
      h("div", { class: "side" }, this.#verdict, this.#log.element, this.#pack),
      this.#cards,
    );
  }

  /**
   * @param {number} wanted
   * @param {{ truth?: Truth, end?: number, hits?: Hits, showsMarks?: boolean }} options
   */
  show(wanted, { truth, end = this.track.last, hits, showsMarks = false } = {}) {
    const step = this.track.clamp(wanted);
    const frame = this.track.frameAt(step);
    fill(this.#status, ...status(frame));
    const said = h("p", {}, ...messages(frame, this.track.outcomeAt(step)));
    if (!said.isEqualNode(this.#messages.firstChild)) {
      fill(this.#messages, said);
      requestAnimationFrame(() => (this.#messages.scrollTop = 0));
    }
    fill(this.#cards, ...cards(frame, truth));
    // An unchanged list is left alone, so that it stays where it was scrolled to.
    const pack = inventoryCard(frame, truth);
    if (!pack.isEqualNode(this.#pack.firstChild)) fill(this.#pack, pack);
    fill(this.#verdict, this.#autopsy && autopsyCard(this.#autopsy, this.track, step, this.#onSeek));
    const { marks, isEarlier } = this.track.botMarksAt(step);
    this.map.show(frame, truth, sizeOf(this.track, frame), showsMarks ? marks : []);
    this.map.element.classList.toggle("earlier-marks", isEarlier);
    Object.assign(this.#marksSwitch ?? {}, {
      hidden: this.track.markedSize.x === 0,
      ariaPressed: String(showsMarks),
      title: `The squares that the bot marked with its ${isEarlier ? "last" : "next"} action (m)`,
    });
    this.#log.show(step, this.#autopsy?.step === step, hits?.pattern ?? null);
    this.#timeline.show(step, end, hits?.steps);
    this.element.dataset.step = String(step);
    this.element.toggleAttribute("data-revealed", truth !== undefined);
  }
}
