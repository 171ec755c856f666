#!/usr/bin/env node
// Takes the screenshots in docs/images again. It needs `cargo build`, `npm ci`, Chromium and NLE.
// Give the names of some images to take only those.

/** @import { BrowserContextOptions, Page } from "playwright-core" */
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { assertMapIsReadable } from "../tests/browser/measures.mjs";
import { QUAFF, findProgram, pageAddress } from "../tests/browser/programs.mjs";

const DESKTOP = { viewport: { width: 1400, height: 880 } };
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

const wanted = process.argv.slice(2);
const cwd = mkdtempSync(join(tmpdir(), "quaff-images-"));
const browser = await chromium.launch({ executablePath: findProgram("CHROMIUM", "chromium") });

/** @param {string} words */
function quaff(words) {
  return execFileSync(QUAFF, words.split(" "), { cwd });
}

/**
 * @param {string} name
 * @param {{ command: string, address?: string, screen: BrowserContextOptions }} scene
 * @param {(page: Page) => Promise<unknown>} pose
 */
async function take(name, { command, address = "", screen }, pose) {
  if (wanted.length > 0 && !wanted.includes(name)) return;
  const server = spawn(QUAFF, [...command.split(" "), "--no-open"], { cwd });
  try {
    const page = await browser.newPage(screen);
    await page.goto((await pageAddress(server)) + address);
    await pose(page);
    await assertMapIsReadable(page, name);
    const path = fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url));
    await page.screenshot({ path });
    await page.close();
    console.log(`Wrote ${path}`);
  } finally {
    server.kill();
  }
}

/**
 * The last step of a recording at which the hero is in the Mines and alive.
 * @param {string} file
 */
function lastStepInMines(file) {
  let [branch, found] = ["main", 0];
  for (const line of readFileSync(join(cwd, file), "utf8").trim().split("\n")) {
    const { step, delta = {} } = JSON.parse(line);
    branch = delta.branch ?? branch;
    if (branch === "mines" && step && !delta.outcome) found = step;
  }
  if (found === 0) throw new Error(`${file} never reaches the Mines. Choose another seed.`);
  return found;
}

/**
 * The last step of a recording that the bot answers with a long path to the stairs.
 * @param {string} file
 */
function lastStepWithLongPath(file) {
  const lines = readFileSync(join(cwd, file), "utf8").trim().split("\n");
  const steps = lines.map((line) => JSON.parse(line));
  const found = steps.findLast(({ note, marks }) => note?.includes("stairs") && marks?.length > 30);
  if (!found) throw new Error(`${file} has no long path to the stairs. Choose another seed.`);
  return found.step - 1;
}

try {
  const step = JSON.parse(String(quaff("play --bot medic --seed 4 --record medic-4.jsonl --json"))).steps - 1;
  const dark = { ...DESKTOP, colorScheme: /** @type {const} */ ("dark") };
  await take("replay", { command: `view medic-4.jsonl --step ${step}`, screen: dark }, async (page) => {
    await page.locator(`.pane[data-step="${step}"]`).waitFor();
    await page.keyboard.press("r");
    await page.locator(".pane[data-revealed]").waitFor();
  });

  const marked = lastStepWithLongPath("medic-4.jsonl");
  await take("marks", { command: `view medic-4.jsonl --step ${marked}`, screen: DESKTOP }, async (page) => {
    await page.locator(".map-labels b").first().waitFor();
    await page.getByRole("searchbox").fill("stairs");
    await page.locator(".hits path").waitFor({ state: "attached" });
  });

  quaff("play --bot explorer --scenario emergency-healing --seed 7 --record death.jsonl");
  writeFileSync(join(cwd, "autopsy.json"), quaff("autopsy death.jsonl --json"));
  await take("autopsy", { command: "view death.jsonl --autopsy autopsy.json", screen: DESKTOP }, (page) =>
    page.locator(".autopsy").waitFor(),
  );

  quaff("play --engine nethack --bot survivor --seed 3 --record real.jsonl");
  const inMines = lastStepInMines("real.jsonl");
  await take("nethack", { command: `view real.jsonl --step ${inMines}`, screen: dark }, async (page) => {
    await page.locator(`.pane[data-step="${inMines}"]`).waitFor();
    await page.keyboard.press("r");
    await page.locator(".pane[data-revealed]").waitFor();
  });

  const address = "&scenario=lava-crossing&seed=1";
  await take("play", { command: "view", address, screen: PHONE }, async (page) => {
    await page.locator(".pane").waitFor();
    await page.keyboard.type("uu");
    await page.getByText("You see here").waitFor();
  });
} finally {
  await browser.close();
  rmSync(cwd, { recursive: true });
}
