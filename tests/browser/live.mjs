import assert from "node:assert/strict";
import { test } from "node:test";
import { MARKUP, ROOMS, STORY, assertShows } from "./games.mjs";
import { cable, connect, press, quaff, reaches, start, text, visit } from "./harness.mjs";

test("a live game is listed and followed behind an access token, across a lost connection", async (t) => {
  const token = "a-long-enough-secret";
  const server = await start(t, "serve", "--listen", "127.0.0.1:0", "--access-token", token);
  assert.equal((await fetch(server.url)).status, 401);
  const { url, cut } = await cable(t, `${server.url}?access_token=${token}`);
  const { page, leave } = await visit(t, url, { expected: /^WebSocket connection|^Failed to load resource/ });
  await page.getByText("No games yet").waitFor();

  const ask = await connect(t, `${server.url}?access_token=${token}`);
  const catalog = await ask({ type: "catalog" });
  const { session } = await ask({ type: "start", scenario: ROOMS, seed: 7, sealed: true });
  const act = async (/** @type {number} */ step) =>
    (await ask({ type: "act", session, action: STORY[step - 1], note: MARKUP })).observation;
  await act(1);
  assert.match(await text(page, "tbody tr"), /Running.*sealed/);
  await page.getByRole("link", { name: session }).click();
  await reaches(page, 1);
  const second = await act(2);
  await reaches(page, 2);
  await assertShows(page, second, catalog);
  assert.equal(await text(page, ".log .current .note"), MARKUP);

  cut();
  await act(3);
  const fourth = await act(4);
  await reaches(page, 4);
  await assertShows(page, fourth, catalog);
  assert.equal(await page.locator(".problem").count(), 0);

  await press(page, "ArrowLeft");
  await act(5);
  await act(6);
  await page.getByText("of 6").waitFor();
  await reaches(page, 3);
  await page.getByRole("link", { name: "Games" }).click();
  assert.match(await text(page, "tbody tr"), /Quit/);
  await leave();
});

const SHORT_GAME = ["play", "--bot", "explorer", "--seed", "1", "--max-steps", "5", "--speed", "100"];

test("play --watch shows a game to its end, and the page outlives the command", async (t) => {
  const { url, exit } = await start(t, ...SHORT_GAME, "--watch");
  const { page, leave } = await visit(t, url);
  await reaches(page, 5);
  assert.match(await text(page, ".messages"), /Truncated/);
  assert.deepEqual(await exit, [0, null]);
  await press(page, "Home");
  await reaches(page, 0);
  await leave();
});

test("play --watch=terminal draws the start and each step, and keeps out of a JSON report", () => {
  const { status, stdout, stderr } = quaff(...SHORT_GAME, "--watch=terminal", "--json");
  assert.equal(status, 0);
  assert.equal(JSON.parse(stdout).steps, 5);
  assert.match(stderr, /^[^@]*@[^@]*Turn 1 .*\nThe game begins/);
  assert.equal(stderr.match(/@[^@]*HP \d+\/\d+.*\n> \w+/g)?.length, 5);
});
