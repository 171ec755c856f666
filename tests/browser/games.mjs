// Games for the tests, played through the protocol, so that their frames owe nothing to the page.

/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { connect, start } from "./harness.mjs";

export const MARKUP = `<img src=x onerror=alert(1)></script><script>alert(2)</script><!--{script}`;

/** Two rooms. The hero cannot see into the second, and does not know what is in slot b. */
export const ROOMS = {
  description: MARKUP,
  map: "-------  -----\n|@....+##+...|\n|.....|  |...|\n-------  -----",
  hero: {
    hp: 5,
    max_hp: 40,
    inventory: ["potion of extra healing", "unidentified potion of paralysis", "dagger"],
  },
  monsters: [{ kind: "lichen", at: [12, 2], hp: 3, conditions: ["asleep"] }],
  objects: [{ item: "food ration", at: [3, 1] }],
};

export const EAST = { type: "move", dir: "e" };
export const WAIT = { type: "wait" };
export const QUIT = { type: "quit" };
export const STORY = [EAST, { type: "quaff", item: "a" }, EAST, { type: "quaff", item: "b" }, WAIT, QUIT];

/**
 * @param {TestContext} t
 * @param {object[]} actions
 * @param {{ engine?: string, [field: string]: unknown }} beginning Fields of `start`.
 * @returns {Promise<{ frames: any[], recording: string, catalog: any }>}
 */
export async function record(t, actions, beginning = { scenario: ROOMS, seed: 1 }) {
  const ask = await connect(t, (await start(t, "serve", "--listen", "127.0.0.1:0")).url);
  const { session, observation } = await ask({ type: "start", ...beginning });
  const frames = [observation];
  for (const action of actions) {
    frames.push(
      (await ask({ type: "act", session, action, note: `note ${frames.length} ${MARKUP}` })).observation,
    );
  }
  let recording = "";
  for (let page = { next: 0, text: "" }; page.next !== null; recording += page.text) {
    page = await ask({ type: "recording", session, from: page.next });
  }
  const { engine } = beginning;
  return { frames, recording, catalog: await ask({ type: "catalog", engine }) };
}

/**
 * Checks the page's map, status and inventory against a whole observation.
 * @param {{ evaluate: <T>(read: () => T) => Promise<T> }} page Of either browser.
 * @param {any} frame
 * @param {any} catalog
 */
export async function assertShows(page, frame, catalog) {
  const shown = await page.evaluate(() => {
    const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
    return {
      rows: all(".row").map((row) => row.textContent ?? ""),
      seen: all(".row span").map((square) => square.classList.contains("seen")),
      status: all(".status dd").map((fact) => fact.firstChild?.textContent?.replaceAll(",", "")),
      items: all("[aria-label=Inventory] li > span:last-child").map((name) => name.firstChild?.textContent),
    };
  });
  const { hero, monsters, objects, traps, inventory } = frame;
  assert.deepEqual(
    shown.status,
    [`${hero.hp}/${hero.max_hp}`, hero.ac, frame.depth, frame.turn, frame.score].map(String),
  );
  assert.deepEqual(
    shown.items,
    inventory.map((/** @type {any} */ item) => item.name),
  );

  const rows = frame.map.map((/** @type {string} */ row) => [...row.replaceAll("`", " ")]);
  for (const { x, y } of traps) rows[y][x] = "^";
  // The catalogue has no symbols for items, so any symbol that covers the ground will do.
  for (const { x, y } of objects)
    rows[y][x] = shown.rows[y][x] === frame.map[y][x] ? "an item" : shown.rows[y][x];
  for (const { x, y, kind } of monsters)
    rows[y][x] = catalog.monsters.find((/** @type {any} */ row) => row.kind === kind).symbol;
  rows[hero.y][hero.x] = "@";
  assert.deepEqual(
    shown.rows,
    rows.map((/** @type {string[]} */ row) => row.join("")),
  );

  const seen = Array(shown.seen.length).fill(false);
  for (const [x, y, length] of frame.visible) seen.fill(true, y * 80 + x, y * 80 + x + length);
  for (const { x, y } of [hero, ...monsters]) seen[y * 80 + x] = true;
  assert.deepEqual(
    shown.seen,
    seen.map((inSight, index) => inSight && shown.rows.join("")[index] !== " "),
  );
}
