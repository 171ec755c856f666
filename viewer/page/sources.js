// Where a replay comes from: the page itself if it was exported, or else `quaff view`.

/** @import { Forfeit, PackedGame, Review } from "./types.js" */
/** @import { Track } from "./track.js" */
import { get } from "./api.js";
import { config } from "./config.js";
import { messageOf } from "./dom.js";
import { RecordingReader } from "./recording.js";

/** Reading gives way to the user this often. */
const SLICE_MS = 40;
/** A file that takes longer is shown while the rest of it is read. */
const SHOW_AFTER_MS = 300;

/**
 * @typedef {object} Source
 * @property {Track} track It grows until `whole` resolves.
 * @property {Promise<Track>} whole
 * @property {Promise<Review>} review It never rejects.
 * @property {boolean} isAutopsyOutdated Whether the file was written again, with another game.
 * @property {(block: number) => Promise<object[]>} truth
 */

/** @param {string} packed */
function unpack(packed) {
  const characters = atob(packed);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * @param {RecordingReader} reader
 * @param {Response} response
 * @param {string | null} damage
 */
async function readAll(reader, response, damage) {
  const pieces = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const broken = { done: true, value: undefined };
  let rested = performance.now();
  for (;;) {
    const piece = await pieces?.read().catch(() => broken);
    if (piece?.value === undefined)
      return reader.finish(piece === broken ? "the rest did not arrive" : damage);
    reader.read(piece.value);
    // A hidden tab's timers are slowed, and no one is waiting on it.
    if (performance.now() - rested > SLICE_MS && !document.hidden) {
      await pause(0);
      rested = performance.now();
    }
  }
}

/**
 * @param {string} name
 * @param {Response} response
 * @param {string | null} damage
 * @param {Forfeit | null} forfeit
 */
async function readTrack(name, response, damage, forfeit) {
  const reader = new RecordingReader(name, forfeit);
  const whole = readAll(reader, response, damage);
  do await Promise.race([whole, pause(SHOW_AFTER_MS)]);
  while (!reader.track);
  return { track: reader.track, whole };
}

/**
 * @param {PackedGame} game
 * @returns {Promise<Source>}
 */
async function openPacked({ name, text, damage, review, truth }) {
  return {
    ...(await readTrack(name, unpack(text), damage, null)),
    review: Promise.resolve(review),
    isAutopsyOutdated: false,
    truth: (block) => unpack(truth[block]).json(),
  };
}

/**
 * @param {string} game
 * @param {AbortSignal} signal
 * @returns {Promise<Source>}
 */
export async function openRecording(game, signal) {
  if (config.mode === "export") {
    const packed = config.games.find(({ name }) => name === game);
    if (!packed) throw new Error(`This page holds no game called ${game}.`);
    return openPacked(packed);
  }
  const response = await get("viewer/recording", { game }, signal);
  /** @type {{ digest: string, damage: string | null, forfeit: Forfeit | null, is_autopsy_outdated: boolean }} */
  const about = JSON.parse(new URLSearchParams(response.headers.get("quaff-about") ?? "").get("json") ?? "");
  const { track, whole } = await readTrack(game, response, about.damage, about.forfeit);
  // With the digest, the server refuses to answer about a file that has been written again since.
  const ask = async (/** @type {string} */ path, query = {}) =>
    (await get(path, { game, digest: about.digest, ...query }, signal)).json();
  const unchecked = (/** @type {unknown} */ error) => {
    const why = messageOf(error).replace(/\.$/, "");
    return { no_reveal: why, warning: `has not been checked: ${why}` };
  };
  return {
    track,
    whole,
    review: whole.then(() => ask("viewer/review")).catch(unchecked),
    isAutopsyOutdated: about.is_autopsy_outdated,
    truth: (block) => ask("viewer/truth", { block: String(block) }),
  };
}
