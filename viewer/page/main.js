// The page's frame, and the choice of a screen from the address.

/** @import { Screen } from "./types.js" */
import { link } from "./address.js";
import { config } from "./config.js";
import { button, fill, h, isTyping, messageOf, notice } from "./dom.js";
import { showHand } from "./hand.js";
import { showLive, showLobby } from "./live.js";
import { showReplay } from "./replay.js";
import { showShelf } from "./shelf.js";

/** The names in an address that choose a screen. The others say where in it to look. */
const SCREENS = ["play", "game", "live", "list"];

const root = h("main");
const help = button("?", () => dispatchEvent(new Event("help")), {
  class: "icon keys",
  "aria-label": "Keys",
  title: "Keys (?)",
});
const tabs = {
  list: h("a", { href: link({ list: "" }) }, "Games"),
  play: h("a", { href: link({ play: "" }) }, "Play"),
};

/** @type {{ name: string, exit: AbortController, follow?: ((params: URLSearchParams) => void) | void } | undefined} */
let shown;

/** @param {Screen} screen */
function open(screen) {
  const { params } = screen;
  if (config.mode === "export") return showReplay(screen);
  if (params.has("play")) return showHand(screen);
  if (params.has("game")) return showReplay(screen);
  if (params.has("live")) return showLive(screen);
  return config.mode === "server" ? showLobby(screen) : showShelf(screen);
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
  fill(root, h("p", { class: "loading quiet" }, "Loading…"));
  try {
    Object.assign(next, { follow: await open({ root, params, signal: exit.signal }) });
  } catch (error) {
    if (!exit.signal.aborted) fill(root, notice("problem", messageOf(error)));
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
const nav = h("nav", {}, ...(config.mode === "export" ? [] : Object.values(tabs)));
fill(document.body, h("header", { class: "top" }, brand, nav, themeSwitch(), help), root);
addEventListener("keydown", (event) => {
  if (event.key === "?" && !event.defaultPrevented && !isTyping(event)) help.click();
});
// A button that was clicked gives up the focus, so that Space and Enter stay shortcuts.
addEventListener(
  "click",
  ({ target, detail }) => detail > 0 && target instanceof Element && target.closest("button")?.blur(),
);
addEventListener("hashchange", navigate);
navigate();
