// The page of `quaff serve`: its list of games, restarts, and the access token.

/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import WebSocket from "ws";
import { EAST, MARKUP, QUIT, ROOMS, WAIT } from "./games.mjs";
import { cable, connect, eventually, folder, quaff, reaches, start, text, visit } from "./harness.mjs";

const LOST_CONNECTION = /^WebSocket connection|^Failed to load resource/;
const START = { type: "start", scenario: ROOMS, seed: 1, view: "delta" };

/**
 * @param {TestContext} t
 * @param {string[]} flags
 */
async function serve(t, ...flags) {
  return (await start(t, "serve", "--listen", "127.0.0.1:0", ...flags)).url;
}

/**
 * Starts a second server on a copy of a data folder, as it is now.
 * @param {TestContext} t
 * @param {string} data
 */
function restart(t, data) {
  cpSync(join(folder, data), join(folder, `${data}-copy`), { recursive: true });
  return serve(t, "--data", `${data}-copy`);
}

test("a running game stays listed behind 500 finished ones, and rows keep their place and the focus", async (t) => {
  const url = await serve(t);
  const ask = await connect(t, `${url}?bot=${encodeURIComponent(`medic ${MARKUP}`)}`);
  const { session } = await ask(START);
  const other = await connect(t, url);
  const { replies } = await other({ type: "batch", requests: Array(510).fill(START) });
  const quit = (/** @type {{ session: string }} */ game) => ({
    type: "act",
    session: game.session,
    action: QUIT,
  });
  await other({ type: "batch", requests: replies.map(quit) });

  const spectator = new WebSocket(`${url.replace("http", "ws")}v1/watch`);
  t.after(() => spectator.terminate());
  spectator.on("open", () => spectator.send('{"type":"list"}'));
  const { games } = JSON.parse((await once(spectator, "message"))[0]);
  assert.deepEqual([games.length, games.at(-1).session], [500, session]);

  const { page, leave } = await visit(t, url);
  const link = page.getByRole("link", { name: session });
  assert((await text(page, "tbody tr")).startsWith(`${session} medic ${MARKUP}`));
  assert.match(await text(page, "tbody tr:nth-child(2)"), /connection \d+.*Quit/);
  await link.hover();
  await link.focus();
  const place = await link.boundingBox();
  const newest = await other(START);
  await ask({ type: "act", session, action: WAIT, note: "biding my time" });
  await page.getByText("biding my time").waitFor();
  assert.deepEqual(await link.boundingBox(), place);
  assert(await link.evaluate((element) => element === document.activeElement));
  await page.getByRole("button", { name: "Sort again" }).click();
  assert.equal(await text(page, "td a"), newest.session);
  await leave();
});

test("after a restart, closed games are listed with their bots, and open as recordings", async (t) => {
  const address = (await serve(t, "--data", "kept")).replace("http", "ws") + "v1";
  for (const bot of ["medic", "explorer"])
    quaff("play", "--bot", bot, "--scenario", "emergency-healing", "--seed", "7", "--url", address);
  const { page, leave } = await visit(t, await restart(t, "kept"));
  const rowOf = (/** @type {string} */ bot) => page.locator("tbody tr", { hasText: bot });
  assert.match(await text(rowOf("explorer"), ".cause"), /killed by an ogre/);
  await rowOf("medic").getByRole("link").click();
  await page.getByRole("switch", { name: "Reveal" }).click();
  await page.locator(".pane[data-revealed]").waitFor();
  await leave();
});

test("a server that comes back at an earlier step replaces the steps that it lost", async (t) => {
  const first = await serve(t, "--data", "lossy");
  const ask = await connect(t, first);
  const { session, token } = await ask(START);
  await ask({ type: "act", session, action: WAIT });
  const second = await restart(t, "lossy");
  for (const action of [WAIT, WAIT]) await ask({ type: "act", session, action });
  const way = await cable(t, first);
  const { page, leave } = await visit(t, `${way.url}#live=${session}`, { expected: LOST_CONNECTION });
  const lists = (/** @type {string[]} */ ...actions) =>
    eventually(async () =>
      assert.deepEqual(await page.locator(".log .action").allTextContents(), ["Start", ...actions]),
    );
  await lists("Wait", "Wait", "Wait");

  way.plugInto(second);
  await lists("Wait");
  assert.match(
    await text(page, "main"),
    /without the steps after 1.*Abandoned: its bot has crashed or disconnected/,
  );
  assert.equal(await page.getByRole("switch", { name: "Live" }).count(), 0);
  const askAgain = await connect(t, second);
  await askAgain({ type: "resume", session, token });
  await askAgain({ type: "act", session, action: EAST });
  await lists("Wait", "Move east");
  // With the page's clock running ahead, the bot seems to hang.
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    const began = now();
    performance.now = () => began + 100 * (now() - began);
  });
  await page.getByText(/The bot is connected, but has made no move for \d+ s/).waitFor();

  // This time the other history is the longer one.
  way.plugInto(first);
  await lists("Wait", "Wait", "Wait");
  await reaches(page, 3);
  await leave();
});

test("the page asks for a token that is missing, wrong or changed", async (t) => {
  const [old, changed] = await Promise.all(
    ["old+secret", "new&secret"].map((token) => serve(t, "--access-token", token)),
  );
  assert.equal((await (await fetch(old)).json()).code, "unauthorized");
  const way = await cable(t, old);
  const { page, leave } = await visit(t, way.url, { expected: LOST_CONNECTION });
  const give = async (/** @type {string} */ token) => {
    await page.getByLabel("Access token").fill(token);
    await page.getByRole("button", { name: "Continue" }).click();
  };
  assert.match(await text(page, ".token"), /asks for its access token/);
  await give("wrong");
  await page.getByText("does not accept this access token").waitFor();
  await give("old+secret");
  await page.getByText("No games yet").waitFor();

  const { session } = await (await connect(t, `${changed}?access_token=new%26secret`))(START);
  way.plugInto(changed);
  await page.getByText("it has been changed").waitFor();
  assert(await page.getByText("connection to the server is lost").isHidden());
  await give("new&secret");
  await page.getByRole("link", { name: session }).waitFor();
  await leave();
});
