// Where a replay comes from: the page itself if it was exported, or else `quaff view`.

/** @import { PackedGame, Review } from "./types.js" */
/** @import { Track } from "./track.js" */
import { get } from "./api.js";
import { config } from "./config.js";
import { RecordingReader } from "./recording.js";

/**
 * @typedef {object} Source
 * @property {Track} track
 * @property {() => Promise<Review>} review
 * @property {(block: number) => Promise<object[]>} truth
 */

/** @param {string} packed */
function unpack(packed) {
  const characters = atob(packed);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * @param {string} name
 * @param {Response} response
 * @param {string | null} damage
 */
async function readTrack(name, response, damage) {
  const reader = new RecordingReader(name);
  const pieces = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let piece = await pieces?.read(); piece?.done === false; piece = await pieces?.read())
    reader.read(piece.value);
  return reader.finish(damage);
}

/**
 * @param {PackedGame} game
 * @returns {Promise<Source>}
 */
async function openPacked({ name, text, damage, review, truth }) {
  return {
    track: await readTrack(name, unpack(text), damage),
    review: async () => review,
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
  return {
    track: await readTrack(game, response, response.headers.get("quaff-damage")),
    review: async () => (await get("viewer/review", { game })).json(),
    truth: async (block) => (await get("viewer/truth", { game, block: String(block) })).json(),
  };
}
