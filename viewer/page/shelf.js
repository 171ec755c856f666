// The screen that lists the recordings given to `quaff view`.

/** @import { Screen } from "./types.js" */
/** @import { Row } from "./table.js" */
import { link } from "./address.js";
import { get } from "./api.js";
import { button, fill, h, notice } from "./dom.js";
import { heading } from "./stage.js";
import { Table } from "./table.js";

/** @typedef {Row & { recorded: boolean }} Listed */

/** @param {Screen} screen */
export async function showShelf({ root, params, signal }) {
  /** @type {{ title: string, games: Listed[], problems: string[] }} */
  const { title, games, problems } = await (await get("viewer/games", {}, signal)).json();
  /** @type {Set<string>} */
  const chosen = new Set();
  const compare = button(
    "Compare two",
    () => (location.hash = link({ game: [...chosen][0], with: [...chosen][1] })),
    {
      disabled: true,
      title: "Tick two games to see them side by side",
    },
  );

  /** @param {Listed} game */
  const nameCell = ({ name, recorded }) => {
    const onchange = () => {
      if (!chosen.delete(name)) chosen.add(name);
      compare.disabled = chosen.size !== 2;
    };
    const box = h("input", {
      type: "checkbox",
      checked: chosen.has(name),
      disabled: !recorded,
      "aria-label": `Compare ${name}`,
      onchange,
    });
    return [
      box,
      recorded
        ? h("a", { href: link({ game: name }) }, name)
        : h("span", { class: "quiet" }, `${name} (not recorded)`),
    ];
  };
  const table = new Table(params, {
    address: { list: "" },
    nameCell,
    ifEmpty: "There are no recordings here.",
  });
  table.bar.append(compare);
  table.show(games);
  fill(
    root,
    heading(title, "Open a game to replay it, or tick two of one seed to compare them."),
    ...problems.map((text) => notice("problem", text)),
    table.element,
  );
}
