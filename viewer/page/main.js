// The page's frame, and the choice of a screen from the address.

/** @import { Screen } from "./types.js" */
import { link } from "./address.js";
import { bookmark } from "./bookmark.js";
import { config } from "./config.js";
import { button, fill, h, isTyping, messageOf, notice } from "./dom.js";
import { showFolderGames } from "./folder_games.js";
import { showHand } from "./hand.js";
import { showLive } from "./live.js";
import { showServerGames } from "./server_games.js";
import { showReplay } from "./replay.js";
import { tokenForm } from "./token.js";

/** The names in an address that choose a screen. The others say where in it to look. */
const SCREENS = ["play", "game", "live", "list"];

const root = h("main");
const tokenPlace = h("div");
const help = button("?", () => dispatchEvent(new Event("help")), {
  class: "icon keys",
  "aria-label": "Keys",
  title: "Keys (?)",
});
const tabs = {
  list: h("a", { href: link({ list: "" }), onclick: aimAtBookmark }, "Games"),
  play: h("a", { href: link({ play: "" }) }, "Play"),
};

/** @type {{ name: string, exit: AbortController, follow?: ((params: URLSearchParams) => void) | void } | undefined} */
let shown;

/** The Games tab leads back to the list as it was left, with its filters. */
function aimAtBookmark() {
  tabs.list.href = bookmark().address;
}

/** The screen stays, since it may hold a game. Its connections try again by themselves. */
function askForToken() {
  const onGiven = () => {
    fill(tokenPlace);
    if (root.querySelector(".failure")) navigate();
  };
  if (!tokenPlace.hasChildNodes()) fill(tokenPlace, tokenForm(onGiven));
}

/** @param {Screen} screen */
function open(screen) {
  const { params } = screen;
  if (config.mode === "locked")
    return void fill(
      root,
      tokenForm(() => location.reload()),
    );
  if (config.mode === "export") return showReplay(screen);
  if (params.has("play")) return showHand(screen);
  if (params.has("game")) return showReplay(screen);
  if (params.has("live")) return showLive(screen);
  return config.mode === "files" ? showFolderGames(screen) : showServerGames(screen);
}

async function navigate() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const params = SCREENS.some((name) => asked.has(name))
    ? asked
    : new URLSearchParams({ ...config.home, ...Object.fromEntries(asked) });
  const name = JSON.stringify([...SCREENS, "with"].map((name) => params.get(name)));
  if (shown?.follow && shown.name === name) return shown.follow(params);

  shown?.exit.abort();
  const exit = new AbortController();
  const next = (shown = { name, exit, follow: undefined });
  tabs.play.ariaCurrent = params.has("play") ? "page" : null;
  tabs.list.ariaCurrent = params.has("play") ? null : "page";
  aimAtBookmark();
  fill(root, h("p", { class: "loading quiet" }, "Loading…"));
  scrollTo(0, 0);
  try {
    Object.assign(next, { follow: await open({ root, params, signal: exit.signal }) });
  } catch (error) {
    if (!exit.signal.aborted) fill(root, h("div", { class: "failure" }, notice("problem", messageOf(error))));
  }
}

function themeSwitch() {
  const { dataset } = document.documentElement;
  /** A page that is opened from disk, or in private, may be refused storage. @param {() => void} use */
  const tryStorage = (use) => {
    try {
      use();
    } catch {
      // The choice then lasts until the page is closed.
    }
  };
  tryStorage(() => (dataset.theme = localStorage.getItem("quaff-theme") ?? ""));
  const toggle = () => {
    const dark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = dark ? "light" : "dark";
    tryStorage(() => localStorage.setItem("quaff-theme", dark ? "light" : "dark"));
  };
  return button(h("span", { class: "half-moon" }), toggle, {
    class: "icon",
    "aria-label": "Light or dark",
    title: "Light or dark",
  });
}

const brand = h("span", { class: "brand" }, h("span", { "aria-hidden": "true" }, "!"), "quaff");
const nav = h("nav", {}, ...(["export", "locked"].includes(config.mode) ? [] : Object.values(tabs)));
fill(document.body, h("header", { class: "top" }, brand, nav, themeSwitch(), help), tokenPlace, root);
addEventListener("keydown", (event) => {
  if (event.key === "?" && !event.defaultPrevented && !isTyping(event)) help.click();
});
// A button that was clicked gives up the focus, so that Space and Enter stay shortcuts.
addEventListener(
  "click",
  ({ target, detail }) => detail > 0 && target instanceof Element && target.closest("button")?.blur(),
);
// A list puts back its own scroll position, once it has its rows.
history.scrollRestoration = "manual";
addEventListener("unauthorized", askForToken);
addEventListener("hashchange", navigate);
navigate();
