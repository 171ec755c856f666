/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { EAST, MARKUP, QUIT, STORY, WAIT, assertShows, record } from "./games.mjs";
import { eventually, folder, press, quaff, reaches, save, square, start, text, visit } from "./harness.mjs";

/**
 * @param {TestContext} t
 * @param {string[]} words
 */
async function view(t, ...words) {
  return visit(t, (await start(t, "view", ...words)).url);
}

test("every way of seeking shows the frame that the server gave", async (t) => {
  quaff("play", "--bot", "explorer", "--seed", "1", "--max-steps", "230", "--record", "bot.jsonl");
  const lines = readFileSync(join(folder, "bot.jsonl"), "utf8").trim().split("\n").slice(1, -1);
  const actions = lines.map((line) => JSON.parse(line).action);
  const { frames, catalog } = await record(t, actions, { seed: 1, max_steps: 230 });
  const last = actions.length;
  const { page, leave } = await view(t, "bot.jsonl");
  const shows = async (/** @type {number} */ wanted) => {
    const step = Math.max(0, Math.min(wanted, last));
    await reaches(page, step);
    await assertShows(page, frames[step], catalog);
  };

  await shows(0);
  /** @type {[string[], number][]} */
  const moves = [
    [["ArrowRight"], 1],
    [["ArrowDown"], 11],
    [["End"], last],
    [["ArrowLeft"], last - 1],
    [["PageUp"], last - 101],
    [["g", "6", "4", "Enter"], 64],
    [["g", "6", "3", "Enter"], 63],
    [["g", "9", "9", "9", "Enter"], last],
    [["Home"], 0],
  ];
  for (const [keys, step] of moves) {
    await press(page, ...keys);
    await shows(step);
  }
  const slider = page.getByRole("slider");
  await slider.click({ position: { x: ((await slider.boundingBox())?.width ?? 0) * (20 / last), y: 50 } });
  await shows(20);
  await eventually(() => assert.match(page.url(), /step=20$/));
  await page.reload();
  await shows(20);
  await page.goto(page.url().replace(/#.*/, "#step=129"));
  await shows(129);
  await press(page, "+", "+", "+", "Space");
  await shows(last);
  await leave();
});

test("the timeline marks potions and paralysis, and the map explains a square", async (t) => {
  const { page, leave } = await view(t, save("story.jsonl.gz", gzipSync((await record(t, STORY)).recording)));
  await page.locator(".marks [data-kind=paralysis]").click();
  await reaches(page, 4);
  assert.match(await text(page, ".log .current"), /Quaff b.*note 4.*frozen/);
  await press(page, "[");
  await reaches(page, 2);
  assert.equal(await page.locator(".marks [data-kind=potion]").count(), 2);
  await square(page, 3, 1).hover();
  assert.match(await text(page, ".tip"), /food ration.*floor.*x 3, y 1 · in sight/);
  await press(page, "?");
  assert.match(await text(page, "dialog"), /Play or pause/);
  await leave();
});

test("an export works from disk, reveals hidden facts, and keeps markup as text", async (t) => {
  const { recording, frames, catalog } = await record(t, [...Array(210).fill(WAIT), ...STORY]);
  const name = save("<b>{config}.jsonl", recording);
  assert.equal(quaff("view", name, "--export", "page.html").status, 0);
  const { page, leave } = await visit(t, `${pathToFileURL(join(folder, "page.html"))}#step=211`, {
    offline: true,
  });
  await reaches(page, 211);
  await assertShows(page, frames[211], catalog);
  assert.equal(await text(page, ".log .current .note"), `note 211 ${MARKUP}`);
  assert.equal(await text(page, "h1"), name);
  assert((await text(page, ".heading p")).includes(MARKUP));
  assert.equal(await page.locator("img, h1 b").count(), 0);

  assert.doesNotMatch(await text(page, ".pane"), /lichen|in truth/);
  await page.getByRole("switch").click();
  await eventually(async () =>
    assert.match(await text(page, ".pane"), /in truth .*paralysis.*lichen.*HP 3\/\d+.*unseen/),
  );
  assert.equal(await text(square(page, 12, 2).and(page.locator(".revealed")), ":scope"), "F");
  await leave();
});

test("the served page has a strict policy, and serves only the files it was given", async (t) => {
  const { recording } = await record(t, STORY);
  save("private.jsonl", recording);
  const { url } = await start(t, "view", save("given.jsonl", recording));
  const policy = (await fetch(url)).headers.get("content-security-policy") ?? "";
  assert.match(policy, /^default-src 'none'; script-src 'sha256-[^ ]+';.*frame-ancestors 'none'/);
  assert.doesNotMatch(policy, /unsafe|\*/);
  const { page, leave } = await visit(t, `${url}#game=private.jsonl`);
  assert.match(await text(page, ".problem"), /not among the recordings/);
  await page.goto(`${url}#reveal=1`);
  await eventually(async () => assert.match(await text(page, ".cards"), /lichen/));
  await leave();
});

/** @param {string} recording It gets the checksums that a release which wrote it would have given. */
function withNewChecksums(recording) {
  const sorted = (/** @type {string} */ _, /** @type {any} */ value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return recording.replace(/^.*"check".*$/gm, (text) => {
    const line = JSON.parse(text);
    const meaning = JSON.stringify(
      [line.step ?? 0, line.action ?? line.seed, line.delta ?? line.observation],
      sorted,
    );
    return JSON.stringify({ ...line, check: createHash("sha256").update(meaning).digest("hex").slice(0, 8) });
  });
}

test("a recording of another revision plays from its deltas, whatever names it holds", async (t) => {
  const { recording } = await record(t, STORY);
  const later = recording
    .replace(/"revision":\d+/, '"revision":999')
    .replaceAll('"class":"food"', '"class":"relic"')
    .replace("|.....+", "|....&+");
  const { page, leave } = await view(t, save("later.jsonl", withNewChecksums(later)));
  await reaches(page, 0);
  assert.match(await text(page, ".row:nth-child(2)"), /^\|@\.\?\.&\+/);
  await press(page, "End", "r");
  await reaches(page, STORY.length);
  await eventually(async () => assert.match(await text(page, "main"), /Nothing can be revealed: .*revision/));
  assert.equal(await page.locator(".problem").count(), 1);
  await leave();
});

test("a damaged file shows what is readable, and says where it broke", async (t) => {
  const { recording } = await record(t, STORY);
  const lines = recording.split("\n");
  const withLine5 = (/** @type {string} */ line) => lines.with(4, line).join("\n");
  const zipped = gzipSync(lines.slice(0, 4).join("\n") + "\n");
  /** @type {[string | Uint8Array, RegExp][]} */
  const cases = [
    [withLine5("garbage"), /line 5, after step 3: it is not valid JSON/],
    [withLine5(lines[5]), /line 5, after step 3: it holds step 5/],
    [
      withLine5('{"type":"step","step":4,"action":{},"delta":{"monsters":[null]}}'),
      /line 5, after step 3: its monsters/,
    ],
    [
      recording.slice(0, recording.indexOf(lines[4]) + 30),
      /line 5, after step 3: the file ends in the middle/,
    ],
    [lines.slice(0, 4).join("\n"), /cut off after step 3 \(line 4\): it has no end line/],
    [zipped.subarray(0, -4), /cut off after step 3 \(line 4\): it cannot be unpacked/],
  ];
  const { url } = await start(
    t,
    "view",
    ...cases.map(([content], index) => save(`damaged-${index}`, content)),
  );
  const { page, leave } = await visit(t, url);
  for (const [index, [, complaint]] of cases.entries()) {
    await page.goto(`${url}#game=damaged-${index}&step=end`);
    await eventually(async () => assert.match(await text(page, ".problem"), complaint));
    await reaches(page, 3);
  }
  await leave();
});

test("two recordings open where their actions first differ", async (t) => {
  const one = save("one.jsonl", (await record(t, STORY)).recording);
  const other = save("other.jsonl", (await record(t, [...STORY.slice(0, 2), WAIT, QUIT])).recording);
  const { page, leave } = await view(t, one, other);
  await reaches(page, 2);
  assert.deepEqual(await page.locator(".next .action").allTextContents(), ["Move east", "Wait"]);
  await press(page, "End");
  assert.deepEqual(await page.locator(".current .number").allTextContents(), ["6", "4"]);
  await leave();
});

test("an autopsy's odds are shown at its step", async (t) => {
  const game = save("lost.jsonl", (await record(t, STORY)).recording);
  const odds = (/** @type {object} */ action, /** @type {number} */ survival) => ({ action, survival });
  const autopsy = {
    step: 3,
    played: odds(STORY[3], 0.12),
    best: odds(EAST, 0.93),
    alternatives: [odds(WAIT, 0.5), odds(EAST, 0.97)],
    futures: 200,
  };
  const { page, leave } = await view(t, game, "--autopsy", save("autopsy.json", JSON.stringify(autopsy)));
  await reaches(page, 3);
  assert.match(await text(page, ".autopsy"), /200 futures.*Quaff b.*played12%Move easttested93%Wait50%/);
  await press(page, "ArrowLeft");
  assert.equal(await page.locator(".autopsy").count(), 0);
  await leave();
  const refused = quaff(
    "view",
    game,
    "--autopsy",
    save("wrong.json", JSON.stringify({ ...autopsy, step: 2 })),
  );
  assert.match(`${refused.status} ${refused.stderr}`, /^2 .*about another game/);
});

test("bad input is refused with its cause, and no recording is overwritten", async (t) => {
  const { recording } = await record(t, STORY);
  const game = save("kept.jsonl", recording);
  /** @type {[string[], RegExp][]} */
  const cases = [
    [["absent.jsonl"], /cannot read absent.jsonl/],
    [[save("empty.jsonl", "")], /not a recording: it is empty/],
    [[save("future.jsonl", recording.replace('"format":1', '"format":9'))], /format 9/],
    [[game, "--export", game], /it is a recording/],
    [[game, "--export", "nowhere/page.html"], /there is no folder nowhere/],
    [[".", "--export", "page.html"], /--export needs one or two files/],
  ];
  for (const [words, complaint] of cases) {
    const { status, stderr } = quaff("view", ...words);
    assert.equal(status, 2);
    assert.match(stderr, complaint);
  }
  assert.equal(readFileSync(join(folder, game), "utf8"), recording);
});

test("a phone's width needs no sideways scrolling, in the dark too", async (t) => {
  const { url } = await start(
    t,
    "view",
    save("wide.jsonl", (await record(t, [WAIT], { seed: 1 })).recording),
  );
  const { page, leave } = await visit(t, url, { width: 360, colorScheme: "dark" });
  await reaches(page, 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const background = () =>
    page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)?.[0]));
  assert((await background()) < 64);
  await page.getByLabel("Light or dark").click();
  assert((await background()) > 192);
  await leave();
});

test("a recording of 100,000 steps seeks to any of them", async (t) => {
  const [header] = (await record(t, [])).recording.split("\n");
  const steps = Array.from({ length: 100_000 }, (_, index) => {
    const delta = { turn: index + 2, hero: { hp: 1 + (index % 37) } };
    return JSON.stringify({ type: "step", step: index + 1, action: WAIT, delta });
  });
  const file = [header, ...steps, '{"type":"end","steps":100000}'].join("\n");
  const { page, leave } = await view(t, save("long.jsonl", file), "--step", "99999");
  await reaches(page, 99_999);
  await press(page, "g", ..."54321", "Enter");
  assert.deepEqual(await page.locator("[data-fact=HP] dd, [data-fact=Turn] dd").allTextContents(), [
    "5/40",
    "54,322",
  ]);
  await leave();
});
