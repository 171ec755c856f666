// A game whose bot has failed says so, with the cause.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { eventually, folder, quaff, save, start, text, visit } from "./harness.mjs";

/** @param {"crash" | "hang"} fault */
function faultyGame(fault) {
  const program = fileURLToPath(new URL("faulty-bot.mjs", import.meta.url));
  const timeouts = ["--start-timeout", "20", "--timeout", fault === "hang" ? "0.5" : "20"];
  const scenario = save("cell.json", JSON.stringify({ map: "----\n|@.|\n----" }));
  return ["--bot", `exec:"${process.execPath}" "${program}" ${fault}`, "--scenario", scenario, ...timeouts];
}

const CAUSES = /** @type {const} */ ([
  ["crash", /Crashed: ended with exit status: 3\.<b>out of ideas<\/b>/],
  ["hang", /Hung: made no move for 500ms/],
]);

for (const [fault, cause] of CAUSES) {
  test(`a bot's ${fault} is shown with its cause, live and in the replay`, async (t) => {
    const { url, exit } = await start(
      t,
      "play",
      ...faultyGame(fault),
      "--watch",
      "--record",
      `${fault}.jsonl`,
    );
    const { page, leave } = await visit(t, url);
    await exit;
    const tellsOfIt = async () => {
      await eventually(async () => assert.match(await text(page, ".problem"), cause));
      assert.equal(await page.locator(".problem").count(), 1);
      assert.match(await text(page, ".messages .outcome"), /Crashed|Hung/);
    };
    await tellsOfIt();
    assert.equal(await page.getByRole("switch", { name: "Live" }).count(), 0);

    assert.equal(quaff("verify", `${fault}.jsonl`).status, 0);
    quaff("view", `${fault}.jsonl`, "--export", `${fault}.html`);
    await page.goto(`${pathToFileURL(join(folder, `${fault}.html`))}#step=end`);
    await tellsOfIt();
    await leave();
  });
}

test("an eval's recording tells of a crash, and so does the row of one that the first release wrote", async (t) => {
  quaff("eval", ...faultyGame("crash"), "--seeds", "1..2", "--out", "crashes");
  const name = "crashes/recordings/1.jsonl.gz";
  const recording = gunzipSync(readFileSync(join(folder, name))).toString();
  assert.match(recording, /"forfeit":\{"fault":"crashed".*\n$/);
  save(name, recording.replace(/,"forfeit":.*/, "}"));
  const { page, leave } = await visit(t, (await start(t, "view", "crashes")).url);
  await page.locator("td a").click();
  assert.match(await text(page, ".problem"), CAUSES[0][1]);
  await leave();
});
