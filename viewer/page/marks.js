// The signs for notable steps on a timeline. Marks that would cover each other are drawn as one group.

/** @import { Mark, MarkKind } from "./track.js" */
import { h } from "./dom.js";
import { figure } from "./words.js";

/** @type {Record<MarkKind, { sign: string, name: string }>} */
const KINDS = {
  potion: { sign: "!", name: "potion" },
  paralysis: { sign: "×", name: "paralysis" },
  level: { sign: "+", name: "experience level" },
  down: { sign: ">", name: "went down" },
  up: { sign: "<", name: "went up" },
  branch: { sign: "»", name: "changed branch" },
  death: { sign: "†", name: "death" },
  win: { sign: "✓", name: "win" },
  end: { sign: "■", name: "other ending" },
};
const SIGN_PIXELS = 12;
const DIGIT_PIXELS = 6;
/** The most marks that a sign's tooltip tells of. */
const MOST_TOLD = 12;

/** Marks that are drawn together: one sign for each kind, with a count if it stands for several. */
class Group {
  /** @type {Map<MarkKind, Mark[]>} */
  #kinds = new Map();
  #from;
  #to;
  #rowWidth;

  /**
   * @param {Mark} mark
   * @param {number} x
   * @param {number} rowWidth
   */
  constructor(mark, x, rowWidth) {
    this.#kinds.set(mark.kind, [mark]);
    this.#from = this.#to = x;
    this.#rowWidth = rowWidth;
  }

  get width() {
    return [...this.#kinds.values()].reduce((sum, marks) => sum + signWidth(marks), 0);
  }

  /** A group is centered on its marks, and stands out from the row by half a sign at most. */
  get left() {
    const centered = (this.#from + this.#to - this.width) / 2;
    return Math.max(-SIGN_PIXELS / 2, Math.min(centered, this.#rowWidth + SIGN_PIXELS / 2 - this.width));
  }

  /** @param {Group} next */
  absorb(next) {
    for (const [kind, marks] of next.#kinds)
      this.#kinds.set(kind, (this.#kinds.get(kind) ?? []).concat(marks));
    this.#to = next.#to;
    return this;
  }

  node() {
    const node = h("span", {}, ...[...this.#kinds.values()].map(signNode));
    node.style.left = `${this.left}px`;
    return node;
  }
}

/** @param {Mark[]} marks */
function signWidth({ length }) {
  return SIGN_PIXELS + (length > 1 ? String(length).length * DIGIT_PIXELS : 0);
}

/** @param {Mark[]} marks Of one kind. */
function signNode(marks) {
  const [{ kind }] = marks;
  const told = marks.slice(0, MOST_TOLD).map(({ step, label }) => `Step ${figure(step)}: ${label}`);
  if (marks.length > MOST_TOLD) told.push(`and ${figure(marks.length - MOST_TOLD)} more`);
  const node = h(
    "b",
    { "data-kind": kind, "data-steps": marks.map(({ step }) => step).join(" "), title: told.join("\n") },
    KINDS[kind].sign,
    marks.length > 1 && h("small", {}, marks.length),
  );
  node.style.width = `${signWidth(marks)}px`;
  return node;
}

/**
 * @param {Mark[]} marks In order of step.
 * @param {(step: number) => number} shareOf How far along the row a step lies, from 0 to 1.
 * @param {number} width The row's, in pixels.
 */
export function markRow(marks, shareOf, width) {
  /** @type {Group[]} */
  const groups = [];
  for (const mark of marks) {
    let group = new Group(mark, shareOf(mark.step) * width, width);
    for (let last = groups.at(-1); last && last.left + last.width > group.left; last = groups.at(-1)) {
      groups.pop();
      group = last.absorb(group);
    }
    groups.push(group);
  }
  return h("div", { class: "marks" }, ...groups.map((group) => group.node()));
}

/**
 * What each sign means.
 * @param {boolean} hasBranches
 */
export function markKey(hasBranches) {
  const kinds = Object.entries(KINDS).filter(([kind]) => hasBranches || kind !== "branch");
  return kinds.map(([kind, { sign, name }]) => h("span", {}, h("b", { "data-kind": kind }, sign), name));
}
