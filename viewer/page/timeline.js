// HP and depth over a whole game, with its notable steps. Clicking or dragging seeks.

/** @import { MarkKind, Track } from "./track.js" */
import { fill, h, svg } from "./dom.js";
import { markKey, markRow } from "./marks.js";
import { branchName, describePlace, isSideBranch } from "./places.js";
import { capitalized, figure } from "./words.js";

/** The most points in a plot. Each stands for the lowest value of its steps, so no close call is lost. */
const POINTS = 600;
/** The most lines that stand for the hits of a search. */
const HIT_PLACES = 2000;
const TREMBLE_PIXELS = 8;

/**
 * A stepped line across a unit square.
 * @param {number[]} values One for each step.
 * @param {number} span The steps that the width stands for.
 * @param {(value: number) => number} toY
 */
function steppedPath(values, span, toY) {
  const stride = Math.ceil(values.length / POINTS);
  let path = "";
  for (let start = 0; start < values.length; start += stride) {
    const y = toY(Math.min(...values.slice(start, start + stride))).toFixed(3);
    path += start === 0 ? `M0 ${y}` : `H${(start / span).toFixed(4)}V${y}`;
  }
  return `${path}H${((values.length - 1) / span).toFixed(4)}`;
}

/** @param {number[]} values */
function highest(values) {
  return values.reduce((most, value) => Math.max(most, value), 1);
}

/**
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 */
function isSideways(from, to) {
  return Math.abs(to.clientX - from.clientX) > Math.max(TREMBLE_PIXELS, Math.abs(to.clientY - from.clientY));
}

/** @param {SVGElement[]} paths */
function plot(...paths) {
  return svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" }, ...paths);
}

export class Timeline {
  #lanes = h("div", { class: "lanes" });
  #labels = h("div", { class: "labels", "aria-hidden": "true" });
  #cursor = h("div", { class: "cursor" });
  #hits = h("div", { class: "hits" });
  #readout = h("span", { class: "readout" });
  #slider = h(
    "div",
    { class: "slider", role: "slider", tabindex: 0, "aria-label": "Timeline" },
    this.#hits,
    this.#lanes,
    this.#cursor,
  );
  #drawn = "";
  /** @type {{ hits?: number[], count?: number, span?: number }} */
  #drawnHits = {};
  #span = 1;
  #step = 0;
  /** In pixels, once the page is laid out. */
  #width = 0;
  #track;
  #pins;

  /**
   * @param {Track} track
   * @param {(step: number) => void} onSeek
   * @param {{ step: number, name: string }[]} pins Steps to flag, such as an autopsy's.
   */
  constructor(track, onSeek, pins) {
    this.#track = track;
    this.#pins = pins;
    const key = [
      ...markKey(track.branches.length > 0),
      ...pins.map(({ name }) => h("span", {}, h("b", { class: "pin-sign" }), name)),
    ];
    this.element = h(
      "section",
      { class: "timeline" },
      this.#labels,
      this.#slider,
      h("div", { class: "key" }, ...key, this.#readout),
    );
    new ResizeObserver(([{ contentRect }]) => {
      this.#width = contentRect.width;
      this.#draw();
    }).observe(this.#slider);
    /** A finger may only be scrolling the page. It seeks when it lifts, or moves sideways. @type {PointerEvent | undefined} */
    let touched;
    const grab = (/** @type {PointerEvent} */ event) => {
      touched = undefined;
      // A hand that trembles on a mark must not drag the replay off it.
      if (event.target instanceof Element && !event.target.closest("[data-steps]"))
        this.#slider.setPointerCapture(event.pointerId);
      onSeek(this.#stepUnder(event));
    };
    this.#slider.addEventListener("pointerdown", (event) =>
      event.pointerType === "mouse" ? grab(event) : (touched = event),
    );
    this.#slider.addEventListener("pointerup", (event) => touched && grab(event));
    this.#slider.addEventListener("pointercancel", () => (touched = undefined));
    this.#slider.addEventListener("pointermove", (event) => {
      if (touched && isSideways(touched, event)) grab(event);
      const step = this.#stepUnder(event);
      const index = step - track.first;
      fill(
        this.#readout,
        `step ${figure(step)} · HP ${track.hp[index]}/${track.maxHp[index]} · ${describePlace(track.placeAt(step))}`,
      );
      if (this.#slider.hasPointerCapture(event.pointerId)) onSeek(step);
    });
    this.#slider.addEventListener("pointerleave", () => fill(this.#readout));
  }

  /** @param {PointerEvent} event */
  #stepUnder({ target, clientX }) {
    // A mark that stands for several steps leads to each of them in turn.
    const steps = target instanceof HTMLElement && target.dataset.steps?.split(" ").map(Number);
    if (steps) return steps.find((step) => step > this.#step) ?? steps[0];
    const { left, width } = this.#slider.getBoundingClientRect();
    return this.#track.clamp(this.#track.first + Math.round(((clientX - left) / width) * this.#span));
  }

  /**
   * @param {number} step
   * @param {number} end The step at the right edge, which is later than the track's own if it is the shorter of two.
   * @param {number[]} [hits] The steps that a search has found.
   */
  show(step, end, hits) {
    const { first, last, marks } = this.#track;
    const content = `${last} ${end} ${marks.length}`;
    this.#step = step;
    this.#span = Math.max(1, end - first);
    if (this.#drawn !== content) this.#draw();
    this.#drawn = content;
    if (hits) this.#drawHits(hits);
    this.#place(this.#cursor, step);
    Object.assign(this.#slider, { ariaValueMin: first, ariaValueMax: last, ariaValueNow: step });
  }

  /**
   * @param {HTMLElement} element
   * @param {number} step
   */
  #place(element, step) {
    element.style.left = `${((step - this.#track.first) / this.#span) * 100}%`;
    return element;
  }

  #draw() {
    const { hp, maxHp, depth } = this.#track;
    const [mostHp, deepest] = [highest(maxHp), highest(depth)];
    const hpY = (/** @type {number} */ value) => 1 - Math.max(0, value) / mostHp;
    const hpLine = steppedPath(hp, this.#span, hpY);
    const top = depth.reduce((least, value) => Math.min(least, value), 1);
    const depthLine = steppedPath(depth, this.#span, (value) => (value - top + 0.5) / (deepest - top + 1));
    const pins = this.#pins.map(({ step, name }) =>
      this.#place(
        h("div", { class: "pin", "data-steps": step, title: `Step ${figure(step)}: ${name}` }),
        step,
      ),
    );
    fill(
      this.#labels,
      h("span", {}, "HP", h("small", {}, `0–${mostHp}`)),
      h("span", {}, "Depth", h("small", {}, deepest > top ? `${top}–${deepest}` : top)),
    );
    fill(
      this.#lanes,
      this.#marks(["potion", "death", "win", "end"]),
      this.#marks(["paralysis", "level"]),
      plot(
        svg("path", { class: "hp-area", d: `${hpLine}V1H0Z` }),
        svg("path", { class: "max-hp", d: steppedPath(maxHp, this.#span, hpY) }),
        svg("path", { class: "hp", d: hpLine }),
      ),
      h(
        "div",
        { class: "depths" },
        ...this.#sideBranches(),
        plot(svg("path", { class: "depth", d: depthLine })),
      ),
      this.#marks(["down", "up", "branch"]),
      ...pins,
    );
  }

  /** @param {number[]} hits A game that is still arriving adds to the same list. */
  #drawHits(hits) {
    const [drawn, span] = [this.#drawnHits, this.#span];
    if (drawn.hits === hits && drawn.count === hits.length && drawn.span === span) return;
    this.#drawnHits = { hits, count: hits.length, span };
    const points = new Set(hits.map((step) => Math.round(((step - this.#track.first) / span) * HIT_PLACES)));
    const d = [...points].map((point) => `M${point / HIT_PLACES} 0V1`).join("");
    fill(this.#hits, hits.length > 0 && plot(svg("path", { d })));
  }

  /** A named band behind the plot of depth, for each stay outside the main dungeon. */
  #sideBranches() {
    const { branches, last } = this.#track;
    return branches.flatMap(({ step, branch }, index) => {
      if (!isSideBranch(branch)) return [];
      const band = h("div", { class: "branch", title: branchName(branch) }, capitalized(branch));
      band.style.width = `${(((branches[index + 1]?.step ?? last) - step) / this.#span) * 100}%`;
      return this.#place(band, step);
    });
  }

  /** @param {MarkKind[]} kinds */
  #marks(kinds) {
    const marks = this.#track.marks.filter(({ kind }) => kinds.includes(kind));
    return markRow(marks, (step) => (step - this.#track.first) / this.#span, this.#width);
  }
}
