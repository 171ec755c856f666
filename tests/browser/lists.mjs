import assert from "node:assert/strict";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MARKUP, STORY, WAIT, record } from "./games.mjs";
import { eventually, folder, quaff, reaches, save, start, text, visit } from "./harness.mjs";

test("a folder lists its recordings, and two of them open side by side", async (t) => {
  mkdirSync(join(folder, "files/deeper"), { recursive: true });
  save("files/a.jsonl", (await record(t, STORY)).recording);
  save("files/deeper/b.jsonl", (await record(t, [STORY[0], WAIT])).recording);
  save("files/notes.jsonl", "{}\n");
  const { page, leave } = await visit(t, (await start(t, "view", "files")).url);
  assert.match(await text(page, ".problem"), /notes.jsonl is not a recording/);
  assert.deepEqual(await page.locator("td:nth-child(1)").allTextContents(), ["deeper/b.jsonl", "a.jsonl"]);
  assert.deepEqual(await page.locator("td:nth-child(2)").allTextContents(), ["–Unfinished", "–Quit"]);
  assert.deepEqual(await page.locator("td:nth-child(7)").allTextContents(), ["2", "6"]);
  for (const box of await page.getByRole("checkbox").all()) await box.check();
  await page.getByRole("button", { name: "Compare two" }).click();
  await reaches(page, 1);
  await leave();
});

test("an eval's output sorts and filters by outcome, depth and cause", async (t) => {
  mkdirSync(join(folder, "eval/recordings"), { recursive: true });
  const { recording } = await record(t, STORY);
  save("eval/recordings/1.jsonl", recording);
  save("outside.jsonl", recording);
  const rows = [
    { seed: "1", outcome: "died", cause: MARKUP, depth: 9, recording: "recordings/1.jsonl" },
    { seed: "2", outcome: "won", cause: "reached depth 10", depth: 10, recording: null },
    { seed: "3", outcome: "died", cause: "killed by a newt", depth: 2, recording: "../outside.jsonl" },
  ];
  save(
    "eval/games.jsonl",
    rows.map((row) => JSON.stringify({ score: 0, turns: 1, steps: 1, ...row })).join("\n"),
  );
  const { page, leave } = await visit(t, (await start(t, "view", "eval")).url);
  const lists = (/** @type {string} */ seeds) =>
    eventually(async () =>
      assert.equal((await page.locator("td:last-child").allTextContents()).join(""), seeds),
    );

  await lists("123");
  assert.equal(await page.locator("td a").count(), 1);
  await page.getByRole("button", { name: "Depth" }).click();
  await lists("312");
  await page.getByRole("button", { name: "Depth" }).click();
  await lists("213");
  await page.getByLabel("Outcome").selectOption("died");
  await lists("13");
  await page.getByLabel("Depth to").fill("8");
  await lists("3");
  await page.getByLabel("Depth to").fill("");
  await page.getByLabel("Cause").selectOption(MARKUP);
  await eventually(() => assert.match(page.url(), /cause=.*sort=-depth/));
  await page.reload();
  await lists("1");
  assert.equal(await text(page, "td.cause"), MARKUP);
  await page.locator("td a").click();
  await reaches(page, 0);
  await leave();
});

test("an eval's list picks out a group of deaths, by its whole name", async (t) => {
  mkdirSync(join(folder, "groups"), { recursive: true });
  const rows = ["gnome", "gnome lord", `a:${MARKUP}`, "gnome"].map((killer, seed) =>
    JSON.stringify({ seed, outcome: "died", level: 9 - seed, progression: 0, circumstances: { killer } }),
  );
  save("groups/games.jsonl", rows.join("\n"));
  const { page, leave } = await visit(t, (await start(t, "view", "groups")).url);
  const lists = (/** @type {string[]} */ ...levels) =>
    eventually(async () =>
      assert.deepEqual(await page.locator("td[data-label=Level]").allTextContents(), levels),
    );

  await page.getByLabel("Death").selectOption({ label: "Killer: gnome (2)" });
  await page.getByRole("button", { name: "Level" }).click();
  await lists("6", "9");
  await page.getByLabel("Death").selectOption(`killer:a:${MARKUP}`);
  await eventually(() => assert.match(page.url(), /death=killer%3Aa/));
  await page.reload();
  await lists("7");
  await leave();
});

test("a loss in a real eval opens from the list, with its real autopsy", async (t) => {
  const doomed = {
    map: "-----\n|@..|\n-----",
    hero: { hp: 1, inventory: [] },
    monsters: [{ kind: "ettin", at: [2, 1] }],
  };
  quaff(
    "eval",
    "--bot",
    "explorer",
    "--scenario",
    save("doomed.json", JSON.stringify(doomed)),
    "--seeds",
    "0..2",
    "--out",
    "run",
  );
  const { page, leave } = await visit(t, (await start(t, "view", "run")).url);
  assert.match(await text(page, "tbody tr"), /Died.*ettin.*0\.0%$/);
  await page.locator("td a").first().click();
  await reaches(page, 0);

  const game = join("run", "recordings", readdirSync(join(folder, "run", "recordings"))[0]);
  const finding = quaff("autopsy", game, "--json").stdout;
  await page.goto((await start(t, "view", game, "--autopsy", save("finding.json", finding))).url);
  await reaches(page, JSON.parse(finding).step);
  assert.match(await text(page, ".autopsy"), /Alive after \d+ turns.*played\d+%/);
  await leave();
});
