// What the hero could not know. It comes in blocks of steps, each a patch on the step before.

/** @import { Truth } from "./types.js" */
/** @import { Source } from "./sources.js" */
import { config } from "./config.js";

const BLOCKS_KEPT = 8;

/** @param {object[]} patches A list's patch holds its `length` and the entries that changed. */
function unfold(patches) {
  /** @type {Record<string, any>} */
  let truth = {};
  return patches.map((patch) => {
    truth = { ...truth };
    for (const [name, change] of Object.entries(patch)) {
      truth[name] = name === "hero" ? change : Object.assign([...(truth[name] ?? [])], change);
    }
    return /** @type {Truth} */ (truth);
  });
}

export class Truths {
  /** Null while a block is on its way. @type {Map<number, Truth[] | null>} */
  #blocks = new Map();
  #source;
  #onLoad;
  #onError;

  /**
   * @param {Source} source
   * @param {() => void} onLoad
   * @param {(error: unknown) => void} onError
   */
  constructor(source, onLoad, onError) {
    this.#source = source;
    this.#onLoad = onLoad;
    this.#onError = onError;
  }

  /**
   * Gives nothing until the step's block has loaded.
   * @param {number} step
   */
  at(step) {
    const { first, last } = this.#source.track;
    const block = Math.floor((step - first) / config.truth_block);
    this.#load(block);
    // Fetched ahead, so that playing does not flicker at the seam.
    if (first + (block + 1) * config.truth_block <= last) this.#load(block + 1);
    return this.#blocks.get(block)?.[(step - first) % config.truth_block];
  }

  /** @param {number} block */
  async #load(block) {
    if (this.#blocks.has(block)) return;
    this.#blocks.set(block, null);
    const stale = [...this.#blocks.keys()].filter((other) => Math.abs(other - block) > BLOCKS_KEPT);
    for (const other of stale) this.#blocks.delete(other);
    try {
      this.#blocks.set(block, unfold(await this.#source.truth(block)));
      this.#onLoad();
    } catch (error) {
      this.#blocks.delete(block);
      this.#onError(error);
    }
  }
}
