// The screen for one recording, or for two side by side.

/** @import { Screen } from "./types.js" */
/** @import { Source } from "./sources.js" */
/** @import { Track } from "./track.js" */
import { link, remember } from "./address.js";
import { config } from "./config.js";
import { button, fill, h, messageOf, notice } from "./dom.js";
import { factsOf } from "./pane.js";
import { openRecording } from "./sources.js";
import { Stage, heading } from "./stage.js";
import { Truths } from "./truth.js";
import { describeAction, figure } from "./words.js";

/** How often the timeline is drawn anew while a long file is read. */
const GROW_EVERY_MS = 400;

/**
 * @param {URLSearchParams} params
 * @param {number} otherwise
 */
export function stepIn(params, otherwise) {
  const step = params.get("step") === "end" ? Infinity : Number.parseInt(params.get("step") ?? "");
  return Number.isNaN(step) ? otherwise : step;
}

/**
 * @param {Track[]} tracks
 * @param {number | null} parting
 * @param {() => void} goThere
 */
function partingNotice(tracks, parting, goThere) {
  const unlike = tracks[0].header.seed !== tracks[1].header.seed && "These games have different seeds. ";
  if (parting === null)
    return notice("info", unlike, "The actions are the same for as long as both games last.");
  const [left, right] = tracks.map((track) =>
    h("b", {}, describeAction(track.stepAt(parting + 1)?.action ?? { type: "" }, track.frameAt(parting))),
  );
  return notice(
    "info",
    unlike,
    "The games part after ",
    button(`step ${figure(parting)}`, goThere, { class: "link" }),
    ": ",
    left,
    " against ",
    right,
    ".",
  );
}

/**
 * @param {Track} track
 * @param {boolean} named
 */
function damageNotice({ name, damage }, named) {
  return damage && notice("problem", named && `${name}: `, damage, " All before that is shown.");
}

/** The switch that shows what the hero could not know. */
class Reveal {
  on = false;
  element = button("Reveal", () => this.toggle(), {
    role: "switch",
    "aria-checked": "false",
    title: "Show what the hero could not know (r)",
  });
  #reviews;
  #truths;
  #onChange;
  #say;

  /**
   * @param {Source[]} sources
   * @param {() => void} onChange
   * @param {(problem: string) => void} say
   */
  constructor(sources, onChange, say) {
    this.#onChange = onChange;
    this.#say = say;
    this.#reviews = sources.map((source) =>
      source.whole.then(source.review).catch((error) => ({ no_reveal: messageOf(error), mismatch: null })),
    );
    const fail = (/** @type {unknown} */ error) => {
      say(`Nothing can be revealed: ${messageOf(error)}`);
      this.#set(false);
    };
    this.#truths = sources.map((source) => new Truths(source, onChange, fail));
    this.#reviews.forEach(async (pending, index) => {
      const { no_reveal: obstacle, mismatch } = await pending;
      const { name, damage } = sources[index].track;
      if (mismatch && !damage) say(`${name} does not agree with its replay: ${mismatch}.`);
      if (obstacle)
        Object.assign(this.element, { ariaDisabled: "true", title: `Nothing can be revealed: ${obstacle}` });
    });
  }

  async toggle() {
    if (this.element.ariaBusy) return;
    this.element.ariaBusy = "true";
    const obstacle = (await Promise.all(this.#reviews)).find((review) => review.no_reveal)?.no_reveal;
    this.element.ariaBusy = null;
    if (obstacle) this.#say(`Nothing can be revealed: ${obstacle}.`);
    else this.#set(!this.on);
  }

  /** @param {boolean} on */
  #set(on) {
    this.on = on;
    this.element.ariaChecked = String(on);
    this.#onChange();
  }

  /**
   * @param {number} index
   * @param {number} step
   */
  at(index, step) {
    return this.on ? this.#truths[index].at(step) : undefined;
  }
}

/** @param {Screen} screen */
export async function showReplay(screen) {
  const { root, params, signal } = screen;
  const [game, other] = [params.get("game") ?? "", params.get("with")];
  const sources = await Promise.all(
    [game, ...(other === null ? [] : [other])].map((name) => openRecording(name, signal)),
  );
  const whole = Promise.all(sources.map((source) => source.whole));
  if (other !== null) await whole;
  signal.throwIfAborted();
  const tracks = sources.map((source) => source.track);
  const parting = other === null ? null : tracks[0].partsFrom(tracks[1]);
  const autopsy = game === config.home.game ? config.autopsy : null;
  const [damages, problem] = [h("div"), h("div")];

  const record = () => remember({ game, with: other, step: stage.player.step, reveal: reveal.on ? 1 : null });
  const update = () => {
    if (signal.aborted) return;
    stage.draw();
    record();
  };
  const reveal = new Reveal(sources, update, (text) => fill(problem, notice("problem", text)));
  /** @type {Stage} */
  const stage = new Stage(screen, tracks, {
    onMove: record,
    truthAt: (index, step) => reveal.at(index, step),
    autopsy,
    parting,
  });
  const { player, shortcuts } = stage;
  const takeOver = (/** @type {Track} */ track) =>
    (location.hash = link({ play: "", game: track.name, step: track.clamp(player.step) }));
  const takeOverButton = (/** @type {Track} */ track) =>
    config.mode !== "export" &&
    button("Take over", () => takeOver(track), { title: "Play on by hand from this step (t)" });
  const toAutopsy = () => player.seek(autopsy?.step ?? 0);
  const toParting = () => player.seek(parting ?? 0);

  shortcuts.push({ keys: ["r"], meaning: "Reveal what the hero could not know", run: () => reveal.toggle() });
  if (config.mode !== "export")
    shortcuts.push({ keys: ["t"], meaning: "Take over from this step", run: () => takeOver(tracks[0]) });
  if (autopsy) shortcuts.push({ keys: ["a"], meaning: "Go to the autopsy", run: toAutopsy });
  if (parting !== null)
    shortcuts.push({ keys: ["d"], meaning: "Go to the first difference", run: toParting });
  if (other !== null) {
    for (const { board, track } of stage.panes)
      board.prepend(h("header", {}, h("h2", {}, track.name), takeOverButton(track)));
  }
  fill(
    root,
    heading(
      other === null ? game : "Two games",
      factsOf(tracks[0]),
      autopsy && button("Autopsy", toAutopsy, { title: "Go to the decision that lost the game (a)" }),
      reveal.element,
      other === null && takeOverButton(tracks[0]),
    ),
    damages,
    problem,
    other !== null && partingNotice(tracks, parting, toParting),
    stage.element,
  );

  /** @param {URLSearchParams} wanted */
  const follow = (wanted) => {
    if (wanted.has("reveal") !== reveal.on) reveal.toggle();
    player.seek(stepIn(wanted, autopsy?.step ?? parting ?? 0));
  };
  follow(params);
  stage.element.ariaBusy = "true";
  const growing = setInterval(stage.redraw, GROW_EVERY_MS);
  whole.then(() => {
    clearInterval(growing);
    stage.element.ariaBusy = null;
    fill(damages, ...tracks.map((track) => damageNotice(track, other !== null)));
    update();
  });
  return follow;
}
