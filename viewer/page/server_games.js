// The screen that lists a server's games: those that it holds, and those in its data folder.

/** @import { LiveGame, Row, Screen } from "./types.js" */
/** @import { Listed } from "./listing.js" */
import { link } from "./address.js";
import { keepsRecordings } from "./config.js";
import { fill, h, notice } from "./dom.js";
import { engineAndRules } from "./engines.js";
import { Spectator } from "./spectator.js";
import { watchListing } from "./listing.js";
import { heading } from "./stage.js";
import { Silences } from "./live_status.js";
import { Table } from "./table.js";
import { capitalized, figure } from "./words.js";

/** @typedef {Row & { href: string, client?: string | null, about: string, note?: string | null }} ServerRow */

/** @param {{ role?: string | null, engine?: string | null, rules?: string | null, description?: string | null }} game */
function about({ role, engine, rules, description }) {
  return [capitalized(role), engineAndRules({ engine, rules }), description].filter(Boolean).join(" · ");
}

/**
 * @param {LiveGame} game
 * @param {Silences} silences
 * @returns {ServerRow}
 */
function liveRow(game, silences) {
  const { session, client, note, seed, depth, branch, score, turn, step } = game;
  const { type, cause } = silences.standingOf(game);
  const figures = { seed: seed ?? "sealed", depth, branch, score, turns: turn, steps: step };
  const href = link({ live: session });
  return { name: session, href, client, about: about(game), note, outcome: type, cause, ...figures };
}

/**
 * @param {Listed} game
 * @returns {ServerRow}
 */
function recordedRow(game) {
  return {
    ...game,
    name: game.name.replace(/\.jsonl$/, ""),
    href: link({ game: game.name }),
    about: about(game),
  };
}

/** @param {ServerRow} row */
function nameCell({ name, href, client, about, note }) {
  return [
    h("div", { class: "about" }, h("a", { href }, name), " ", h("b", { title: client ?? undefined }, client)),
    h("small", { class: "about", title: about }, about),
    h("small", { class: "about note", title: note ?? undefined }, note),
  ];
}

/** @param {Screen} screen */
export function showServerGames(screen) {
  const ifEmpty = "No games yet. They appear here as soon as a bot starts one.";
  const table = new Table(screen, { nameCell, ifEmpty });
  const [silences, leftOut, problems] = [new Silences(), h("div"), h("div")];
  /** @type {ServerRow[] | undefined} */
  let live;
  /** @type {ServerRow[] | undefined} */
  let recorded = keepsRecordings ? undefined : [];
  const show = () => {
    if (!live) return;
    const held = new Set(live.map(({ name }) => name));
    table.show([...live, ...(recorded ?? []).filter(({ name }) => !held.has(name))]);
    if (recorded) table.returnToPlace();
  };

  /** @param {{ type: string, games: LiveGame[], left_out: number }} message */
  const onMessage = ({ type, games, left_out: more }) => {
    if (type !== "described") return;
    silences.note(games);
    live = games.map((game) => liveRow(game, silences));
    fill(
      leftOut,
      more ? notice("info", `${figure(more)} older games that no bot is playing are not listed.`) : null,
    );
    show();
  };
  const spectator = new Spectator(screen.signal, { type: "describe" }, null, onMessage);
  if (keepsRecordings) {
    watchListing(screen.signal, (listing) => {
      recorded = listing.games.map(recordedRow);
      const older = `${figure(listing.older)} older recordings are not listed. "quaff view DIR/recordings" lists all.`;
      fill(
        problems,
        ...[...listing.problems, ...(listing.older ? [older] : [])].map((text) => notice("info", text)),
      );
      show();
    });
  }
  const address = new URL("v1", location.href.replace(/^http/, "ws"));
  fill(
    screen.root,
    heading("Games on this server", `Bots connect to ${address}, and name themselves by adding ?bot=NAME.`),
    spectator.element,
    table.element,
    h("div", { class: "footnotes" }, leftOut, problems),
  );
}
