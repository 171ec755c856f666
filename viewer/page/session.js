// A game that is played by hand: its session on the server, and the steps so far.

/** @import { Label, SavedGame } from "./saved.js" */
/** @import { Action, Delta } from "./types.js" */
import { Refused, playAll, request, startAgain } from "./client.js";
import { OWN_ENGINE, engineOf } from "./engines.js";
import { forgetGame, saveGame, staleGames } from "./saved.js";
import { Track } from "./track.js";

const VIEW = { view: "delta", legal_actions: true };

/** @param {SavedGame} game */
export async function discard(game) {
  forgetGame(game);
  await close(game);
}

/** @param {{ session: string, token: string }} handle Of a session that another connection may own. */
async function close({ session, token }) {
  const requests = [
    { type: "resume", session, token },
    { type: "close", session },
  ];
  // A session that cannot be closed now will expire.
  await request({ type: "batch", requests }).catch(() => {});
}

/** @param {string} session */
async function recordingOf(session) {
  let text = "";
  for (let from = 0; from !== null;) {
    const page = await request({ type: "recording", session, from });
    text += page.text;
    from = page.next;
  }
  return text;
}

/**
 * Starts a saved game afresh and plays its actions again, for a server that no longer has it.
 * @param {SavedGame} saved
 */
async function rebuild(saved) {
  const started = await startAgain({ ...VIEW, ...saved.beginning }, saved.revision);
  if (!started) throw new Error("The game was begun under another revision of the rules.");
  const { session, token } = started;
  await playAll(session, saved.actions);
  Object.assign(saved, { session, token });
  return request({ type: "observe", session });
}

/**
 * Makes the connection the owner of a game's session.
 * @param {SavedGame} saved
 * @returns {Promise<any>} The reply `observed`.
 */
function claim(saved) {
  return request({ type: "resume", session: saved.session, token: saved.token }).catch((error) => {
    if (error instanceof Refused && error.code === "unknown_session") return rebuild(saved);
    throw error;
  });
}

/**
 * The steps that the server has. They replace the saved ones.
 * @param {SavedGame} saved
 * @param {any} observed
 */
async function fetchTrack(saved, { task, observation }) {
  const lines = (await recordingOf(saved.session)).trim().split("\n");
  const [header, ...rest] = lines.map((line) => JSON.parse(line));
  const steps = rest.filter(({ type }) => type === "step");
  const scenario = saved.label.scenario ?? header.scenario;
  const track = new Track(saved.label.title, { ...header, task, scenario, engine: engineOf(header) });
  for (const step of steps) track.append(step);
  track.latest.legal_actions = observation.legal_actions;
  saveGame(
    Object.assign(saved, { actions: steps.map(({ action }) => action), isOver: !!observation.outcome }),
  );
  return track;
}

/** @param {Track} track */
async function hasKeys({ header }) {
  if (engineOf(header) === OWN_ENGINE) return false;
  /** @type {{ engines: { name: string, features: string[] }[] }} */
  const { engines } = await request({ type: "hello" });
  return engines.some(({ name, features }) => name === engineOf(header) && features.includes("keys"));
}

export class Session {
  /**
   * A fork that is open. On some engines it is a process, so a lost connection must not leave it.
   * @type {{ session: string, token: string } | undefined}
   */
  #fork;

  /**
   * @param {SavedGame} saved
   * @param {Track} track
   */
  constructor(saved, track) {
    this.saved = saved;
    /** `reconnect` may replace it. */
    this.track = track;
  }

  /**
   * @param {Record<string, any>} fields Of `start`.
   * @param {(seed: string) => Label} labelFor
   */
  static async start(fields, labelFor) {
    const started = await request({ type: "start", ...VIEW, ...fields });
    const { session, token, revision, seed } = started;
    const beginning = fields.snapshot ? fields : { ...fields, seed };
    const progress = { actions: [], isOver: false, playedAt: 0 };
    const saved = { id: session, label: labelFor(seed), session, token, revision, beginning, ...progress };
    const track = await fetchTrack(saved, started);
    saveGame(Object.assign(saved, { hasKeys: await hasKeys(track) }));
    staleGames().forEach(discard);
    return new Session(saved, track);
  }

  /** @param {SavedGame} saved */
  static async resume(saved) {
    return new Session(saved, await fetchTrack(saved, await claim(saved)));
  }

  /**
   * Takes the session back, after a lost connection or from another tab.
   * @returns {Promise<boolean>} Whether the game stands where it stood.
   */
  async reconnect() {
    const observed = await claim(this.saved);
    if (this.#fork) await close(this.#fork);
    this.#fork = undefined;
    const isUnchanged = observed.step === this.track.last;
    if (isUnchanged) saveGame(this.saved);
    else this.track = await fetchTrack(this.saved, observed);
    return isUnchanged;
  }

  /** @param {Action} action */
  async act(action) {
    const { saved, track } = this;
    const stepped = await request({ type: "act", session: saved.session, step: track.last, action });
    track.append({ ...stepped, action });
    saved.actions.push(action);
    saved.isOver = track.latest.outcome !== null;
    saveGame(saved);
  }

  /**
   * What an action would lead to. It is played in a copy of the game, with the same dice.
   * @param {Action} action
   * @returns {Promise<Delta>}
   */
  async tryOut(action) {
    const { session, token } = await request({ type: "fork", session: this.saved.session });
    this.#fork = { session, token };
    try {
      return (await request({ type: "act", session, action })).delta;
    } finally {
      await request({ type: "close", session });
      this.#fork = undefined;
    }
  }

  async recording() {
    await claim(this.saved);
    return recordingOf(this.saved.session);
  }
}
