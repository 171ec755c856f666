// A scenario's goal, as a sentence.

import { figure, spaced } from "./words.js";

/** @type {Map<unknown, (goal: Record<string, unknown>) => string>} */
const GOALS = new Map(
  Object.entries({
    survive: ({ turns }) => `survive for ${figure(turns)} ${turns === 1 ? "turn" : "turns"}`,
    kill_all: () => "kill every hostile monster",
    reach_depth: ({ depth }) => `go down to depth ${figure(depth)}`,
    max_hp: ({ at_least }) => `raise your maximum HP to ${figure(at_least)}`,
    amulet: () => "find the Amulet of Yendor and pick it up",
  }),
);

/** @param {Record<string, unknown> | null} [goal] */
export function describeGoal(goal) {
  if (!goal) return "This game has no goal.";
  return `Goal: ${GOALS.get(goal.type)?.(goal) ?? spaced(goal.type)}.`;
}
