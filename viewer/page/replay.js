// The screen for one recording, or for two side by side.

/** @import { Screen } from "./types.js" */
/** @import { Source } from "./sources.js" */
/** @import { Track } from "./track.js" */
import { link, remember } from "./address.js";
import { config } from "./config.js";
import { button, fill, h, notice } from "./dom.js";
import { partingNotice, tellFaults } from "./notices.js";
import { factsOf } from "./pane.js";
import { Reveal } from "./reveal.js";
import { openRecording } from "./sources.js";
import { Stage, heading } from "./stage.js";
import { handOver } from "./takeover.js";

/** How often the timeline is drawn anew while a long file is read. */
const GROW_EVERY_MS = 400;

/**
 * The step that an address asks for.
 * @param {URLSearchParams} params
 * @param {number} otherwise
 */
export function stepIn(params, otherwise) {
  const step = params.get("step") === "end" ? Infinity : Number.parseInt(params.get("step") ?? "");
  return Number.isNaN(step) ? otherwise : step;
}

/**
 * The one of the games that the page's autopsy is about, if it is among them.
 * @param {Source[]} sources
 */
function examinedAmong(sources) {
  return sources.find(({ track }) => track.name === config.autopsy?.recording);
}

class Replay {
  #isLoading = true;
  /** @type {Set<Track>} */
  #withoutEngine = new Set();
  #signal;
  #tracks;
  #sources;
  #parting;
  #autopsy;
  #reveal;
  #stage;

  /**
   * @param {Screen} screen
   * @param {Source[]} sources
   */
  constructor(screen, sources) {
    const examined = examinedAmong(sources);
    const tracks = sources.map((source) => source.track);
    this.#signal = screen.signal;
    this.#tracks = tracks;
    this.#sources = sources;
    this.#parting = tracks.length === 2 ? tracks[0].partsFrom(tracks[1]) : null;
    this.#autopsy = examined && !examined.isAutopsyOutdated ? config.autopsy : null;
    this.#reveal = new Reveal(sources, () => this.#update());
    this.#stage = new Stage(screen, tracks, {
      onMove: () => this.#remember(),
      truthAt: (index, step) => this.#reveal.at(index, step),
      autopsyOf: (track) => (track === examined?.track ? this.#autopsy : null),
      parting: this.#parting,
    });
    const faults = h("div");
    if (examined?.isAutopsyOutdated)
      faults.append(notice("problem", `${examined.track.name} now holds another game than the autopsy's.`));
    for (const source of sources) tellFaults(faults, source, sources.length > 1);
    this.#addShortcuts();
    this.#layOut(screen.root, faults);
    this.#growUntil(Promise.all(sources.map((source) => source.whole)));
  }

  #addShortcuts() {
    /** @type {(key: string, meaning: string, run: () => void) => void} */
    const add = (key, meaning, run) => void this.#stage.shortcuts.push({ keys: [key], meaning, run });
    add("r", "Reveal what the hero could not know", () => this.#reveal.element.click());
    if (config.mode !== "export") add("t", "Take over from this step", () => this.#takeOver(this.#tracks[0]));
    if (this.#autopsy) add("a", "Go to the autopsy", () => this.#goTo(this.#autopsy?.step));
    if (this.#parting !== null) add("d", "Go to the first difference", () => this.#goTo(this.#parting));
  }

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} faults
   */
  #layOut(root, faults) {
    const [tracks, autopsy] = [this.#tracks, this.#autopsy];
    const isPair = tracks.length === 2;
    const takeOver = (/** @type {Track} */ track) => config.mode !== "export" && this.#takeOverButton(track);
    for (const { board, track } of isPair ? this.#stage.panes : []) {
      const title = h("div", {}, h("h2", {}, track.name), h("small", { class: "terms" }, factsOf(track)));
      board.prepend(h("header", {}, title, takeOver(track)));
    }
    fill(
      root,
      heading(
        isPair ? "Two games" : tracks[0].name,
        isPair ? "" : factsOf(tracks[0]),
        autopsy &&
          button("Autopsy", () => this.#goTo(autopsy.step), { title: "Go to the autopsy's step (a)" }),
        this.#reveal.element,
        !isPair && takeOver(tracks[0]),
      ),
      faults,
      this.#reveal.notice,
      isPair && partingNotice(tracks, this.#parting, () => this.#goTo(this.#parting)),
      this.#stage.element,
    );
  }

  /** @param {Promise<unknown>} loaded */
  async #growUntil(loaded) {
    this.#stage.element.ariaBusy = "true";
    const growing = setInterval(this.#stage.redraw, GROW_EVERY_MS);
    await loaded;
    clearInterval(growing);
    this.#stage.element.ariaBusy = null;
    this.#isLoading = false;
    this.#update();
  }

  /** @param {URLSearchParams} params */
  follow(params) {
    if (params.has("reveal") !== this.#reveal.isWanted) this.#reveal.turn(params.has("reveal"));
    this.#goTo(stepIn(params, this.#autopsy?.step ?? this.#parting ?? 0));
  }

  /** @param {number | null | undefined} step */
  #goTo(step) {
    this.#stage.player.seek(step ?? 0);
    // On a narrow screen the autopsy's card is not beside the map. The map takes a paint to find its size.
    const showCard = () =>
      this.#stage.element.querySelector(".autopsy")?.scrollIntoView({ block: "nearest" });
    requestAnimationFrame(() => requestAnimationFrame(showCard));
  }

  /** @param {Track} track */
  #takeOverButton(track) {
    const element = button("Take over", () => this.#takeOver(track), {
      title: "Play on by hand from this step (t)",
    });
    this.#sources[this.#tracks.indexOf(track)].review.then(({ no_engine: lack }) => {
      if (!lack) return;
      this.#withoutEngine.add(track);
      Object.assign(element, { disabled: true, title: `The game cannot be played again here: ${lack}` });
    });
    return element;
  }

  /** @param {Track} track */
  #takeOver(track) {
    if (this.#withoutEngine.has(track)) return;
    handOver(track);
    location.hash = link({ play: "", game: track.name, step: track.clamp(this.#stage.player.step) });
  }

  #update() {
    if (this.#signal.aborted) return;
    this.#stage.draw();
    this.#remember();
  }

  #remember() {
    const { goal, step } = this.#stage.player;
    // A step that has yet to load stays in the address.
    const wanted = this.#isLoading ? Math.max(goal, step) : step;
    remember({
      game: this.#tracks[0].name,
      with: this.#tracks[1]?.name,
      step: wanted === Infinity ? "end" : wanted,
      reveal: this.#reveal.isWanted ? 1 : null,
    });
  }
}

/** @param {Screen} screen */
export async function showReplay(screen) {
  const { params, signal } = screen;
  const names = [params.get("game") ?? "", ...params.getAll("with").slice(0, 1)];
  const sources = await Promise.all(names.map((name) => openRecording(name, signal)));
  // Where two games part is known only when both have been read.
  if (sources.length > 1) await Promise.all(sources.map((source) => source.whole));
  signal.throwIfAborted();
  const replay = new Replay(screen, sources);
  replay.follow(params);
  return (/** @type {URLSearchParams} */ wanted) => replay.follow(wanted);
}
