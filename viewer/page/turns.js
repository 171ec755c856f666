// The round of a game by hand: read a command, send it, and show what came of it.

/** @import { Prompts } from "./prompts.js" */
/** @import { Session } from "./session.js" */
/** @import { Action } from "./types.js" */
import { Disconnected, Refused } from "./client.js";
import { readCommand } from "./commands.js";
import { messageOf } from "./dom.js";
import { engineOf } from "./engines.js";
import { keymapOf } from "./keys.js";
import { Interrupted } from "./prompts.js";
import { withAnswers } from "./questions.js";

const RETRY_MS = 1000;
/** A server that is silent for this long may be gone, so no more keys are kept for it. */
const PATIENCE_MS = 1500;

/**
 * Whether the page must take its session back before it can go on.
 * @param {unknown} error
 */
function isOutOfTouch(error) {
  return (
    error instanceof Disconnected ||
    (error instanceof Refused && ["unknown_session", "stale_step"].includes(error.code))
  );
}

/** @param {unknown} error */
function asSentence(error) {
  return messageOf(error)
    .replace(/^./, (first) => first.toUpperCase())
    .replace(/[^.?!]$/, "$&.");
}

export class Turns {
  #session;
  #prompts;
  #redraw;
  #signal;

  /**
   * @param {Session} session
   * @param {Prompts} prompts
   * @param {() => void} redraw
   * @param {AbortSignal} signal
   */
  constructor(session, prompts, redraw, signal) {
    this.#session = session;
    this.#prompts = prompts;
    this.#redraw = redraw;
    this.#signal = signal;
  }

  async run() {
    while (!this.#session.track.latest.outcome && !this.#signal.aborted) {
      try {
        await this.#takeTurn();
      } catch (error) {
        if (error instanceof Interrupted) continue;
        // What was typed ahead was meant for a game in which this command had worked.
        this.#prompts.dropKeys();
        this.#prompts.say(asSentence(error));
      }
    }
  }

  async #takeTurn() {
    const [session, prompts] = [this.#session, this.#prompts];
    const command = await readCommand(prompts, keymapOf(session), session.track.latest);
    if (!command) return;
    try {
      const tryOut = (/** @type {Action} */ action) => this.#send(() => session.tryOut(action));
      const { header, latest } = session.track;
      const game = { engine: engineOf(header), rules: header.rules, frame: latest };
      const action = command.isFinal
        ? command.action
        : await withAnswers(prompts, game, command.action, tryOut);
      if (!action) return;
      await this.#send(() => session.act(action));
      this.#redraw();
    } catch (error) {
      if (!(error instanceof Refused && command.unasked)) throw error;
      // The player may go on to type the rest of the command, and those keys must not become moves.
      await prompts.skipAnswer(asSentence(error), command.unasked === "text");
    }
  }

  /**
   * Makes a request. If the server cannot be reached at once, it is given up and never made later.
   * @template T
   * @param {() => Promise<T>} send
   */
  async #send(send) {
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      this.#prompts.lock("server", "Waiting for the server. Keys do nothing meanwhile.");
    }, PATIENCE_MS);
    try {
      return await send();
    } catch (error) {
      if (!isOutOfTouch(error)) throw error;
      clearTimeout(timer);
      const hadFailed = await this.#reconnect();
      if (hadFailed || isLate) throw new Error("Connected again. The game stands as shown.");
      return await send();
    } finally {
      clearTimeout(timer);
      this.#prompts.unlock("server");
    }
  }

  /** @returns {Promise<boolean>} Whether it took a while, or the game has changed. */
  async #reconnect() {
    let hasWaited = false;
    const wait = (/** @type {string} */ cause) => {
      hasWaited = true;
      this.#prompts.lock("server", `${cause} Trying again; keys do nothing meanwhile.`);
    };
    const timer = setTimeout(wait, PATIENCE_MS, "The server does not answer.");
    for (; ; await new Promise((resolve) => setTimeout(resolve, RETRY_MS))) {
      this.#signal.throwIfAborted();
      try {
        const isUnchanged = await this.#session.reconnect();
        if (!isUnchanged) this.#redraw();
        return hasWaited || !isUnchanged;
      } catch (error) {
        if (!(error instanceof Disconnected)) throw error;
        wait(error.message);
      } finally {
        clearTimeout(timer);
      }
    }
  }
}
