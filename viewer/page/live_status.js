// How a game on a server stands, from what the server says of it.

/** @import { LiveGame, Outcome } from "./types.js" */

/** A bot that is connected and makes no move for this long may be hung. */
const LONG_SILENCE_MS = 5000;

/** Remembers when each game last moved. */
export class Silences {
  /** @type {Map<string, { step: number, since: number }>} */
  #moves = new Map();

  /** @param {LiveGame[]} games The others are forgotten. */
  note(games) {
    this.#moves = new Map(
      games.map(({ session, step }) => {
        const last = this.#moves.get(session);
        return [session, last?.step === step ? last : { step, since: performance.now() }];
      }),
    );
  }

  /**
   * @param {LiveGame} game
   * @returns {Outcome} Its outcome, or else a state such as `running`, with the cause if there is one.
   */
  standingOf({ session, state, outcome }) {
    if (outcome) return outcome;
    if (state === "abandoned") return { type: state, cause: "its bot has crashed or disconnected" };
    if (state === "closed") return { type: state, cause: "the session was closed before the game ended" };
    const silence = performance.now() - (this.#moves.get(session)?.since ?? Infinity);
    const cause = silence < LONG_SILENCE_MS ? "" : `no move for ${Math.floor(silence / 1000)} s`;
    return { type: state === "playing" ? "running" : state, cause };
  }
}
