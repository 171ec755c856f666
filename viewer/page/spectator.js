// A spectator's connection to the server, which comes back by itself.

import { openSocket } from "./api.js";
import { fill, h, notice } from "./dom.js";

const ASK_EVERY_MS = 1000;
const SHORTEST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4000;

export class Spectator {
  /** It holds a warning while the connection is down. */
  element = h("div");
  /** @type {WebSocket | undefined} */
  #socket;
  #closed = false;
  #pause = SHORTEST_PAUSE_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #nextQuestion;
  #question;
  #greeting;
  #onMessage;

  /**
   * @param {AbortSignal} signal
   * @param {object} question The `describe` request, which is sent again and again while the page is on show.
   * @param {object | null} greeting Another request, to send once on each connection.
   * @param {(message: any) => void} onMessage
   */
  constructor(signal, question, greeting, onMessage) {
    this.#question = question;
    this.#greeting = greeting;
    this.#onMessage = onMessage;
    signal.addEventListener("abort", () => this.close());
    // The page then asks for the token, and this warning would name the wrong cause.
    addEventListener("unauthorized", () => (this.element.hidden = true), { signal });
    this.#connect();
  }

  #connect() {
    if (this.#closed) return;
    const socket = (this.#socket = openSocket("v1/watch"));
    socket.onopen = () => {
      if (this.#closed) return socket.close();
      this.#send(this.#question);
      if (this.#greeting) this.#send(this.#greeting);
    };
    socket.onmessage = ({ data }) => {
      this.#pause = SHORTEST_PAUSE_MS;
      fill(this.element).hidden = false;
      if (this.#closed) return;
      const message = JSON.parse(data);
      if (message.type === "described") this.#askLater();
      this.#onMessage(message);
    };
    socket.onclose = () => {
      if (this.#closed) return;
      if (!this.element.hasChildNodes())
        fill(this.element, notice("problem", "The connection to the server is lost. Trying again…"));
      setTimeout(() => this.#connect(), this.#pause);
      this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE_MS);
    };
  }

  /** @param {object} request It is dropped if the connection is down. */
  #send(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /** The pause begins with the answer, so that questions never pile up at a busy server. */
  #askLater() {
    clearTimeout(this.#nextQuestion);
    const ask = () => (document.hidden && !this.#closed ? this.#askLater() : this.#send(this.#question));
    this.#nextQuestion = setTimeout(ask, ASK_EVERY_MS);
  }

  close() {
    this.#closed = true;
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.close();
  }
}
