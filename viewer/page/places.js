// Which level the hero is on. Levels in two branches of the dungeon can have the same depth.

import { capitalized } from "./words.js";

/** @typedef {{ depth: number, branch?: string | null }} Place */

const BRANCH_NAMES = new Map(
  Object.entries({
    main: "Dungeons of Doom",
    mines: "Gnomish Mines",
    ludios: "Fort Ludios",
    tower: "Vlad's Tower",
    planes: "Elemental Planes",
  }),
);

/** @param {string} branch */
export function branchName(branch) {
  return BRANCH_NAMES.get(branch) ?? capitalized(branch);
}

/**
 * @param {Place["branch"]} branch
 * @returns {branch is string}
 */
export function isSideBranch(branch) {
  return Boolean(branch) && branch !== "main";
}

/** @param {Place} place */
export function describePlace({ depth, branch }) {
  return branch ? `depth ${depth}, ${branchName(branch)}` : `depth ${depth}`;
}

/**
 * @param {Place} one
 * @param {Place} other
 */
export function isSamePlace(one, other) {
  return one.depth === other.depth && one.branch === other.branch;
}
