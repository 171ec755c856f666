// Reads a recording's lines into a track, as far as they make sense.

/** @import { Forfeit } from "./types.js" */
import { asText, messageOf } from "./dom.js";
import { isObject } from "./frames.js";
import { Track } from "./track.js";

const FORMAT = 1;

export class RecordingReader {
  /** @type {Track | undefined} */
  track;
  #name;
  #forfeit;
  #lineNumber = 0;
  #lastLineRead = 0;
  #unfinished = "";
  #ended = false;

  /**
   * @param {string} name
   * @param {Forfeit | null} forfeit What an eval's row says of the game, in case the file says nothing.
   */
  constructor(name, forfeit) {
    this.#name = name;
    this.#forfeit = forfeit;
  }

  /**
   * Takes the next piece of the file. Throws only if the file is no recording.
   * @param {string} text
   */
  read(text) {
    const lines = text.split("\n");
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() ?? "";
    for (const line of lines) this.#take(line, "it is not valid JSON");
  }

  /** @param {string | null} damage Why no more of the file could be read. */
  finish(damage) {
    this.#take(this.#unfinished, damage ?? "the file ends in the middle of it");
    if (!this.track) throw new Error(`${this.#name} is not a recording: ${damage ?? "it is empty"}.`);
    if (damage || !this.#ended) {
      this.track.damage ??= `The file is cut off after step ${this.track.last} (line ${this.#lastLineRead}): ${damage ?? "it has no end line"}.`;
    }
    if (!this.track.damage && !this.track.latest.outcome) {
      const { fault = "unfinished", cause = "the recording ends before the game did" } = this.#forfeit ?? {};
      this.track.forfeit = this.#forfeit;
      this.track.stop({ type: fault, cause });
    }
    return this.track;
  }

  /**
   * @param {string} line
   * @param {string} ifNotJson
   */
  #take(line, ifNotJson) {
    this.#lineNumber++;
    if (this.track?.damage || line.trim() === "") return;
    try {
      this.#add(JSON.parse(line), line);
      this.#lastLineRead = this.#lineNumber;
    } catch (error) {
      const cause = error instanceof SyntaxError ? ifNotJson : messageOf(error);
      if (!this.track)
        throw new Error(`${this.#name} is not a recording. At line ${this.#lineNumber}, ${cause}.`);
      this.track.damage = `The file is damaged at line ${this.#lineNumber}, after step ${this.track.last}: ${cause}.`;
    }
  }

  /**
   * @param {any} entry
   * @param {string} line
   */
  #add(entry, line) {
    if (!this.track) {
      if (entry?.type !== "header") throw new Error("it has no header");
      if (entry.format !== FORMAT)
        throw new Error(`it has format ${asText(entry.format)}, and this release reads format ${FORMAT}`);
      this.track = new Track(this.#name, entry);
    } else if (entry?.type === "step") {
      this.track.append(entry, line);
    } else if (entry?.type === "header") {
      this.track.restart(entry);
    } else if (entry?.type !== "end") {
      throw new Error("it is no line of a recording");
    } else if (entry.steps !== this.track.last) {
      throw new Error(`it closes a game of ${asText(entry.steps)} steps`);
    } else if (isObject(entry.forfeit)) {
      this.#forfeit = entry.forfeit;
    }
    this.#ended = entry.type === "end";
  }
}
