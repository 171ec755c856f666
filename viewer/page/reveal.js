// The switch that shows what the hero could not know.

/** @import { Source } from "./sources.js" */
import { button, fill, h, messageOf, notice } from "./dom.js";
import { Truths } from "./truth.js";

export class Reveal {
  /** What the user asked for. It is shown only once the games have been played again. */
  isWanted = false;
  element = button("Reveal", () => this.turn(!this.isWanted), {
    role: "switch",
    "aria-checked": "false",
    title: "Show what the hero could not know (r)",
  });
  /** It says why the switch stays off. */
  notice = h("div");
  #isOn = false;
  /** Whether another notice says why, as it does for a missing engine. */
  #isExplained = false;
  #obstacle;
  #truths;
  #onChange;

  /**
   * @param {Source[]} sources
   * @param {() => void} onChange
   */
  constructor(sources, onChange) {
    this.#onChange = onChange;
    this.#truths = sources.map(
      (source) => new Truths(source, onChange, (error) => this.#refuse(messageOf(error))),
    );
    this.#obstacle = Promise.all(sources.map((source) => source.review)).then((reviews) => {
      const refusal = reviews.find((review) => review.no_reveal);
      this.#isExplained = Boolean(refusal?.no_engine);
      return refusal?.no_reveal;
    });
    this.#obstacle.then((obstacle) => {
      if (obstacle)
        Object.assign(this.element, { ariaDisabled: "true", title: `Nothing can be revealed: ${obstacle}` });
    });
  }

  /** @param {boolean} on */
  async turn(on) {
    this.isWanted = on;
    this.element.ariaBusy = "true";
    const obstacle = await this.#obstacle;
    this.element.ariaBusy = null;
    if (obstacle && this.isWanted) this.#refuse(obstacle);
    else this.#apply();
  }

  /** @param {string} why */
  #refuse(why) {
    if (!this.#isExplained) fill(this.notice, notice("problem", `Nothing can be revealed: ${why}.`));
    this.isWanted = false;
    this.#apply();
  }

  #apply() {
    this.#isOn = this.isWanted;
    this.element.ariaChecked = String(this.#isOn);
    this.#onChange();
  }

  /**
   * @param {number} index Which of the games.
   * @param {number} step
   */
  at(index, step) {
    return this.#isOn ? this.#truths[index].at(step) : undefined;
  }
}
