// The screen on which a person plays.

/** @import { Session } from "./session.js" */
/** @import { Screen } from "./types.js" */
import { link } from "./address.js";
import { button, download, fill, h, isTyping, messageOf } from "./dom.js";
import { describeGoal } from "./goal.js";
import { showHelp } from "./help.js";
import { keyHelp, keymapOf, nameOf } from "./keys.js";
import { Pane, factsOf } from "./pane.js";
import { Prompts } from "./prompts.js";
import { heading } from "./stage.js";
import { touchControls } from "./touch.js";
import { Turns } from "./turns.js";
import { underfoot } from "./underfoot.js";
import { figure } from "./words.js";

class GameScreen {
  #prompts = new Prompts((square) => this.#pane.map.pointAt(square));
  #here = h("p", { class: "underfoot" });
  #touch = touchControls(this.#prompts);
  #controls = h("div", { class: "controls" }, this.#here, this.#prompts.element, this.#touch);
  #place = h("div", { class: "single by-hand" });
  #session;
  #pane;
  #isInPast = false;

  /**
   * @param {Screen} screen
   * @param {Session} session
   */
  constructor({ root, signal }, session) {
    this.#session = session;
    this.#pane = this.#newPane();
    fill(root, this.#heading(), this.#place);
    this.#show(session.track.last);
    this.#measureRoom(signal);
    addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener("help", () => showHelp(keyHelp(keymapOf(session))), { signal });
    new Turns(session, this.#prompts, () => this.#show(session.track.last), signal).run();
  }

  #heading() {
    const { track, saved } = this.#session;
    const { title, back } = saved.label;
    const save = () =>
      this.#session.recording().then(
        (text) => download(`quaff-${track.header.seed ?? "game"}.jsonl`, text),
        (error) => this.#prompts.say(messageOf(error)),
      );
    const leave = h(
      "a",
      { class: "button", href: back ?? link({ play: "new" }) },
      back ? "Back to the replay" : "New game",
    );
    const header = heading(title, factsOf(track), button("Save recording", save), leave);
    header.querySelector("h1")?.after(h("p", { class: "goal" }, describeGoal(track.header.task?.goal)));
    return header;
  }

  /** @returns {Pane} */
  #newPane() {
    const pane = new Pane(this.#session.track, {
      controls: this.#controls,
      onSeek: (step) => this.#show(step),
      onPick: (square) => this.#prompts.push(square),
    });
    fill(this.#place, pane.element);
    return pane;
  }

  /**
   * On a small screen, the map and its controls fill what the heading leaves of the window.
   * @param {AbortSignal} signal
   */
  #measureRoom(signal) {
    const measure = () =>
      this.#place.style.setProperty("--above", `${this.#pane.board.getBoundingClientRect().top + scrollY}px`);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(document.body);
    signal.addEventListener("abort", () => observer.disconnect());
    measure();
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { track } = this.#session;
    if (this.#pane.track !== track) this.#pane = this.#newPane();
    const step = track.clamp(wanted);
    this.#pane.show(step);
    fill(this.#here, underfoot(track.frameAt(step), !this.#session.saved.hasKeys));
    this.#touch.hidden = track.latest.outcome !== null;
    // Keys act on the present, so they rest while the map shows the past.
    this.#isInPast = step < track.last;
    if (!this.#isInPast) return this.#prompts.unlock("past");
    this.#prompts.lock(
      "past",
      `You are looking at step ${figure(step)} of ${figure(track.last)}. `,
      button("Back to the present (Esc)", () => this.#show(Infinity), { class: "link" }),
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = isTyping(event) ? null : nameOf(event, keymapOf(this.#session));
    if (key === null) return;
    if (this.#isInPast && ["Escape", "Enter", " "].includes(key)) this.#show(Infinity);
    else if (this.#session.track.latest.outcome) return;
    // A key that is held down must not run ahead of the game, nor answer a question.
    else if (!event.repeat || this.#prompts.takesRepeats) this.#prompts.push(key);
    event.preventDefault();
  }
}

/**
 * @param {Screen} screen
 * @param {Session} session
 */
export function showGame(screen, session) {
  new GameScreen(screen, session);
}
