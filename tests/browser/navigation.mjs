// The user's place in a list or a replay is not lost.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { QUIT, STORY, WAIT, record } from "./games.mjs";
import { eventually, folder, press, reaches, save, start, text, visit } from "./harness.mjs";
import { PHONE } from "./measures.mjs";
import { slowCable } from "./slow-cable.mjs";

/** Longer than the page puts off a change of its address. */
const SETTLE_MS = 400;
const CAUSES = ["killed by a giant ant", "killed by a newt", "killed by a Soldier Ant, while helpless"];

/**
 * Writes the output of an eval in which every row has the same recording.
 * @param {string} name
 * @param {string} recording
 * @param {number} games
 */
function saveEval(name, recording, games) {
  mkdirSync(join(folder, name), { recursive: true });
  const rows = Array.from({ length: games }, (_, seed) => {
    save(`${name}/${seed}.jsonl`, recording);
    const figures = { depth: 1, score: 12345, turns: 23456, steps: 12345 };
    return {
      seed: String(seed),
      outcome: "died",
      cause: CAUSES[seed % 3],
      ...figures,
      recording: `${seed}.jsonl`,
    };
  });
  save(`${name}/games.jsonl`, rows.map((row) => JSON.stringify(row)).join("\n"));
  return name;
}

test("Back from a loading or playing replay leads to the list, and a link's step and reveal wait for the game", async (t) => {
  const { recording } = await record(t, [...Array(300).fill(WAIT), QUIT]);
  const way = await slowCable(t, (await start(t, "view", saveEval("slow", recording, 3))).url);
  const { page, leave } = await visit(t, `${way.url}#list=&sort=-seed`);
  const goesBackToList = async () => {
    await page.goBack();
    way.release();
    await sleep(SETTLE_MS);
    assert.match(page.url(), /#list=&sort=-seed$/);
    assert.equal(await text(page, "td a"), "2.jsonl");
  };
  way.holdRecordingsAfter(recording.length >> 1);
  await page.locator("td a").first().click();
  await reaches(page, 0);
  await goesBackToList();
  await page.goForward();
  await reaches(page, 0);
  await press(page, "+", "Space");
  await eventually(() => assert.doesNotMatch(page.url(), /step=0/));
  await goesBackToList();

  way.holdRecordingsAfter(recording.length >> 1);
  await page.goto(`${way.url}#game=1.jsonl&step=290&reveal=1`);
  await page.locator(".stage[aria-busy]").waitFor();
  await sleep(SETTLE_MS);
  assert.match(page.url(), /step=290&reveal=1$/);
  way.release();
  await page.locator(".pane[data-step='290'][data-revealed]").waitFor();
  assert.match(page.url(), /step=290&reveal=1$/);
  await leave();
});

test("a list is searched, keeps its place and its filter, and fits a phone", async (t) => {
  const { url } = await start(t, "view", saveEval("many", (await record(t, STORY)).recording, 300));
  const { page, leave } = await visit(t, url);
  await page.getByLabel("Search").fill("ANT killed");
  assert.match(await text(page, ".foot"), /^200 of 300/);
  await page.getByRole("button", { name: "Show more" }).click();
  const link = page.locator("td a").nth(180);
  await link.scrollIntoViewIfNeeded();
  const [name, place] = [await link.textContent(), await link.boundingBox()];
  for (const goBack of [() => page.goBack(), () => page.locator("nav a").first().click()]) {
    await link.click();
    await reaches(page, 0);
    await goBack();
    await eventually(async () => assert.deepEqual(await link.boundingBox(), place));
    assert.equal(await link.textContent(), name);
    assert.equal(await page.getByLabel("Search").inputValue(), "ANT killed");
  }
  await page.setViewportSize({ width: 360, height: 720 });
  const outside = await page
    .locator("th, td, .filters *")
    .evaluateAll((cells) => cells.filter((cell) => cell.getBoundingClientRect().right > 360).length);
  assert.equal(outside, 0);
  await leave();
});

test("a folder's list follows the disk when an eval is run again", async (t) => {
  const { url } = await start(t, "view", saveEval("again", (await record(t, STORY)).recording, 3));
  const { page, leave } = await visit(t, url);
  assert.match(await text(page, "tbody tr"), /^0.jsonl.*Died/);
  save("again/7.jsonl", (await record(t, [QUIT])).recording);
  save("again/games.jsonl", JSON.stringify({ seed: "7", outcome: "quit", recording: "7.jsonl" }));
  await eventually(async () => assert.match(await text(page, "tbody"), /^7.jsonl–Quit7$/));
  await page.locator("td a").click();
  await page.getByText("of 1", { exact: true }).waitFor();
  await leave();
});

test("a row that is out of date does not open the game that took its name", async (t) => {
  const { url } = await start(t, "view", saveEval("stale", (await record(t, STORY)).recording, 1));
  const { page, leave } = await visit(t, url);
  await page.locator("td a").waitFor();
  // A hidden page does not refresh its list.
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  save("stale/0.jsonl", (await record(t, [QUIT])).recording);
  save("stale/games.jsonl", JSON.stringify({ seed: "0", outcome: "quit", recording: "0.jsonl" }));
  await page.locator("td a").click();
  await page.getByText("0.jsonl has just changed on disk").waitFor();
  assert.match(await text(page, "tbody"), /^0.jsonl–Quit/);
  await page.locator("td a").click();
  await page.getByText("of 1", { exact: true }).waitFor();
  await leave();
});

test("a finger that scrolls the page from the timeline keeps the step, and a tap or a drag seeks", async (t) => {
  const file = save("scrolled.jsonl", (await record(t, Array(10).fill(WAIT))).recording);
  const { page, leave } = await visit(t, (await start(t, "view", file)).url, { ...PHONE, touch: true });
  await reaches(page, 0);
  const devtools = await page.context().newCDPSession(page);
  /** @type {(share: number, dx: number, dy: number) => Promise<void>} */
  const swipe = async (share, dx, dy) => {
    await page.locator(".slider").scrollIntoViewIfNeeded();
    const box = await page.locator(".slider").evaluate((slider) => slider.getBoundingClientRect().toJSON());
    for (let part = 0; part <= 4; part++) {
      const x = box.x + box.width * (share + (dx * part) / 4);
      const touchPoints = [{ x, y: box.y + box.height / 2 + (dy * part) / 4 }];
      await devtools.send("Input.dispatchTouchEvent", {
        type: part ? "touchMove" : "touchStart",
        touchPoints,
      });
    }
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await swipe(0.8, 0, 0);
  await reaches(page, 8);
  await swipe(0.8, -0.5, 0);
  await reaches(page, 3);
  await swipe(0.5, 0, -100);
  await eventually(async () => assert((await page.evaluate(() => scrollY)) > 0));
  await reaches(page, 3);
  await devtools.detach();
  await leave();
});
