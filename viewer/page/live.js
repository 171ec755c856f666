// The screen that follows one of a server's games as it is played.

/** @import { Forfeit, Header, LiveGame, Screen, Step } from "./types.js" */
import { link, remember } from "./address.js";
import { get } from "./api.js";
import { keepsRecordings } from "./config.js";
import { button, fill, h, notice } from "./dom.js";
import { Spectator } from "./spectator.js";
import { forfeitNotice } from "./notices.js";
import { factsOf } from "./pane.js";
import { stepIn } from "./replay.js";
import { Stage, heading } from "./stage.js";
import { Silences } from "./live_status.js";
import { Track } from "./track.js";
import { describeOutcome, figure } from "./words.js";

/** Shows the newest step of a game, unless the user has gone back to an earlier one. */
class Follower {
  switch = button("Live", () => this.#toggle(), { role: "switch", title: "Follow the newest step (End)" });
  #exit = new AbortController();

  /**
   * @param {Screen} screen
   * @param {Track} track
   * @param {number} goal The step to show, or Infinity for the newest.
   */
  constructor(screen, track, goal) {
    const signal = AbortSignal.any([screen.signal, this.#exit.signal]);
    const onMove = (/** @type {number} */ step) => this.#aimAt(step === track.last ? Infinity : step);
    this.track = track;
    this.stage = new Stage({ ...screen, signal }, [track], { onMove });
    this.#aimAt(goal);
  }

  /** @param {number} step */
  #aimAt(step) {
    this.stage.player.goal = step;
    this.switch.ariaChecked = String(step === Infinity);
    remember({ live: this.track.name, step: step === Infinity ? null : step });
  }

  #toggle() {
    const { player } = this.stage;
    if (player.goal === Infinity) this.#aimAt(player.step);
    else player.seek(Infinity);
  }

  close() {
    this.#exit.abort();
  }
}

/**
 * Why the bot of `quaff play --watch` did not finish its game. No other server knows that.
 * @returns {Promise<Forfeit | null>}
 */
async function fetchForfeit() {
  return get("viewer/forfeit").then(
    (response) => response.json(),
    () => null,
  );
}

class LiveScreen {
  #news = h("div");
  #rewound = h("div");
  #silences = new Silences();
  /** @type {Follower | undefined} */
  #follower;
  /** @type {string | null | undefined} */
  #engine;
  #screen;
  #session;
  #title;
  #spectator;

  /** @param {Screen} screen */
  constructor(screen) {
    const session = screen.params.get("live") ?? "";
    this.#screen = screen;
    this.#session = session;
    this.#title = `Game ${session}`;
    // Each connection follows from the start, so that the server's history can be compared with the page's.
    const follow = { type: "follow", session, from: 0 };
    this.#spectator = new Spectator(screen.signal, { type: "describe", session }, follow, (message) =>
      this.#take(message),
    );
    fill(screen.root, this.#spectator.element, this.#news);
  }

  /** @param {any} message */
  #take({ type, game, games, step, observation, steps, message }) {
    if (type === "described") this.#engine ??= games[0]?.engine;
    if (type === "following") this.#begin(game, step, observation);
    if (type === "steps") this.#add(steps);
    if (type === "described" && games[0]?.client) this.#title = `Game ${this.#session} (${games[0].client})`;
    if (type === "following" || (type === "described" && games[0])) this.#tellStanding(game ?? games[0]);
    if (type === "ended") this.#end(game);
    if (type === "error")
      this.#stop(notice("problem", `This game cannot be followed: ${message}. `, this.#recordingLink()));
  }

  /**
   * @param {LiveGame} game
   * @param {number} step
   * @param {Header["observation"]} observation
   */
  #begin({ seed, rules, task, description, step: newest }, step, observation) {
    const track = this.#follower?.track;
    const header = { step, observation, seed, engine: this.#engine, rules, task, about: description };
    if (track?.first !== step) this.#show(new Track(this.#session, header));
    else if (newest < track.last) this.#rewind(track, newest);
  }

  /** @param {Track} track */
  #show(track) {
    const goal = this.#follower?.stage.player.goal ?? stepIn(this.#screen.params, Infinity);
    this.#follower?.close();
    const follower = (this.#follower = new Follower(this.#screen, track, goal));
    fill(
      this.#screen.root,
      heading(this.#title, factsOf(track), follower.switch),
      this.#spectator.element,
      this.#rewound,
      this.#news,
      follower.stage.element,
    );
    follower.stage.draw();
  }

  /**
   * Drops the steps that the server no longer has, as after a crash that lost the end of its journal.
   * @param {Track} track
   * @param {number} step The last one to keep.
   */
  #rewind(track, step) {
    const text = `The server came back without the steps after ${figure(step)}. They are gone from this page too.`;
    fill(this.#rewound, notice("info", text));
    this.#show(track.upTo(step));
  }

  /** @param {Step[]} steps */
  #add(steps) {
    for (const step of steps) {
      const track = this.#follower?.track;
      const known = track?.stepAt(step.step);
      if (known && JSON.stringify(known) === JSON.stringify(step)) continue;
      if (track && known) this.#rewind(track, step.step - 1);
      this.#follower?.track.append(step);
    }
    this.#follower?.stage.redraw();
  }

  /** @param {LiveGame} game */
  #tellStanding(game) {
    this.#silences.note([game]);
    const standing = this.#silences.standingOf(game);
    const words = {
      abandoned: `${describeOutcome(standing)}. The game goes on if the bot resumes it.`,
      running: standing.cause && `The bot is connected, but has made ${standing.cause}.`,
    }[standing.type];
    if (this.#follower) this.#follower.switch.hidden = standing.type === "abandoned";
    // An unchanged notice is left alone, so that a screen reader says it once.
    if (this.#news.textContent !== (words ?? ""))
      fill(this.#news, words ? notice(standing.type === "running" ? "info" : "problem", words) : null);
  }

  /** @param {LiveGame} game */
  async #end(game) {
    this.#spectator.close();
    const forfeit = game.outcome ? null : await fetchForfeit();
    const standing = forfeit
      ? { type: forfeit.fault, cause: forfeit.cause }
      : this.#silences.standingOf(game);
    this.#follower?.track.stop(standing);
    this.#follower?.stage.draw();
    this.#follower?.switch.after(this.#recordingLink("button") || "");
    if (forfeit) this.#stop(forfeitNotice(forfeit));
    else this.#stop(game.outcome ? null : notice("info", "The session was closed before the game ended."));
  }

  /** @param {HTMLElement | null} why */
  #stop(why) {
    this.#spectator.close();
    this.#follower?.switch.remove();
    fill(this.#news, why);
  }

  /** @param {string} [style] */
  #recordingLink(style) {
    const href = link({ game: `${this.#session}.jsonl`, step: "end" });
    return keepsRecordings && h("a", { href, class: style }, "Open its recording");
  }
}

/** @param {Screen} screen */
export function showLive(screen) {
  new LiveScreen(screen);
}
