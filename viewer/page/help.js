// The dialog that lists a screen's keys.

import { button, h } from "./dom.js";

/** @typedef {[keys: string[], meaning: string]} HelpLine */

/** @param {Record<string, HelpLine[]>} sections */
export function showHelp(sections) {
  const lists = Object.entries(sections).map(([title, lines]) => {
    const rows = lines.map(([keys, meaning]) =>
      h("div", {}, h("dt", {}, ...keys.map((key) => h("kbd", {}, key))), h("dd", {}, meaning)),
    );
    return h("section", {}, h("h3", {}, title), h("dl", {}, ...rows));
  });
  const dialog = h("dialog", { class: "help", "aria-label": "Help" });
  const close = () => dialog.remove();
  dialog.append(
    h("header", {}, h("h2", {}, "Keys"), button("Close", close)),
    h("div", { class: "columns" }, ...lists),
  );
  dialog.addEventListener("close", close);
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "?" && event.key !== "Escape") return;
    event.preventDefault();
    close();
  });
  document.body.append(dialog);
  dialog.showModal();
}
