// What the panels of a replay say must be true.

/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { QUIT, ROOMS, STORY, WAIT, record } from "./games.mjs";
import { eventually, press, reaches, save, square, start, text, visit } from "./harness.mjs";
import { says } from "./player.mjs";

const HALL = "------------\n|@.........|\n|..........|\n------------";

/**
 * Serves some recordings, and gives a function that opens one of them.
 * @param {TestContext} t
 * @param {Record<string, string>} recordings
 */
async function viewAll(t, recordings) {
  const { url } = await start(
    t,
    "view",
    ...Object.entries(recordings).map(([name, game]) => save(name, game)),
  );
  const { page, leave } = await visit(t, `${url}#list=`);
  return { page, leave, open: (/** @type {string} */ address) => page.goto(`${url}#${address}`) };
}

test("Reveal tells what the hero knew or believed, and beside it the truth", async (t) => {
  const cellar = {
    map: HALL,
    hero: { inventory: ["cursed potion of blindness", "wand of teleportation"] },
    traps: [{ kind: "bear_trap", at: [3, 2] }],
    objects: [
      { item: "unidentified cursed potion of levitation", at: [5, 2] },
      { item: "food ration", at: [3, 1] },
    ],
  };
  const blindly = [{ type: "quaff", item: "a" }, { type: "zap", item: "b", dir: "e" }, QUIT];
  const dream = {
    map: HALL,
    hero: { conditions: ["hallucinating"] },
    monsters: [{ kind: "lichen", at: [7, 1], conditions: ["asleep"] }],
  };
  const shop = await record(t, [QUIT], { scenario: "price-id", seed: 1 });
  const { page, leave, open } = await viewAll(t, {
    cellar: (await record(t, blindly, { scenario: cellar, seed: 1 })).recording,
    dream: (await record(t, [QUIT], { scenario: dream, seed: 1 })).recording,
    shop: shop.recording,
  });
  const ware = shop.frames[0].objects[0];
  /** @type {[string, number, number, RegExp][]} */
  const cases = [
    ["cellar&step=0", 3, 2, /^\^in truth bear trapnot known to the hero\.floor/],
    ["cellar&step=0", 5, 2, /^!an? [a-z -]+ potionin truth a cursed potion of levitation\.floor/],
    ["cellar&step=2", 3, 1, /^%an uncursed food rationin truth no longer there.*remembered$/],
    ["dream", 7, 1, /^.(?!lichen).*in truth lichen/],
    ["shop", ware.x, ware.y, new RegExp(`^!${ware.name} \\(${ware.price} gold.*\\)in truth 6 .*potions of`)],
  ];
  for (const [address, x, y, pattern] of cases) {
    await open(`game=${address}&reveal=1`);
    await eventually(async () => {
      await square(page, 0, 0).hover();
      await square(page, x, y).hover();
      assert.match(await text(page, ".tip"), pattern);
    });
  }
  await open("game=dream&reveal=1");
  await says(page, "[aria-label=Monsters] li", /^.(?!lichen).*in truth lichen/);
  await leave();
});

test("an edit is pointed out even if the file is also cut off, damaged or of another revision", async (t) => {
  const { recording } = await record(t, STORY);
  const lines = recording.trimEnd().split("\n");
  const edited = lines.with(2, lines[2].replace(/"hp":\d+/, '"hp":39'));
  assert.notDeepEqual(edited, lines);
  const later = (/** @type {string[]} */ game) => game.join("\n").replace(/"revision":\d+/, '"revision":999');
  const files = {
    "no-end": edited.slice(0, -1).join("\n"),
    "half-line": edited.slice(0, -1).join("\n").slice(0, -20),
    garbage: edited.with(5, "garbage").join("\n"),
    later: later(edited),
    "later-cut": later(edited.slice(0, -2)),
  };
  const { page, leave, open } = await viewAll(t, files);
  for (const name of Object.keys(files)) {
    await open(`game=${name}`);
    await says(page, "main", new RegExp(`${name} does not agree with its replay: step 2 \\(line 3\\)`));
  }
  await leave();
});

test("steps after damage that only `verify` stops at are not passed off as checked", async (t) => {
  const bytes = Buffer.from((await record(t, STORY)).recording);
  bytes[bytes.indexOf("note 2")] = 0xff;
  const { page, leave } = await visit(t, (await start(t, "view", save("byte.jsonl", bytes))).url);
  await says(page, ".problem", /^byte.jsonl cannot be checked: it is damaged after step 1/);
  await leave();
});

test("an action shows only the answers that the game asked for", async (t) => {
  const scenario = {
    map: HALL,
    hero: {
      inventory: [
        "uncursed scroll of teleportation",
        "uncursed scroll of genocide",
        "cursed scroll of genocide",
        "uncursed scroll of identify",
        "unidentified blessed scroll of genocide",
      ],
    },
  };
  const reads = [..."abcd"].map((item) => ({
    type: "read",
    item,
    genocide: item === "b" ? "lichen" : "newt",
    identify: [],
  }));
  const { page, leave, open } = await viewAll(t, {
    reads: (await record(t, reads, { scenario, seed: 1 })).recording,
  });
  await open("game=reads&step=end");
  await reaches(page, 4);
  const actions = await page.locator(".log .action").allTextContents();
  assert.deepEqual(
    actions.map((action) => action.replace(/ \(.*\)/, "")),
    ["Start", "Read a", "Read b genocide: lichen", "Read c genocide: newt", "Read d"],
  );
  await leave();
});

test("each of two games is headed with its own rules, role and scenario", async (t) => {
  const game = async (/** @type {string} */ description, /** @type {object} */ terms) =>
    (await record(t, [WAIT], { scenario: { ...ROOMS, description }, seed: 1, ...terms })).recording;
  const { page, leave, open } = await viewAll(t, {
    left: await game("Left room", { rules: "wiki", role: "healer" }),
    right: await game("Right room", { rules: "nethack-3.7", role: "wizard" }),
  });
  await open("game=left&with=right");
  await says(page, ".notice", /different rules, roles, and scenarios/);
  const [left, right] = await page.locator(".board > header").allTextContents();
  assert.match(left, /^left.*wiki rules.*healer.*Left room/);
  assert.match(right, /^right.*nethack-3.7 rules.*wizard.*Right room/);
  assert.doesNotMatch(await text(page, ".heading"), /wiki|healer|Left/);
  await leave();
});

test("close marks on the timeline cover nothing, lead to each of their steps, and are all in the key", async (t) => {
  const scenario = { map: HALL, hero: { inventory: ["3 potions of healing"] } };
  const drinks = Array(3).fill({ type: "quaff", item: "a" });
  const { recording } = await record(t, [...Array(150).fill(WAIT), ...drinks, QUIT], { scenario, seed: 1 });
  const { page, leave, open } = await viewAll(t, { drinks: recording });
  await open("game=drinks");
  await page.locator(".marks [data-kind=end]").waitFor();
  const boxes = await page
    .locator(".marks b")
    .evaluateAll((marks) => marks.map((mark) => mark.getBoundingClientRect().toJSON()));
  assert.equal(boxes.length, 2);
  assert(boxes[0].right <= boxes[1].left + 0.5, JSON.stringify(boxes));
  for (const step of [151, 152, 153]) {
    await page.locator(".marks [data-kind=potion]").click();
    await reaches(page, step);
  }
  await press(page, "]");
  await reaches(page, 154);
  const keyed = await page
    .locator(".timeline .key [data-kind]")
    .evaluateAll((signs) => signs.map((sign) => sign.dataset.kind));
  assert.deepEqual(keyed.sort(), ["death", "down", "end", "level", "paralysis", "potion", "up", "win"]);
  await leave();
});
