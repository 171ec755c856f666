// The screen that lists the recordings given to `quaff view`.

/** @import { Screen } from "./types.js" */
/** @import { Listed, Listing } from "./listing.js" */
import { link } from "./address.js";
import { button, fill, h, notice } from "./dom.js";
import { fetchListing, isOtherGame, watchListing } from "./listing.js";
import { heading } from "./stage.js";
import { Table } from "./table.js";

/**
 * @param {Listing} listing
 * @param {string} name
 */
function rowOf({ games }, name) {
  return games.find((game) => game.name === name);
}

/** @param {Screen} screen */
export async function showFolderGames(screen) {
  const { root, signal } = screen;
  const first = /** @type {Listing} */ (await fetchListing(signal));
  signal.throwIfAborted();
  /** @type {Set<string>} */
  const chosen = new Set();
  let shown = first;
  const refusal = h("div", { class: "floating" });

  /** @param {string[]} names The disk may have changed since their rows were drawn, so it is looked at first. */
  const open = async (names) => {
    const before = shown;
    const now = (await fetchListing(signal, before.version).catch(() => null)) ?? before;
    if (signal.aborted) return;
    const changed = names.find((name) => isOtherGame(rowOf(before, name), rowOf(now, name)));
    if (changed === undefined) return void (location.hash = link({ game: names[0], with: names[1] }));
    show(now);
    fill(refusal, notice("info", `${changed} has just changed on disk. The list is now up to date.`));
  };
  const compare = button("Compare two", () => open([...chosen]), {
    title: "Tick two games to see them side by side",
  });

  /** @param {Listed} game */
  const nameCell = ({ name, recorded }) => {
    const onchange = () => {
      if (!chosen.delete(name)) chosen.add(name);
      compare.disabled = chosen.size !== 2;
    };
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      open([name]);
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
        ? h("a", { href: link({ game: name }), onclick }, name)
        : h("span", { class: "quiet" }, `${name} (not recorded)`),
    ];
  };
  const table = new Table(screen, { nameCell, ifEmpty: "There are no recordings here." });
  const warnings = h("div");
  table.bar.append(compare);

  /** @param {Listing} listing */
  const show = (listing) => {
    const { games, problems } = (shown = listing);
    for (const name of chosen) if (!games.some((game) => game.name === name)) chosen.delete(name);
    compare.disabled = chosen.size !== 2;
    fill(warnings, ...problems.map((text) => notice("problem", text)));
    table.show(games);
  };
  const hint = "Open a game to replay it, or tick two of one seed to compare them.";
  fill(root, heading(first.title, hint), warnings, table.element, refusal);
  addEventListener("pointerdown", () => fill(refusal), { signal });
  show(first);
  table.returnToPlace();
  watchListing(signal, show, first.version);
}
