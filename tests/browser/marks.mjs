// The bot's marks on the map, and the search of a game's notes and messages.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { EAST, MARKUP, ROOMS, STORY, WAIT, record } from "./games.mjs";
import {
  connect,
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
import { PHONE, assertMapIsReadable } from "./measures.mjs";

/**
 * Each marked square, as `x,y color`.
 * @param {Page} page
 */
function markedSquares(page) {
  return page
    .locator(".row span")
    .evaluateAll((squares) =>
      squares.flatMap(({ dataset, style }, index) =>
        "marked" in dataset
          ? `${index % 80},${Math.floor(index / 80)} ${style.getPropertyValue("--mark")}`
          : [],
      ),
    );
}

/**
 * @param {Page} page
 * @param {string} count
 */
function counts(page, count) {
  return eventually(async () => assert.equal(await text(page, ".search output"), count));
}

test("marks are drawn on the map that they answer, live and in an export, and stay text", async (t) => {
  const { url } = await start(t, "serve", "--listen", "127.0.0.1:0");
  const ask = await connect(t, url);
  const { session } = await ask({ type: "start", scenario: ROOMS, seed: 1 });
  const live = await visit(t, `${url}#live=${session}`);
  await reaches(live.page, 0);
  await live.page.getByRole("searchbox").fill("stairs");
  await counts(live.page, "No hits");
  const marks = [
    { x: 2, y: 1 },
    { x: 3, y: 1, color: "Red", label: MARKUP },
    { x: 4, y: 1, color: "#123456", label: "goal" },
    { x: 16, y: 5, color: "url(x)" },
  ];
  const drawn = ["2,1 var(--blue)", "3,1 var(--red)", "4,1 #123456", "16,5 var(--blue)"];
  await ask({ type: "act", session, action: EAST, note: "to the stairs", marks });
  await reaches(live.page, 1);
  assert.deepEqual(await markedSquares(live.page), drawn);
  await counts(live.page, "1 of 1");
  await live.leave();

  await ask({ type: "act", session, action: WAIT });
  const { text: recording } = await ask({ type: "recording", session });
  const edited = recording.replace('"marks":[', '"marks":[null,{"x":80,"y":0},{"x":"1","y":0},');
  assert.equal(quaff("view", save("marked.jsonl", edited), "--export", "marked.html").status, 0);
  const { page, leave } = await visit(t, pathToFileURL(join(folder, "marked.html")).href, PHONE);
  await reaches(page, 0);
  await assertMapIsReadable(page, "a marked map");
  assert.deepEqual(await markedSquares(page), drawn);
  const labels = page.locator(".map-labels b");
  assert.deepEqual(await labels.allTextContents(), [`${MARKUP.slice(0, 23)}…`, "goal"]);
  const boxes = await page
    .locator(".map-labels b, .ink-hero")
    .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().toJSON()));
  for (const [index, a] of boxes.entries())
    for (const b of boxes.slice(index + 1))
      assert(a.right <= b.left || b.right <= a.left || a.bottom <= b.top + 1 || b.bottom <= a.top + 1);
  await square(page, 3, 1).hover();
  assert((await text(page, ".tip")).includes(`Bot's mark: ${MARKUP}`));
  await square(page, 16, 5).hover();
  assert.match(await text(page, ".tip"), /unknown color “url\(x\)”/);

  await press(page, "m");
  assert.deepEqual([await markedSquares(page), await labels.count()], [[], 0]);
  await page.getByRole("button", { name: "Bot's marks" }).click();
  assert.deepEqual(await markedSquares(page), drawn);
  await press(page, "ArrowRight");
  assert.deepEqual(await markedSquares(page), []);
  await leave();
});

test("a search counts the steps with its text, shows them, and goes from one to the next", async (t) => {
  const { recording } = await record(t, [...Array(10).fill(WAIT), ...STORY]);
  assert.equal(quaff("view", save("sought.jsonl", recording), "--export", "sought.html").status, 0);
  const { page, leave } = await visit(t, pathToFileURL(join(folder, "sought.html")).href);
  await reaches(page, 0);
  assert(await page.locator(".marks-switch").isHidden());
  await press(page, "/");
  // Several of these letters are also keys of the replay.
  await page.keyboard.type("you drink");
  await counts(page, "2 hits");
  await reaches(page, 0);
  assert.equal((await page.locator(".hits path").getAttribute("d"))?.replace(/V1/g, ""), "M0.75 0M0.875 0");
  /** @type {[string[], number, string][]} */
  const moves = [
    [["Enter"], 12, "1 of 2"],
    [["Enter", "Enter"], 12, "1 of 2"],
    [["Shift+Enter"], 14, "2 of 2"],
    [["Escape", "ArrowLeft"], 13, "2 hits"],
    [["n"], 14, "2 of 2"],
    [["N"], 12, "1 of 2"],
  ];
  for (const [keys, step, count] of moves) {
    await press(page, ...keys);
    await reaches(page, step);
    await counts(page, count);
  }
  assert.equal(await text(page, ".log .current mark"), "You drink");

  await page.getByRole("searchbox").fill("note 3 <img src=x onerror=alert(1)>");
  await counts(page, "1 hit");
  await page.getByRole("button", { name: "Next hit" }).click();
  await reaches(page, 3);
  assert.equal(await text(page, ".log .current .note"), `note 3 ${MARKUP}`);
  await page.getByRole("searchbox").fill(".*[\\");
  await counts(page, "No hits");
  assert.equal(await page.locator(".hits path, mark, img").count(), 0);
  await leave();
});
