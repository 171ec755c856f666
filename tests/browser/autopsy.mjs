// An autopsy is shown with its own game alone, and in the command's words and figures.

import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { eventually, folder, press, quaff, reaches, save, start, text, visit } from "./harness.mjs";

const [RELEASED_GAME, RELEASED_AUTOPSY] = ["autopsy-recording.jsonl", "autopsy.json"].map((name) =>
  fileURLToPath(new URL(`../released/1-revision-1/${name}`, import.meta.url)),
);

/** @param {string[]} words */
function exportWith(...words) {
  const { status, stderr } = quaff("view", ...words, "--export", "autopsy.html");
  return `${status} ${stderr}`;
}

test("the card of a released autopsy has its step, diagnosis and odds, on a desktop and a phone", async (t) => {
  const { url } = await start(t, "view", RELEASED_GAME, "--autopsy", RELEASED_AUTOPSY);
  const { page, leave } = await visit(t, url);
  await reaches(page, 13);
  const card = await text(page, ".autopsy");
  assert.match(
    card,
    /^Autopsy · step 13, 5 HP.*Blunder.*45% of 200 futures.*50 turns, with survivor playing on/,
  );
  assert.match(card, /The game ended at step 15: killed by an ogre/);
  assert.deepEqual(await page.locator(".autopsy li").allTextContents(), [
    "Attack east (ogre)played45%",
    "Move southwest98%",
    "Move west98%",
    "Move northwest98%",
    "Quaff c (3 uncursed potions of extra healing)94%",
    "Quaff d (a blessed potion of extra healing)tested93%",
  ]);
  assert.equal(await text(page, ".log .current .number"), "14");
  const isInside = (/** @type {string} */ inner, /** @type {string | null} */ outer) =>
    page.evaluate(
      ([inner, outer]) => {
        const [box, frame] = [inner, outer].map((name) =>
          name ? document.querySelector(name)?.getBoundingClientRect() : null,
        );
        return box && box.top >= (frame?.top ?? 0) - 1 && box.bottom <= (frame?.bottom ?? innerHeight) + 1;
      },
      [inner, outer],
    );
  await eventually(async () => assert(await isInside(".log .current", ".log ol")));

  await page.setViewportSize({ width: 390, height: 720 });
  await press(page, "Home");
  await page.getByRole("button", { name: "Autopsy" }).click();
  await eventually(async () => assert(await isInside(".autopsy", null)));
  await leave();
});

test("a half is rounded as the command rounds it, hindsight is told, and an autopsy saved as UTF-16 opens", async (t) => {
  const autopsy = JSON.parse(readFileSync(RELEASED_AUTOPSY, "utf8"));
  autopsy.played.survival = 0.125;
  autopsy.hindsight = true;
  const file = save("half.json", Buffer.from(`\ufeff${JSON.stringify(autopsy)}`, "utf16le"));
  const { page, leave } = await visit(t, (await start(t, "view", RELEASED_GAME, "--autopsy", file)).url);
  assert.match(await text(page, ".autopsy .played"), /played12%$/);
  assert.match(await text(page, ".autopsy"), /These odds have hindsight/);
  await leave();
});

test("an unproven gain is never told as no help, and an earlier mistake leads to its step", async (t) => {
  const released = JSON.parse(readFileSync(RELEASED_AUTOPSY, "utf8"));
  const unproven = { ...released, diagnosis: "bad_luck", best: null };
  const open = async (/** @type {object} */ autopsy) => {
    const file = save("verdict.json", JSON.stringify(autopsy));
    return visit(t, (await start(t, "view", RELEASED_GAME, "--autopsy", file)).url);
  };
  const old = await open(unproven);
  assert.match(await text(old.page, ".autopsy"), /No proven blunder.*best other action survives 98%/);
  await old.leave();

  const { page, leave } = await open({
    ...unproven,
    verdict: "likely_blunder",
    explanation: "More futures would settle it.",
    better: released.best,
    mistakes: [{ step: 4, note: "<b>rush", cost: 0.75, summary: "attacking 50%, praying 90%" }],
  });
  assert.match(await text(page, ".autopsy"), /Likely blunder.*survives 93%. More futures.*better93%/);
  await page.getByRole("button", { name: "Step 4" }).click();
  await reaches(page, 4);
  assert.match(await text(page, ".autopsy"), /75% of the loss, under the note "<b>rush"attacking 50%/);
  await leave();
});

test("an autopsy is refused for any other game, however alike", async (t) => {
  quaff(
    "play",
    "--bot",
    "medic",
    "--scenario",
    "emergency-healing",
    "--seed",
    "7",
    "--record",
    "medic.jsonl",
  );
  assert.match(exportWith("medic.jsonl", "--autopsy", RELEASED_AUTOPSY), /^2 .*about another game/);

  // These two games differ only in a monster that the hero never sees.
  for (const [name, hp] of Object.entries({ one: 1, twin: 2 })) {
    const scenario = save(
      `${name}.json`,
      JSON.stringify({
        map: "----- ---\n|@..| |.|\n----- ---",
        hero: { hp: 1, inventory: [] },
        monsters: [
          { kind: "ettin", at: [2, 1] },
          { kind: "lichen", at: [7, 1], hp, max_hp: 4 },
        ],
      }),
    );
    quaff("play", "--bot", "explorer", "--scenario", scenario, "--seed", "1", "--record", `${name}.jsonl`);
    const lines = readFileSync(join(folder, `${name}.jsonl`), "utf8")
      .trimEnd()
      .split("\n");
    save(`${name}-cut.jsonl`, lines.slice(0, -1).join("\n"));
  }
  const autopsy = save("one.autopsy", quaff("autopsy", "one.jsonl", "--futures", "10", "--json").stdout);
  assert.match(exportWith("one-cut.jsonl", "--autopsy", autopsy), /^0 /);
  assert.match(exportWith("twin.jsonl", "--autopsy", autopsy), /^2 .*another game: the last state hash/);
  assert.match(exportWith("twin-cut.jsonl", "--autopsy", autopsy), /^2 .*another game: the last state hash/);

  const { url } = await start(t, "view", "twin.jsonl", "one.jsonl", "--autopsy", autopsy);
  const { page, leave } = await visit(t, url);
  await page.locator(".pane:nth-child(2) .autopsy").waitFor();
  assert.equal(await page.locator(".autopsy").count(), 1);
  save("one.jsonl", readFileSync(join(folder, "twin.jsonl")));
  await page.reload();
  assert.match(await text(page, ".problem"), /one.jsonl now holds another game/);
  assert.equal(await page.locator(".autopsy").count(), 0);
  await leave();
});

test("an export does not overwrite its autopsy, under any of its names", () => {
  const content = readFileSync(RELEASED_AUTOPSY, "utf8");
  symlinkSync(save("precious.json", content), join(folder, "link.json"));
  for (const name of ["precious.json", "./precious.json", "link.json"]) {
    const { status, stderr } = quaff("view", RELEASED_GAME, "--autopsy", name, "--export", "precious.json");
    assert.match(`${status} ${stderr}`, /^2 .*it is the autopsy/);
  }
  assert.equal(readFileSync(join(folder, "precious.json"), "utf8"), content);
});
