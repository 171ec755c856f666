// A client of the public protocol, like any bot's.

/** @import { Action } from "./types.js" */
/** @import { Track } from "./track.js" */
import { openSocket } from "./api.js";
import { frameFrom } from "./frames.js";

/** How many recorded actions are sent at a time, to bring a game to a step. */
const BATCH_LENGTH = 500;
const RETRY_MS = 1000;

class Disconnected extends Error {}

export class Client {
  /** @type {Promise<WebSocket> | undefined} */
  #socket;
  /** Replies come in the order of their requests. @type {{ resolve: (reply: any) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  /** What to `resume` on a new connection. @type {{ session: string, token: string } | undefined} */
  #game;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#leave().catch(() => {}));
  }

  async #leave() {
    const socket = await this.#socket;
    if (this.#game) socket?.send(JSON.stringify({ type: "close", session: this.#game.session }));
    socket?.close();
  }

  /** @returns {Promise<WebSocket>} */
  #connect() {
    return new Promise((resolve, reject) => {
      const socket = openSocket("v1");
      socket.onmessage = ({ data }) => this.#waiting.shift()?.resolve(JSON.parse(data));
      socket.onopen = () =>
        resolve(
          this.#game ? this.#send(socket, { type: "resume", ...this.#game }).then(() => socket) : socket,
        );
      socket.onclose = () => {
        const lost = new Disconnected("The server cannot be reached.");
        this.#socket = undefined;
        for (const waiter of [{ reject }, ...this.#waiting.splice(0)]) waiter.reject(lost);
      };
    });
  }

  /**
   * @param {WebSocket} socket
   * @param {object} request
   */
  async #send(socket, request) {
    socket.send(JSON.stringify(request));
    return accepted(await new Promise((resolve, reject) => this.#waiting.push({ resolve, reject })));
  }

  /** @param {object} request */
  async request(request) {
    return this.#send(await (this.#socket ??= this.#connect()), request);
  }

  /** @param {object} fields Of `start`. */
  async start(fields) {
    const started = await this.request({ type: "start", view: "delta", legal_actions: true, ...fields });
    this.#game = { session: started.session, token: started.token };
    return started;
  }

  /**
   * Starts a game that stands where a recorded one stood, by sending its actions again.
   * @param {Track} track
   * @param {number} step
   */
  async startFrom(track, step) {
    const { revision, limits } = await this.request({ type: "hello" });
    const { header, step: origin } = track.origin;
    if (header.revision !== revision || step < origin)
      throw new Error("This step was played by another revision of the rules, so it cannot be taken over.");
    const beginning = header.snapshot
      ? { snapshot: header.snapshot }
      : { scenario: header.scenario, seed: header.seed };
    // Listing the legal actions at each step would be slow, so only the game that is handed over does.
    const { session } = await this.start({ ...beginning, legal_actions: false });
    const length = Math.min(BATCH_LENGTH, limits.batch_length);
    for (let done = origin; done < step; done += length) {
      const requests = Array.from({ length: Math.min(length, step - done) }, (_, index) => ({
        type: "act",
        session,
        action: track.stepAt(done + index + 1)?.action,
      }));
      (await this.request({ type: "batch", requests })).replies.forEach(accepted);
    }
    const { snapshot } = await this.request({ type: "snapshot", session });
    await this.request({ type: "close", session });
    const started = await this.start({ snapshot });
    const [recorded, replayed] = [track.frameAt(step), frameFrom(started.observation)].map((frame) =>
      JSON.stringify([frame.turn, frame.map, frame.hero.hp]),
    );
    if (recorded !== replayed)
      throw new Error("Played again, the recording's actions lead elsewhere, so it cannot be taken over.");
    return started;
  }

  /**
   * Sends an action until it is answered. With its `step`, it cannot be done twice.
   * @param {number} step
   * @param {Action} action
   * @param {() => void} onDelay
   */
  async act(step, action, onDelay) {
    for (;;) {
      try {
        return await this.request({ type: "act", session: this.#game?.session, step, action });
      } catch (error) {
        if (!(error instanceof Disconnected)) throw error;
        onDelay();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        this.#signal.throwIfAborted();
      }
    }
  }

  async recording() {
    let text = "";
    for (let from = 0; from !== null;) {
      const page = await this.request({ type: "recording", session: this.#game?.session, from });
      text += page.text;
      from = page.next;
    }
    return text;
  }
}

/** @param {any} reply */
function accepted(reply) {
  if (reply.type === "error") throw new Error(reply.message);
  return reply;
}
