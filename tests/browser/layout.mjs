// Sizes and places, on desktops and phones.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { EAST, ROOMS, WAIT, record } from "./games.mjs";
import {
  connect,
  eventually,
  folder,
  press,
  quaff,
  reaches,
  save,
  square,
  start,
  text,
  visit,
} from "./harness.mjs";
import { DESKTOP, PHONE, PHONE_ON_ITS_SIDE, assertMapIsReadable } from "./measures.mjs";
import { actionsPlayed, openForm, playBuiltIn, playOwn, says } from "./player.mjs";

const SIZES = [DESKTOP, PHONE, PHONE_ON_ITS_SIDE];

/**
 * @param {Page} page
 * @param {string} what
 */
async function assertReadableAtEachSize(page, what) {
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await assertMapIsReadable(page, `${what} at ${size.width}×${size.height}`);
  }
}

/**
 * Shows a screen, and waits for its game.
 * @param {Page} page
 * @param {string} hash
 */
async function goTo(page, hash) {
  await page.evaluate((hash) => {
    document.querySelector("main")?.replaceChildren();
    location.hash = hash;
  }, hash);
  await page.locator(".ink-hero").first().waitFor();
}

test("the map of every built-in scenario is readable on a desktop and a phone", async (t) => {
  const ask = await connect(t, (await start(t, "view")).url);
  const { scenarios } = await ask({ type: "hello" });
  assert(scenarios.length >= 16);
  const files = [];
  for (const scenario of scenarios) {
    const { session } = await ask({ type: "start", scenario, seed: 1 });
    files.push(save(`${scenario}.jsonl`, (await ask({ type: "recording", session })).text));
  }
  const { page, leave } = await visit(t, (await start(t, "view", ...files)).url);
  const replay = (/** @type {string} */ name) => `game=${name}.jsonl`;
  const play = (/** @type {string} */ name) => `play&scenario=${name}&seed=1`;
  // On a desktop, play is laid out as a replay is.
  for (const { size, screen } of [
    { size: DESKTOP, screen: replay },
    { size: PHONE, screen: replay },
    { size: PHONE, screen: play },
    { size: PHONE_ON_ITS_SIDE, screen: play },
  ]) {
    await page.setViewportSize(size);
    for (const hash of scenarios.map(screen)) {
      await goTo(page, hash);
      await assertMapIsReadable(page, `${hash} at ${size.width}×${size.height}`);
    }
  }
  await leave();
});

test("so is the map of a live game, of two games side by side, and of an export with Reveal", async (t) => {
  const { url } = await start(t, "serve", "--listen", "127.0.0.1:0");
  const ask = await connect(t, url);
  const { session } = await ask({ type: "start", scenario: "lava-crossing", seed: 1 });
  const live = await visit(t, `${url}#live=${session}`);
  await reaches(live.page, 0);
  await assertReadableAtEachSize(live.page, "a live game");
  await live.leave();

  const games = ["emergency-healing", "dungeon"].map((scenario) => {
    const file = `short-${scenario}.jsonl`;
    quaff(
      "play",
      "--bot",
      "explorer",
      "--scenario",
      scenario,
      "--seed",
      "1",
      "--max-steps",
      "5",
      "--record",
      file,
    );
    return file;
  });
  assert.equal(quaff("view", ...games, "--export", "pair.html").status, 0);
  const { page, leave } = await visit(t, pathToFileURL(join(folder, "pair.html")).href);
  await reaches(page, 0);
  await press(page, "r");
  await page.locator(".row .revealed").first().waitFor();
  await assertReadableAtEachSize(page, "an exported pair");
  await leave();
});

test("the message box shows the newest lines of a long step", async (t) => {
  const monsters = [
    { kind: "jackal", count: 4 },
    { kind: "sewer rat", count: 3 },
  ];
  const hero = { hp: 60, inventory: ["potion of paralysis"] };
  const scenario = { map: "-----\n|...|\n|.@.|\n|...|\n-----", hero, monsters };
  const { recording } = await record(t, [{ type: "quaff", item: "a" }], { scenario, seed: 1 });
  const { page, leave } = await visit(
    t,
    (await start(t, "view", save("long.jsonl", recording), "--step", "1")).url,
  );
  await reaches(page, 1);
  assert.match(await text(page, ".messages"), /You die\. .*Died/);
  for (const size of SIZES) {
    await page.setViewportSize(size);
    const { overflow, below } = await page.locator(".messages").evaluate((box) => {
      const words = document.createRange();
      words.selectNodeContents(box);
      const below = words.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom;
      return { overflow: box.scrollHeight - box.clientHeight, below };
    });
    assert(overflow > 0 && below < 1, `${below} px of ${overflow} are cut off at ${size.width}`);
  }
  await leave();
});

for (const size of [PHONE, PHONE_ON_ITS_SIDE, { width: 320, height: 568 }]) {
  test(`at ${size.width}×${size.height} the map and the pad are on the screen, and the pad stays put`, async (t) => {
    for (const scenario of size === PHONE ? ["dungeon", "nurse-dance"] : ["dungeon"]) {
      const { page, leave } = await playBuiltIn(t, scenario, { ...size, touch: true });
      await assertMapIsReadable(page, scenario);
      const boxOf = (/** @type {string} */ selector) =>
        page.locator(selector).evaluate((part) => part.getBoundingClientRect().toJSON());
      const [pad, map] = [await boxOf(".touch"), await boxOf(".map")];
      for (const { top, bottom, right } of [pad, map])
        assert(top >= 0 && bottom <= size.height && right <= size.width, scenario);
      for (const { top, bottom } of [await boxOf(".goal"), await boxOf(".goal + p")])
        assert(top >= 0 && top < bottom && top < map.top, `the goal and description of ${scenario}`);
      assert(map.height >= 100 && (map.bottom <= pad.top || map.right <= pad.left), scenario);

      await page.getByRole("button", { name: "Pick up" }).tap();
      await says(page, ".prompt", /No such object/);
      assert.deepEqual(await boxOf(".touch"), pad);
      await page.getByRole("button", { name: "Actions…" }).tap();
      await page.getByRole("button", { name: "Engrave" }).tap();
      await page.getByRole("button", { name: "OK" }).tap();
      await says(page, ".underfoot", /in the dust/);
      assert.deepEqual(await boxOf(".touch"), pad);
      await leave();
    }
  });
}

test("on a phone, a replay's buttons are on the screen, and so is the pad after Take over", async (t) => {
  const { recording } = await record(t, [WAIT], { scenario: "dungeon", seed: 1 });
  const { url } = await start(t, "view", save(`${"long-name-".repeat(12)}.jsonl`, recording));
  for (const size of [PHONE, PHONE_ON_ITS_SIDE]) {
    const { page, leave } = await visit(t, url, { ...size, touch: true });
    await reaches(page, 0);
    await assertMapIsReadable(page, "a replay");
    const isOnScreen = (/** @type {string} */ name) =>
      eventually(async () => {
        const box = await page.getByRole("button", { name }).boundingBox();
        assert(box && box.y + box.height <= size.height, `${name} at ${size.width}×${size.height}`);
      });
    await isOnScreen("Step forward");
    await press(page, "t");
    await isOnScreen("Go sw");
    await leave();
  }
});

test("by touch, a tap looks, a second tap goes, and a count can be given", async (t) => {
  const { page, leave } = await openForm(t, { ...PHONE, touch: true });
  await playOwn(page, ROOMS);
  await square(page, 3, 1).tap();
  await says(page, ".tip", /food ration.*Tap again/);
  await square(page, 2, 1).tap();
  await square(page, 2, 1).tap();
  await page.getByRole("button", { name: "Count…" }).tap();
  await page.getByRole("textbox").fill("12");
  await page.getByRole("button", { name: "OK" }).tap();
  await page.getByRole("button", { name: "Wait" }).tap();
  await page.getByRole("button", { name: "Go e" }).tap();
  await reaches(page, 3);
  assert.deepEqual(await actionsPlayed(page), [EAST, { ...WAIT, count: 12 }, EAST]);
  await leave();
});
