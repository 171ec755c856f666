// Brings a game to a step of a recording, so that a person can go on from there.

/** @import { Track } from "./track.js" */
import { playAll, request, startAgain } from "./client.js";
import { engineOf } from "./engines.js";
import { frameFrom } from "./frames.js";
import { openRecording } from "./sources.js";

/** @type {Track | undefined} */
let handedOver;

/**
 * Names the game on show as the one to take over next. Its file may hold another game by now.
 * @param {Track} track
 */
export function handOver(track) {
  handedOver = track;
}

/**
 * @param {string} name Of a recording.
 * @param {AbortSignal} signal
 */
export async function trackToTakeOver(name, signal) {
  const track = handedOver;
  handedOver = undefined;
  return track?.name === name ? track : (await openRecording(name, signal)).whole;
}

/**
 * Sends the recorded actions again.
 * @param {Track} track
 * @param {number} step
 * @returns {Promise<string>} A snapshot of the game at that step.
 */
export async function snapshotAt(track, step) {
  const { header, step: origin } = track.origin;
  const beginning = header.snapshot
    ? { snapshot: header.snapshot }
    : { scenario: header.scenario, seed: header.seed };
  const fields = { view: "delta", engine: engineOf(header), ...beginning };
  const started = step >= origin && (await startAgain(fields, header.revision));
  if (!started)
    throw new Error("This step was played by another revision of the rules, so it cannot be taken over.");
  const { session } = started;
  try {
    const actions = Array.from({ length: step - origin }, (_, index) => track.stepAt(origin + index + 1));
    await playAll(
      session,
      actions.flatMap((recorded) => recorded?.action ?? []),
    );
    const { observation } = await request({ type: "observe", session });
    const [recorded, replayed] = [track.frameAt(step), frameFrom(observation)].map((frame) =>
      JSON.stringify([frame.turn, frame.map, frame.hero.hp]),
    );
    if (recorded !== replayed)
      throw new Error("Played again, the recording's actions lead elsewhere, so it cannot be taken over.");
    return (await request({ type: "snapshot", session })).snapshot;
  } finally {
    await request({ type: "close", session });
  }
}
