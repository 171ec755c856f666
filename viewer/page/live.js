// The screens of a running server: its games, and one of them as it is played.

/** @import { Screen, Step } from "./types.js" */
/** @import { Row } from "./table.js" */
import { link, remember } from "./address.js";
import { openSocket } from "./api.js";
import { button, fill, h, notice } from "./dom.js";
import { factsOf } from "./pane.js";
import { stepIn } from "./replay.js";
import { Stage, heading } from "./stage.js";
import { Table } from "./table.js";
import { Track } from "./track.js";
import { capitalized } from "./words.js";

const LIST_EVERY_MS = 1000;
const SHORTEST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4000;

/** A spectator's connection, which comes back by itself. */
class Feed {
  /** It holds a warning while the connection is down. */
  element = h("div");
  /** @type {WebSocket | undefined} */
  #socket;
  #closed = false;
  #pause = SHORTEST_PAUSE_MS;
  #greeting;
  #onMessage;

  /**
   * @param {AbortSignal} signal
   * @param {() => object} greeting The request that begins each connection.
   * @param {(message: any) => void} onMessage
   */
  constructor(signal, greeting, onMessage) {
    this.#greeting = greeting;
    this.#onMessage = onMessage;
    signal.addEventListener("abort", () => this.close());
    this.#connect();
  }

  #connect() {
    if (this.#closed) return;
    const socket = (this.#socket = openSocket("v1/watch"));
    socket.onopen = () => (this.#closed ? socket.close() : this.greet());
    socket.onmessage = ({ data }) => {
      this.#pause = SHORTEST_PAUSE_MS;
      fill(this.element);
      if (!this.#closed) this.#onMessage(JSON.parse(data));
    };
    socket.onclose = () => {
      if (this.#closed) return;
      if (!this.element.hasChildNodes())
        fill(this.element, notice("problem", "The connection to the server is lost. Trying again…"));
      setTimeout(() => this.#connect(), this.#pause);
      this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE_MS);
    };
  }

  greet() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(this.#greeting()));
  }

  close() {
    this.#closed = true;
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.close();
  }
}

/**
 * @param {any} game
 * @returns {Row & { about: string }}
 */
function rowOf({ session, state, outcome, description, role, seed, depth, score, turn, step }) {
  const ending = outcome?.type ?? (state === "playing" ? "running" : state);
  const about = [capitalized(role), description].filter(Boolean).join(" · ");
  return {
    name: session,
    about,
    outcome: ending,
    cause: outcome?.cause ?? null,
    seed: seed ?? "sealed",
    depth,
    score,
    turns: turn,
    steps: step,
  };
}

/** @param {Screen} screen */
export function showLobby({ root, params, signal }) {
  /** @param {ReturnType<typeof rowOf>} row */
  const nameCell = ({ name, about }) => [
    h("a", { href: link({ live: name }) }, name),
    h("small", { class: "about", title: about }, about),
  ];
  const table = new Table(params, {
    address: { list: "" },
    nameCell,
    ifEmpty: "No games yet. They appear here as soon as a bot starts one.",
  });
  const feed = new Feed(
    signal,
    () => ({ type: "list" }),
    ({ type, games }) => type === "games" && table.show(games.map(rowOf)),
  );
  const timer = setInterval(() => document.hidden || feed.greet(), LIST_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  const address = new URL("v1", location.href.replace(/^http/, "ws"));
  fill(root, heading("Games on this server", `Bots connect to ${address}`), feed.element, table.element);
}

/** Shows the newest step of a game, unless the user has gone back to an earlier one. */
class Follower {
  #button = button("Live", () => this.#toggle(), {
    role: "switch",
    title: "Follow the newest step (End)",
  });

  /**
   * @param {Screen} screen
   * @param {Track} track
   * @param {HTMLElement[]} notices
   */
  constructor(screen, track, notices) {
    this.track = track;
    const onMove = (/** @type {number} */ step) => {
      this.#aimAt(step === track.last ? Infinity : step);
      remember({ live: track.name, step: step === track.last ? null : step });
    };
    this.stage = new Stage(screen, [track], { onMove });
    this.#aimAt(stepIn(screen.params, Infinity));
    fill(
      screen.root,
      heading(`Game ${track.name}`, factsOf(track), this.#button),
      ...notices,
      this.stage.element,
    );
    this.stage.draw();
  }

  /** @param {number} step */
  #aimAt(step) {
    this.stage.player.goal = step;
    this.#button.ariaChecked = String(step === Infinity);
  }

  #toggle() {
    const { player } = this.stage;
    if (player.goal === Infinity) this.#aimAt(player.step);
    else player.seek(Infinity);
  }

  /** @param {Step[]} steps */
  add(steps) {
    for (const step of steps) if (step.step > this.track.last) this.track.append(step);
    this.stage.redraw();
  }

  end() {
    this.#button.remove();
  }
}

/** @param {Screen} screen */
export function showLive(screen) {
  const session = screen.params.get("live") ?? "";
  const news = h("div");
  /** @type {Follower | undefined} */
  let follower;
  const stop = (/** @type {HTMLElement | null} */ why) => {
    feed.close();
    follower?.end();
    fill(news, why);
  };
  /** @param {any} message */
  const onMessage = ({ type, game, step, observation, steps, message }) => {
    if (type === "following" && !follower) {
      const header = {
        step,
        observation,
        seed: game.seed,
        rules: game.rules,
        task: game.task,
        about: game.description,
      };
      follower = new Follower(screen, new Track(session, header), [feed.element, news]);
    }
    if (type === "steps") follower?.add(steps);
    if (type === "ended")
      stop(game.outcome ? null : notice("info", "The session was closed before the game ended."));
    if (type === "error") stop(notice("problem", `This game cannot be followed: ${message}.`));
  };
  const feed = new Feed(
    screen.signal,
    () => ({ type: "follow", session, from: follower?.track.last ?? 0 }),
    onMessage,
  );
  fill(screen.root, feed.element, news);
}
