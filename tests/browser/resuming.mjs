// A game by hand outlives its page, its connection and its server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EAST, ROOMS, STORY, WAIT, record } from "./games.mjs";
import { cable, press, reaches, save, start, text, visit } from "./harness.mjs";
import { actionsPlayed, openForm, playOwn, says } from "./player.mjs";

const SERVE = ["serve", "--listen", "127.0.0.1:0"];
const NETWORK_NOISE = /^WebSocket connection|^Failed to load resource/;

test("a game goes on after Reload, a tab, New game and Back", async (t) => {
  const { page, leave } = await openForm(t);
  await playOwn(page, ROOMS);
  const ways = [
    () => page.reload(),
    async () => {
      await page.getByRole("link", { name: "Games" }).click();
      await page.getByRole("link", { name: "Play", exact: true }).click();
    },
    async () => {
      await page.getByRole("link", { name: "New game" }).click();
      await page.getByRole("button", { name: "Continue" }).click();
    },
    async () => {
      await playOwn(page, { map: "|@.|" });
      await page.goBack();
    },
  ];
  for (const [played, comeBack] of ways.entries()) {
    await press(page, ".");
    await reaches(page, played + 1);
    await page.locator(".pane").evaluate((pane) => pane.removeAttribute("data-step"));
    await comeBack();
    await reaches(page, played + 1);
  }
  await press(page, "q", "a");
  await reaches(page, 5);
  assert.deepEqual(await actionsPlayed(page), [WAIT, WAIT, WAIT, WAIT, { type: "quaff", item: "a" }]);

  await page.getByRole("link", { name: "New game" }).click();
  await page.getByRole("button", { name: "Discard…" }).click();
  await page.getByRole("button", { name: "Discard for good" }).click();
  await page.reload();
  await page.getByRole("button", { name: "Start" }).waitFor();
  assert.equal(await page.getByRole("button", { name: "Continue" }).count(), 0);
  await leave();
});

test("a game that was taken over goes on after Reload, even if the server has forgotten it", async (t) => {
  const file = save("resumed.jsonl", (await record(t, STORY)).recording);
  const { url, plugInto } = await cable(t, (await start(t, "view", file)).url);
  const { page, leave } = await visit(t, `${url}#play&game=${file}&step=1`, { expected: NETWORK_NOISE });
  await reaches(page, 1);
  await press(page, "q", "a");
  await reaches(page, 2);
  const status = await text(page, ".status");
  plugInto((await start(t, "view", file)).url);
  await page.reload();
  await reaches(page, 2);
  assert.equal(await text(page, ".status"), status);
  await press(page, "l");
  await reaches(page, 3);
  await leave();
});

test("keys typed without a connection are never played", async (t) => {
  const server = await start(t, ...SERVE);
  const { url, plugInto } = await cable(t, server.url);
  const { page, leave } = await visit(t, url, { expected: NETWORK_NOISE });
  await playOwn(page, ROOMS);
  await press(page, "l");
  await reaches(page, 1);
  plugInto(null);
  await press(page, "l", "j");
  await says(page, ".prompt", /cannot be reached/);
  await press(page, "l", "l");
  plugInto(server.url);
  await says(page, ".prompt", /^Connected again/);
  await press(page, ".");
  await reaches(page, 2);
  assert.deepEqual(await actionsPlayed(page), [EAST, WAIT]);
  await leave();
});

test("a token may hold a plus, and one that changes during play is asked for again", async (t) => {
  const { url, plugInto } = await cable(t, (await start(t, ...SERVE, "--access-token", "a+b/c=")).url);
  const { page, leave } = await visit(t, `${url}?access_token=a+b/c=`, { expected: NETWORK_NOISE });
  await playOwn(page, ROOMS);
  await press(page, "l");
  await reaches(page, 1);
  plugInto((await start(t, ...SERVE, "--access-token", "d+e&f")).url);
  await press(page, "l");
  await says(page, ".prompt", /does not accept this page's access token/);
  await page.getByLabel("Access token").fill("d+e&f");
  await press(page, "Enter");
  await says(page, ".prompt", /^Connected again/);
  await press(page, ".");
  await reaches(page, 2);
  assert.deepEqual(await actionsPlayed(page), [EAST, WAIT]);
  await leave();
});

test("the browser asks before it leaves a game that it could not store", async (t) => {
  const { page, leave } = await openForm(t);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await playOwn(page, ROOMS);
  await press(page, "l");
  await reaches(page, 1);
  const asks = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert(await asks());
  await press(page, "Q", "y");
  await reaches(page, 2);
  assert(!(await asks()));
  await leave();
});

test("a game that cannot go on does not block the Play tab", async (t) => {
  const { page, leave } = await openForm(t);
  await playOwn(page, ROOMS);
  await press(page, "l");
  await reaches(page, 1);
  await page.evaluate(() => {
    for (const [key, game] of Object.entries(localStorage))
      localStorage[key] = JSON.stringify({ ...JSON.parse(game), session: "0".repeat(16), revision: 999 });
  });
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await says(page, ".problem", /cannot go on.*another revision/);
  await page.getByRole("button", { name: "Start" }).click();
  await reaches(page, 0);
  await leave();
});

test("Take over goes on with the game on show, even if its file has been written again", async (t) => {
  const file = save("replaced.jsonl", (await record(t, STORY)).recording);
  const { page, leave } = await visit(t, (await start(t, "view", file, "--step", "2")).url);
  await reaches(page, 2);
  const status = await text(page, ".status");
  save(file, (await record(t, [WAIT, WAIT, WAIT], { scenario: "dungeon", seed: 1 })).recording);
  await press(page, "t");
  await page.locator(".by-hand .status dl").waitFor();
  assert.equal(await text(page, ".status"), status);
  await leave();
});
