// The main flows in a stock Firefox, driven over WebDriver BiDi. Run them with `node --test`.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { ROOMS, STORY, assertShows, record } from "./games.mjs";
import { PATIENCE_MS, connect, folder, quaff, save, start } from "./harness.mjs";
import { DESKTOP, PHONE, assertMapIsReadable } from "./measures.mjs";
import { findProgram } from "./programs.mjs";

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
});
after(() => browser.close());
const [page] = await browser.pages();
page.setDefaultTimeout(PATIENCE_MS);
/** @type {string[]} */
const errors = [];
page.on("pageerror", (error) => errors.push(String(error)));

/** @param {string} url */
async function visit(url) {
  await page.setViewport(DESKTOP);
  await page.goto(url);
}

/** Fails if the page has thrown. */
async function leave() {
  await page.goto("about:blank");
  assert.deepEqual(errors.splice(0), []);
}

/** @param {number} step */
function reaches(step) {
  return page.waitForSelector(`.pane[data-step="${step}"]`);
}

/** @param {string} what */
async function assertReadable(what) {
  for (const size of [PHONE, DESKTOP]) {
    await page.setViewport(size);
    await assertMapIsReadable(page, `${what} at ${size.width}`);
  }
}

test("Firefox opens a replay from a list, seeks in it and takes it over", async (t) => {
  const { recording, frames, catalog } = await record(t, STORY);
  const files = ["one", "two", "three"].map((name) => save(`${name}.jsonl`, recording));
  await visit((await start(t, "view", ...files)).url);
  await page.locator("tbody a").click();
  await reaches(0);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await reaches(2);
  await assertShows(page, frames[2], catalog);
  await assertReadable("a replay");
  await page.keyboard.press("t");
  await page.waitForSelector(".by-hand");
  await page.keyboard.press("l");
  await reaches(3);
  await assertShows(page, frames[3], catalog);
  await leave();
});

test("Firefox shows an exported file from disk, with hidden facts and an autopsy", async () => {
  const game = ["--scenario", "emergency-healing", "--seed", "7", "--record", "lost.jsonl"];
  quaff("play", "--bot", "explorer", ...game);
  const { stdout } = quaff("autopsy", "lost.jsonl", "--futures", "10", "--back", "3", "--json");
  const exported = quaff(
    "view",
    "lost.jsonl",
    "--autopsy",
    save("lost.json", stdout),
    "--export",
    "lost.html",
  );
  assert.equal(exported.status, 0, exported.stderr);
  await visit(pathToFileURL(join(folder, "lost.html")).href);
  await reaches(JSON.parse(stdout).step);
  await page.waitForSelector(".autopsy li");
  await page.keyboard.press("r");
  await page.waitForSelector(".pane[data-revealed]");
  await assertReadable("an export");
  await page.keyboard.press("End");
  await page.waitForSelector(".messages [data-outcome=died]");
  await leave();
});

test("Firefox follows a live game behind a token", async (t) => {
  const server = await start(t, "serve", "--listen", "127.0.0.1:0", "--access-token", "a+b");
  const url = `${server.url}?access_token=a+b`;
  const ask = await connect(t, url);
  const { session } = await ask({ type: "start", seed: 1 });
  await visit(url);
  await page.locator("tbody a").click();
  await reaches(0);
  const { observation } = await ask({ type: "act", session, action: { type: "search" } });
  await reaches(1);
  await assertShows(page, observation, await ask({ type: "catalog" }));
  await assertReadable("a live game");
  await leave();
});

test("Firefox plays a scenario file by keys and clicks, and goes on after Reload", async (t) => {
  await visit((await start(t, "view")).url);
  const input = await page.waitForSelector("input[type=file]");
  await input?.uploadFile(join(folder, save("rooms.json", JSON.stringify(ROOMS))));
  await page.locator("form button.primary").click();
  await reaches(0);
  await page.keyboard.type("lqa");
  await reaches(2);
  await page.reload();
  await reaches(2);
  await page.click(".row:nth-child(2) span:nth-child(4)");
  await reaches(3);
  assert.match(await page.$eval(".underfoot", (line) => line.textContent ?? ""), /food ration/);
  await assertReadable("a game by hand");
  await leave();
});
