// Buttons for a screen without a keyboard.

/** @import { Prompts } from "./prompts.js" */
import { button, h } from "./dom.js";
import { COMPASS } from "./keys.js";

const ARROWS = { nw: "↖", n: "↑", ne: "↗", w: "←", e: "→", sw: "↙", s: "↓", se: "↘" };

/** @param {Prompts} prompts */
export function touchControls(prompts) {
  const press = (/** @type {string} */ label, /** @type {string} */ key, name = label) =>
    button(label, () => prompts.push(key), { "aria-label": name });
  // A direction's letter could be taken for an item, or for "yes". The name of its arrow key cannot.
  const pad = Object.entries(ARROWS).map(([dir, arrow]) => press(arrow, COMPASS[dir].keys[1], `Go ${dir}`));
  pad.splice(4, 0, press("·", ".", "Wait"));
  const shortcuts = [
    press("Actions…", "Actions"),
    press("Items…", "i"),
    press("Search", "s"),
    press("Pick up", ","),
    press("Count…", "Count"),
    press("Stairs…", "_"),
  ];
  return h(
    "div",
    { class: "touch" },
    h("div", { class: "pad" }, ...pad),
    h("div", { class: "group" }, ...shortcuts),
  );
}
