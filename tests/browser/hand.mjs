import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { EAST, QUIT, ROOMS, STORY, assertShows, record } from "./games.mjs";
import {
  cable,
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
import { actionsPlayed, openForm, says, submitFile } from "./player.mjs";

test("keys, menus and clicks send the actions that they stand for", async (t) => {
  const { page, leave } = await visit(t, (await start(t, "view")).url);
  await page
    .getByLabel("Or a scenario file")
    .setInputFiles(join(folder, save("rooms.json", JSON.stringify(ROOMS))));
  await page.getByLabel("Seed").fill("1");
  await page.getByRole("button", { name: "Start" }).click();
  await reaches(page, 0);

  await press(page, "?");
  assert.match(await text(page, "dialog"), /qQuaff/);
  await press(page, "Escape", "k");
  await page.locator(".prompt p").waitFor();
  await press(page, "q");
  assert.match(await text(page, ".choices"), /^a[^:]*extra healingb[^:]*potion$/);
  await press(page, "Escape", "l", "ArrowRight", ",", "q", "a", "t", "c", "h", "3", "s", "b", "L", "w", "d");
  await reaches(page, 9);
  await square(page, 2, 1).click();
  await press(page, "#");
  await page.getByRole("button", { name: "Quit" }).click();
  await press(page, "y");
  await reaches(page, 11);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Save recording").click(),
  ]);
  const file = await download.path();
  const lines = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    lines.flatMap(({ action }) => action ?? []),
    [
      EAST,
      EAST,
      { type: "pick_up", object: lines[0].observation.objects[0].id },
      { type: "quaff", item: "a" },
      { type: "throw", item: "c", dir: "w" },
      { type: "search", count: 3 },
      { type: "move", dir: "sw" },
      { type: "travel", x: 5, y: 2 },
      { type: "wield", item: "d" },
      { type: "travel", x: 2, y: 1 },
      QUIT,
    ],
  );
  assert.equal(quaff("verify", file).status, 0);
  await leave();
});

test("an address starts a built-in scenario, and a TOML file is read or refused with its cause", async (t) => {
  const { frames, catalog } = await record(t, [], { scenario: "emergency-healing", seed: 5 });
  const { url } = await start(t, "serve", "--listen", "127.0.0.1:0");
  const { page, leave } = await visit(t, `${url}#play&scenario=emergency-healing&seed=5`);
  await reaches(page, 0);
  await assertShows(page, frames[0], catalog);

  await page.getByRole("link", { name: "New game" }).click();
  await submitFile(page, "own.toml", 'mapp = "|@.|"');
  await says(page, ".problem", /^own\.toml: line 1: .*mapp/);
  for (const [name, nothing] of Object.entries({ "empty.toml": "", "blank.json": " \r\n" })) {
    await submitFile(page, name, nothing);
    await says(page, ".problem", new RegExp(`^${name}: the file is empty`));
  }
  await submitFile(page, "own.toml", Buffer.from('\ufeffmap = "|@.|"\r\n', "utf16le"));
  await eventually(async () => assert.match(await text(page, ".row"), /^\|@\.\| /));
  await leave();
});

test("a replay is taken over at a step, and goes on as it would have, even over a lost connection", async (t) => {
  const { recording } = await record(t, STORY);
  const { frames, catalog } = await record(t, [...STORY.slice(0, 3), EAST]);
  const server = await start(t, "view", save("taken.jsonl", recording), "--step", "3");
  const { url, cut } = await cable(t, server.url);
  const { page, leave } = await visit(t, url, { expected: /^WebSocket connection/ });
  await reaches(page, 3);
  await press(page, "t");
  await page.getByText("by hand from step 3").waitFor();
  cut();
  await press(page, "l");
  await reaches(page, 4);
  await assertShows(page, frames[4], catalog);
  await page.getByText("Back to the replay").click();
  await page.getByRole("button", { name: "Take over" }).waitFor();
  await reaches(page, 3);
  await leave();
});

test("menus ask for each field of an action in turn", async (t) => {
  const scenario = { ...ROOMS, hero: { inventory: ["wand of digging", "dagger", "potion of water"] } };
  const { page, leave } = await visit(t, (await start(t, "view")).url);
  await page
    .getByLabel("Or a scenario file")
    .setInputFiles(join(folder, save("kit.json", JSON.stringify(scenario))));
  await page.getByRole("button", { name: "Start" }).click();
  await reaches(page, 0);
  await press(page, "z", "a", "j", "Alt+d", "b", "c", "i", "b", "w", "E");
  await page.getByRole("textbox").fill("<b>hjkl");
  await press(page, "Enter");
  await reaches(page, 4);
  assert.deepEqual(await actionsPlayed(page), [
    { type: "zap", item: "a", dir: "s" },
    { type: "dip", item: "b", into: "c" },
    { type: "wield", item: "b" },
    { type: "engrave", text: "<b>hjkl" },
  ]);
  await leave();
});

test("the form takes the TOML that an autopsy exports from a dungeon game", async (t) => {
  quaff("play", "--bot", "random", "--seed", "1", "--record", "random.jsonl");
  quaff(
    "autopsy",
    "random.jsonl",
    "--futures",
    "40",
    "--back",
    "5",
    "--horizon",
    "10",
    "--export",
    "moment.toml",
  );
  const toml = readFileSync(join(folder, "moment.toml"), "utf8");
  assert(toml.startsWith("description = ") && toml.length > 1 << 16);
  const { page, leave } = await openForm(t);
  await submitFile(page, "moment.toml", toml);
  const first = Number(await page.locator(".pane").getAttribute("data-step"));
  await press(page, "s");
  await reaches(page, first + 1);
  await page.reload();
  await reaches(page, first + 1);
  await leave();
});

test("a scenario file is taken only with the token, and only up to its limit", async (t) => {
  const { url } = await start(t, "serve", "--listen", "127.0.0.1:0", "--access-token", "secret");
  const post = async (/** @type {string} */ path) =>
    (await fetch(url + path, { method: "POST", body: 'map = "@"' })).status;
  assert.equal(await post("viewer/scenario?access_token=secret"), 200);
  assert.equal(await post("viewer/scenario"), 401);
  assert.equal(await post("health"), 405);
  const headers = { "content-length": (64 << 20) + 1 };
  const tooLong = request(`${url}viewer/scenario?access_token=secret`, { method: "POST", headers });
  tooLong.flushHeaders();
  const [response] = await once(tooLong, "response");
  assert.equal(response.statusCode, 413);
  response.destroy();
});

test("under faithful, the form has every role, and the keys are NetHack's", async (t) => {
  const { page, leave } = await openForm(t);
  await page.getByLabel("Rules").selectOption("faithful");
  await page.getByLabel("Role").selectOption("ranger");
  await page.getByLabel("Seed").fill("1");
  await page.getByRole("button", { name: "Start" }).click();
  await reaches(page, 0);
  await press(page, "f", "l");
  await reaches(page, 1);
  assert.deepEqual(await actionsPlayed(page), [{ type: "fire", dir: "e" }]);
  await leave();
});
