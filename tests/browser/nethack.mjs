// Games of the real NetHack. Without NLE most of these tests are left out, except in CI.

/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { QUIT, WAIT, assertShows, record } from "./games.mjs";
import {
  connect,
  folder,
  hideNle,
  press,
  quaff,
  reaches,
  save,
  square,
  start,
  text,
  visit,
} from "./harness.mjs";
import { actionsPlayed, openForm, playOwn, says } from "./player.mjs";

const probe = quaff("play", "--engine", "nethack", "--bot", "random", "--max-steps", "1");
const NEEDS_NLE = { skip: probe.status !== 0 && !process.env.CI && `LEFT OUT: ${probe.stderr}` };

const KICK_NOWHERE = { type: "keys", keys: "\x04" };
const ARCHEOLOGIST = { engine: "nethack", role: "archeologist", seed: 1 };

/** @type {ReturnType<typeof record> | undefined} */
let shortGame;

/** @param {TestContext} t */
function playShortGame(t) {
  return (shortGame ??= record(t, [WAIT, KICK_NOWHERE, WAIT, QUIT], ARCHEOLOGIST));
}

test("a game of the real NetHack is replayed, revealed and taken over", NEEDS_NLE, async (t) => {
  const { recording, frames, catalog } = await playShortGame(t);
  const { url } = await start(t, "view", save("real.jsonl", recording), "--step", "2");
  const { page, leave } = await visit(t, url);
  await reaches(page, 2);
  await assertShows(page, frames[2], catalog);
  assert.match(await text(page, ".heading p"), /^seed 1 · nethack engine · archeologist/);
  assert.equal(await text(page, "[data-fact=Depth] .quiet"), "Dungeons of Doom");
  assert.equal(await text(page, ".log .current .action"), "Keys <Ctrl+d>");
  assert.match(await text(page, ".messages"), /In what direction\?.* \(declined\)/);
  assert.equal(await page.locator(".row .pet").count(), 1);

  await press(page, "r");
  await page.locator(".row .revealed", { hasText: ">" }).first().waitFor();
  await press(page, "t");
  await says(page, ".heading", /by hand from step 2.*nethack engine/);
  await press(page, ".");
  await reaches(page, 3);
  await assertShows(page, frames[3], catalog);
  await leave();
});

test("without NLE its recording still plays, and only an edited one is doubted", NEEDS_NLE, async (t) => {
  const { recording, frames, catalog } = await playShortGame(t);
  const files = [save("real.jsonl", recording), save("edited.jsonl", recording.replace("\\u0004", "s"))];
  hideNle(t);
  assert.equal(quaff("view", files[0], "--export", "real.html").status, 0);
  const { url } = await start(t, "view", ...files);
  const { page, leave } = await visit(t, `${pathToFileURL(join(folder, "real.html"))}#step=3`);
  for (const off of [/^Reveal is off/, /^Reveal and Take over are off/]) {
    await says(page, ".notice", off);
    await press(page, "r", "t");
    await assertShows(page, frames[3], catalog);
    assert.equal(await page.locator(".problem, .pane[data-revealed], .by-hand").count(), 0);
    await page.goto(`${url}#game=real.jsonl&step=3`);
  }
  await page.goto(`${url}#game=edited.jsonl`);
  await says(page, ".problem", /edited\.jsonl .*step 2/);
  await leave();
});

test(
  "every species is drawn, and levels of one depth in two branches are told apart",
  NEEDS_NLE,
  async (t) => {
    const { recording, catalog } = await playShortGame(t);
    /** @type {{ kind: string, symbol: string }[]} */
    const species = catalog.monsters;
    const monsters = species.map(({ kind }, id) => ({ id, kind, x: id % 80, y: Math.floor(id / 80) }));
    const presences = [null, 4].map((warning, x) => ({ x, y: 6, warning }));
    const deltas = [
      { depth: 3 },
      { branch: "mines", hero: { x: 40, y: 20 }, monsters, presences, map: [[0, 7, "TF\\"]] },
      { branch: "planes", depth: 0 },
    ];
    const steps = deltas.map((delta, index) =>
      JSON.stringify({ type: "step", step: index + 1, action: WAIT, delta }),
    );
    const file = save("made-up.jsonl", [recording.split("\n")[0], ...steps, ""].join("\n"));
    const { page, leave } = await visit(t, (await start(t, "view", file, "--step", "2")).url);
    await reaches(page, 2);
    const drawn = await page
      .locator(".row .monster")
      .evaluateAll((all) =>
        all.map((it) => getComputedStyle(it).getPropertyValue("--ink") && it.textContent),
      );
    assert.deepEqual(
      drawn,
      species.map(({ symbol }) => symbol.replace(" ", "8")),
    );
    assert.deepEqual(await page.locator(".row .presence").allTextContents(), ["I", "4"]);
    await square(page, 1, 7).hover();
    await says(page, ".tip", /iron bars/);
    assert.deepEqual(await page.locator(".branch").allTextContents(), ["Mines", "Planes"]);
    const mark = page.locator(".marks [data-kind=branch]").first();
    assert.equal(await mark.getAttribute("title"), "Step 2: Depth 3, Gnomish Mines");
    assert.match(await text(page, ".labels"), /Depth0–3/);
    await leave();
  },
);

test("by hand, the form offers its roles, and NetHack's keys send its actions", NEEDS_NLE, async (t) => {
  const { page, leave } = await openForm(t);
  await page.getByLabel("Engine").selectOption("nethack");
  const roles = await page.getByLabel("Role").locator("option").allTextContents();
  assert.equal(roles.filter((role) => !["The scenario's", "Random"].includes(role)).length, 13);
  await playOwn(page, {
    engine: "nethack",
    map: "---------\n|@{.....|\n---------",
    hero: { inventory: ["3 daggers", "sack", "oil lamp"] },
  });
  const sent = [
    ["Qa", { type: "quiver", item: "a" }],
    ["fl", { type: "fire", dir: "e" }],
    ["#sit\n", { type: "sit" }],
    ["#ru\nc", { type: "rub", item: "c" }],
    ["#stash\ncb", { type: "stash", item: "c", into: "b" }],
    ["#loot\nob", { type: "loot", item: "b" }],
    ["!<Ctrl+d><Esc><Alt+s>\n", { type: "keys", keys: "\x04\x1b\xf3" }],
    ["l", { type: "move", dir: "e" }],
    ["qy", { type: "drink" }],
  ];
  for (const [index, [keys]] of sent.entries()) {
    await page.keyboard.type(String(keys));
    await reaches(page, index + 1);
    if (index === 0) await says(page, "[aria-label=Inventory]", /daggers \(in quiver\)/);
  }
  assert.deepEqual(
    await actionsPlayed(page),
    sent.map(([, action]) => action),
  );
  await leave();
});

test("a live game of the real NetHack is listed and followed under its engine", NEEDS_NLE, async (t) => {
  const { url } = await start(t, "serve", "--listen", "127.0.0.1:0");
  const ask = await connect(t, url);
  const { session } = await ask({ type: "start", ...ARCHEOLOGIST });
  const { page, leave } = await visit(t, url);
  await says(page, "tbody", /Archeologist · nethack engine/);
  await page.getByRole("link", { name: session }).click();
  await says(page, ".heading", /nethack engine/);
  const { observation } = await ask({ type: "act", session, action: WAIT });
  await reaches(page, 1);
  await assertShows(page, observation, await ask({ type: "catalog", engine: "nethack" }));
  await leave();
});
