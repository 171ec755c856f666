// One game's steps, indexed so that any of them can be shown at once.

/** @import { Forfeit, Frame, GameEvent, Header, Outcome, Step } from "./types.js" */
import { asText } from "./dom.js";
import { advance, botMarksOf, checkDelta, copyFrame, frameFrom, isObject } from "./frames.js";
import { describePlace, isSamePlace } from "./places.js";
import { capitalized, describeOutcome, fingerprint, messagesOf } from "./words.js";

/** A whole frame is kept this often, so a seek applies fewer deltas than this. */
const KEYFRAME_INTERVAL = 32;

/** @typedef {"potion" | "paralysis" | "down" | "up" | "branch" | "level" | "death" | "win" | "end"} MarkKind */
/** @typedef {{ step: number, kind: MarkKind, label: string }} Mark */

/**
 * @param {GameEvent} event
 * @returns {MarkKind | undefined}
 */
function markFor(event) {
  switch (event.type) {
    case "quaffed":
    case "potion_hit":
      return "potion";
    case "threw":
      return event.item?.class === "potion" ? "potion" : undefined;
    case "condition_started":
      return event.condition === "paralyzed" ? "paralysis" : undefined;
    case "level_changed":
      return "level";
    default:
      return undefined;
  }
}

export class Track {
  /** Steps read from a file stay text until shown, which keeps a long game small. @type {(string | Step)[]} */
  #steps = [];
  /** @type {Frame[]} */
  #keyframes = [];
  /** Whole observations that take the place of what the deltas give. @type {Map<number, Frame>} */
  #restarts = new Map();
  /** @type {number[]} */
  hp = [];
  /** @type {number[]} */
  maxHp = [];
  /** @type {number[]} */
  depth = [];
  /** Each stay in a branch, with the step at which it begins. @type {{ step: number, branch: string }[]} */
  branches = [];
  /** @type {Mark[]} */
  marks = [];
  /** The note and the messages of each step, for searches. @type {string[]} */
  words = [];
  /** How many columns and rows it takes to show all of the bot's marks. */
  markedSize = { x: 0, y: 0 };
  /** Why the steps stop short. @type {string | null} */
  damage = null;
  /** How a game stopped that did not reach its own end, as when its bot crashed. @type {Outcome | null} */
  #stop = null;
  /** @type {Forfeit | null} */
  forfeit = null;

  /**
   * @param {string} name
   * @param {Header} header
   */
  constructor(name, header) {
    this.name = name;
    this.header = header;
    this.first = Number.isInteger(header.step) ? Number(header.step) : 0;
    /** The last start from which the game can be played again. */
    this.origin = { header, step: this.first };
    /** The frame of the last step. It changes in place. */
    this.latest = frameFrom(header.observation);
    this.#index(false, "");
  }

  get last() {
    return this.first + this.#steps.length;
  }

  /**
   * Adds the next step. Throws, and changes nothing, if it is malformed.
   * @param {Step} step
   * @param {string} [text] Its line in a file.
   */
  append(step, text) {
    if (step.step !== this.last + 1)
      throw new Error(`it holds step ${asText(step.step)}, where step ${this.last + 1} is due`);
    if (!isObject(step.action)) throw new Error("it has no action");
    checkDelta(step.delta);
    const { monsters, outcome } = this.latest;
    this.#steps.push(text ?? step);
    advance(this.latest, step.delta);
    if (step.delta.monsters) this.#markFrozen(monsters);
    this.#index(outcome !== null, asText(step.note));
    for (const { x, y } of botMarksOf(step)) {
      this.markedSize.x = Math.max(this.markedSize.x, x + 1);
      this.markedSize.y = Math.max(this.markedSize.y, y + 1);
    }
  }

  /**
   * Begins a new segment at the last step.
   * @param {Header} header
   */
  restart(header) {
    this.latest = frameFrom(header.observation);
    this.#restarts.set(this.last, copyFrame(this.latest));
    this.origin = { header, step: this.last };
  }

  /**
   * A track of the same game that ends at an earlier step.
   * @param {number} last
   */
  upTo(last) {
    const track = new Track(this.name, this.header);
    while (track.last < last) track.append(/** @type {Step} */ (this.stepAt(track.last + 1)));
    return track;
  }

  /**
   * Says why no more steps follow. A game that reached its own end keeps that outcome.
   * @param {Outcome} outcome
   */
  stop(outcome) {
    if (this.latest.outcome || this.#stop) return;
    this.#stop = outcome;
    this.marks.push({ step: this.last, kind: "end", label: describeOutcome(outcome) });
  }

  /** @param {number} step */
  outcomeAt(step) {
    return step === this.last ? (this.latest.outcome ?? this.#stop) : null;
  }

  /** @param {number} step */
  placeAt(step) {
    const branch = this.branches.findLast((stay) => stay.step <= step)?.branch;
    return { depth: this.depth[step - this.first], branch };
  }

  /**
   * The marks that belong on the map of a step: those that the bot answered it with. The last step has
   * no answer, as when a game is followed live, and so it gets the marks of the step before.
   * @param {number} step
   */
  botMarksAt(step) {
    const isEarlier = step === this.last && step > this.first;
    if (isEarlier && !isSamePlace(this.placeAt(step - 1), this.latest)) return { marks: [], isEarlier };
    return { marks: botMarksOf(this.stepAt(isEarlier ? step : step + 1)), isEarlier };
  }

  /**
   * @param {boolean} wasOver
   * @param {string} note
   */
  #index(wasOver, note) {
    const { hero, depth, branch, events, outcome } = this.latest;
    const step = this.last;
    const before = step > this.first ? this.placeAt(step - 1) : this.latest;
    if (this.#steps.length % KEYFRAME_INTERVAL === 0) this.#keyframes.push(copyFrame(this.latest));
    this.hp.push(Number(hero.hp) || 0);
    this.maxHp.push(Number(hero.max_hp) || 0);
    this.depth.push(depth);
    this.words.push(`${note}\n${messagesOf(events)}`);
    if (branch && branch !== this.branches.at(-1)?.branch) this.branches.push({ step, branch });
    for (const event of events) {
      const kind = markFor(event);
      if (kind) this.marks.push({ step, kind, label: asText(event.text || kind) });
    }
    if (!isSamePlace(before, this.latest)) {
      const kind = branch !== before.branch ? "branch" : depth > before.depth ? "down" : "up";
      this.marks.push({ step, kind, label: capitalized(describePlace(this.latest)) });
    }
    if (outcome && !wasOver)
      this.marks.push({
        step,
        kind: outcome.type === "died" ? "death" : outcome.type === "won" ? "win" : "end",
        label: describeOutcome(outcome),
      });
  }

  /** @param {Frame["monsters"]} before */
  #markFrozen(before) {
    /** @param {Frame["monsters"][number]} monster */
    const isImmobile = ({ conditions }) => Array.isArray(conditions) && conditions.includes("immobile");
    const isNewlyFrozen = (/** @type {Frame["monsters"][number]} */ monster) =>
      isImmobile(monster) && before.some((earlier) => earlier.id === monster.id && !isImmobile(earlier));
    if (this.latest.monsters.some(isNewlyFrozen))
      this.marks.push({ step: this.last, kind: "paralysis", label: "A monster can no longer move." });
  }

  /** @param {number} step */
  clamp(step) {
    return Math.max(this.first, Math.min(this.last, step));
  }

  /**
   * The action that led to a step, and what came of it.
   * @param {number} step
   * @returns {Step | undefined}
   */
  stepAt(step) {
    const entry = this.#steps[step - this.first - 1];
    return typeof entry === "string" ? JSON.parse(entry) : entry;
  }

  /** @param {number} wanted */
  frameAt(wanted) {
    const step = this.clamp(wanted);
    const index = Math.floor((step - this.first) / KEYFRAME_INTERVAL);
    const start = this.first + index * KEYFRAME_INTERVAL;
    let frame = copyFrame(this.#restarts.get(start) ?? this.#keyframes[index]);
    for (let next = start + 1; next <= step; next++) {
      const restart = this.#restarts.get(next);
      if (restart) frame = copyFrame(restart);
      else advance(frame, this.stepAt(next)?.delta ?? {});
    }
    return frame;
  }

  /**
   * The first step that two games answer with different actions, or null if none.
   * @param {Track} other
   */
  partsFrom(other) {
    for (let step = Math.max(this.first, other.first) + 1; ; step++) {
      const line = this.#steps[step - this.first - 1];
      if (line !== undefined && line === other.#steps[step - other.first - 1]) continue;
      const [ours, theirs] = [this.stepAt(step), other.stepAt(step)];
      if (!ours || !theirs) return null;
      if (fingerprint(ours.action) !== fingerprint(theirs.action)) return step - 1;
    }
  }
}
