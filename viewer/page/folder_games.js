// The screen that lists the recordings given to `quaff view`.

/** @import { Screen } from "./types.js" */
/** @import { Listed, Listing } from "./listing.js" */
import { link } from "./address.js";
import { button, fill, h, notice } from "./dom.js";
import { fetchListing, watchListing } from "./listing.js";
import { heading } from "./stage.js";
import { Table } from "./table.js";

/** @param {Screen} screen */
export async function showFolderGames(screen) {
  const { root, signal } = screen;
  const first = /** @type {Listing} */ (await fetchListing(signal));
  signal.throwIfAborted();
  /** @type {Set<string>} */
  const chosen = new Set();
  const compare = button(
    "Compare two",
    () => (location.hash = link({ game: [...chosen][0], with: [...chosen][1] })),
    { title: "Tick two games to see them side by side" },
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
  const table = new Table(screen, { nameCell, ifEmpty: "There are no recordings here." });
  const warnings = h("div");
  table.bar.append(compare);

  /** @param {Listing} listing */
  const show = ({ games, problems }) => {
    for (const name of chosen) if (!games.some((game) => game.name === name)) chosen.delete(name);
    compare.disabled = chosen.size !== 2;
    fill(warnings, ...problems.map((text) => notice("problem", text)));
    table.show(games);
  };
  const hint = "Open a game to replay it, or tick two of one seed to compare them.";
  fill(root, heading(first.title, hint), warnings, table.element);
  show(first);
  table.returnToPlace();
  watchListing(signal, show, first.version);
}
