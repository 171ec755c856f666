// The place in a replay, and the controls that move it.

/** @import { Track } from "./track.js" */
import { button, fill, h, select, svg } from "./dom.js";
import { figure } from "./words.js";

/** In steps a second. */
const SPEEDS = [1, 2, 5, 10, 25, 100, 500, 2500];
const USUAL_SPEED = 10;

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10.5 2.5 12 4 8 8l4 4-1.5 1.5L5 8z",
  play: "M4 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  forward: "M5.5 2.5 4 4l4 4-4 4 1.5 1.5L11 8z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
};

/** @param {keyof ICONS} name */
function icon(name) {
  return svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * @param {keyof ICONS} name
 * @param {string} label
 * @param {string} key
 * @param {() => void} action
 */
function iconButton(name, label, key, action) {
  return button(icon(name), action, { class: "icon", "aria-label": label, title: `${label} (${key})` });
}

export class Player {
  #toggle = iconButton("play", "Play", "Space", () => this.toggle());
  #speed = select(
    SPEEDS.map((speed) => [String(speed), `${figure(speed)} ${speed === 1 ? "step" : "steps"}/s`]),
    String(USUAL_SPEED),
    { "aria-label": "Speed" },
  );
  #jump = h("input", {
    type: "text",
    inputmode: "numeric",
    "aria-label": "Step",
    title: "Jump to a step (g)",
  });
  #total = h("span", { class: "quiet" });
  /** The step asked for. It may lie beyond the last one of a game that is still arriving. */
  goal = 0;
  #playing = false;
  #animation = 0;
  #tracks;
  #onMove;

  /**
   * @param {Track[]} tracks
   * @param {() => void} onMove
   */
  constructor(tracks, onMove) {
    this.#tracks = tracks;
    this.#onMove = onMove;
    this.#toggle.classList.add("primary");
    this.#speed.addEventListener("change", () => this.#speed.blur());
    this.#jump.addEventListener("focus", () => this.#jump.select());
    this.#jump.addEventListener("blur", () => this.refresh());
    this.#jump.addEventListener("keydown", ({ key }) => {
      const step = Number.parseInt(this.#jump.value.replaceAll(",", ""));
      if (key === "Enter" || key === "Escape") this.#jump.blur();
      if (key === "Enter" && !Number.isNaN(step)) this.seek(step);
    });
    const buttons = [
      iconButton("first", "First step", "Home", () => this.seek(this.first)),
      iconButton("back", "Step back", "←", () => this.move(-1)),
      this.#toggle,
      iconButton("forward", "Step forward", "→", () => this.move(1)),
      iconButton("last", "Last step", "End", () => this.seek(Infinity)),
    ];
    this.element = h(
      "div",
      { class: "player" },
      h("div", { class: "group" }, ...buttons),
      h("label", { class: "jump" }, "Step", this.#jump, this.#total),
      this.#speed,
    );
  }

  get step() {
    return Math.max(this.first, Math.min(this.last, this.goal));
  }

  get first() {
    return Math.min(...this.#tracks.map((track) => track.first));
  }

  get last() {
    return Math.max(...this.#tracks.map((track) => track.last));
  }

  /**
   * Goes to a step and pauses there.
   * @param {number} step
   */
  seek(step) {
    this.pause();
    this.#goTo(step);
  }

  /** @param {number} steps */
  move(steps) {
    this.seek(this.step + steps);
  }

  /** @param {1 | -1} way */
  seekMark(way) {
    const distances = this.#tracks.flatMap((track) =>
      track.marks.map(({ step }) => (step - this.step) * way),
    );
    this.move(
      way *
        distances.reduce(
          (nearest, distance) => (distance > 0 ? Math.min(nearest, distance) : nearest),
          Infinity,
        ),
    );
  }

  /** @param {1 | -1} way */
  changeSpeed(way) {
    this.#speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, this.#speed.selectedIndex + way));
  }

  askForStep() {
    this.#jump.focus();
  }

  toggle() {
    if (this.#playing) return this.pause();
    if (this.step === this.last) this.#goTo(this.first);
    this.#setPlaying(true);
    let [then, owed] = [performance.now(), 0];
    const tick = () => {
      // A hidden tab gets no frames, and should not leap ahead on its return.
      owed += (Math.min(performance.now() - then, 250) / 1000) * Number(this.#speed.value);
      then = performance.now();
      if (owed >= 1) this.#goTo(this.step + Math.floor(owed));
      owed %= 1;
      if (this.step === this.last) this.pause();
      else this.#animation = requestAnimationFrame(tick);
    };
    this.#animation = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.#animation);
    if (this.#playing) this.#setPlaying(false);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    const label = playing ? "Pause" : "Play";
    Object.assign(fill(this.#toggle, icon(playing ? "pause" : "play")), {
      ariaLabel: label,
      title: `${label} (Space)`,
    });
  }

  /** @param {number} step */
  #goTo(step) {
    this.goal = step;
    this.#onMove();
  }

  refresh() {
    if (document.activeElement !== this.#jump) this.#jump.value = String(this.step);
    fill(this.#total, `of ${figure(this.last)}`);
  }
}
