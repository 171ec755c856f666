// What the tests of playing by hand share.

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { eventually, reaches, start, text, visit } from "./harness.mjs";

/**
 * Opens the form, on a server of its own.
 * @param {TestContext} t
 * @param {Parameters<typeof visit>[2]} [options]
 */
export async function openForm(t, options) {
  const { url } = await start(t, "view");
  return { url, ...(await visit(t, url, options)) };
}

/**
 * Starts a built-in scenario by its address.
 * @param {TestContext} t
 * @param {string} name
 * @param {Parameters<typeof visit>[2]} [options]
 */
export async function playBuiltIn(t, name, options) {
  const { url } = await start(t, "view");
  const visited = await visit(t, `${url}&scenario=${name}&seed=1`, options);
  await reaches(visited.page, 0);
  return visited;
}

/**
 * Gives the form a file, and presses Start.
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} content
 */
export async function submitFile(page, name, content) {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
  await page.getByLabel("Or a scenario file").setInputFiles(file);
  await page.getByLabel("Seed").fill("1");
  await page.getByRole("button", { name: "Start" }).click();
}

/**
 * Starts a scenario, from the form or from another game.
 * @param {Page} page
 * @param {object} scenario
 */
export async function playOwn(page, scenario) {
  await page.evaluate(() => (location.hash = "play=new"));
  await submitFile(page, "own.json", JSON.stringify(scenario));
  await reaches(page, 0);
}

/**
 * The actions in the list of steps.
 * @param {Page} page
 */
export function actionsPlayed(page) {
  return page
    .locator(".action[title]")
    .evaluateAll((all) => all.map((action) => JSON.parse(action.getAttribute("title") ?? "")));
}

/**
 * Waits until an element's text matches.
 * @param {Page} page
 * @param {string} selector
 * @param {RegExp} pattern
 */
export function says(page, selector, pattern) {
  return eventually(async () => assert.match(await text(page, selector), pattern));
}
