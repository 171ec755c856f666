// Runs the `quaff` that cargo built, and pages in Chromium that must keep a clean console.

/** @import { AddressInfo, Socket } from "node:net" */
/** @import { TestContext } from "node:test" */
/** @import { Browser, Locator, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createConnection, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import WebSocket from "ws";
import { QUAFF, findProgram, pageAddress } from "./programs.mjs";

export const PATIENCE_MS = 20_000;

export const folder = mkdtempSync(join(tmpdir(), "quaff-browser-"));
/** No test may open the developer's own browser. */
const SETTING = { cwd: folder, env: { ...process.env, BROWSER: "true" } };

/** @type {Promise<Browser> | undefined} */
let browser;
/** One tab with a mouse and one for touch serve all the tests, as a new one takes longer than most of them. @type {Map<boolean, Promise<Page>>} */
const tabs = new Map();

after(async () => {
  await (await browser)?.close();
  rmSync(folder, { recursive: true });
});

/** @param {boolean} touch */
async function openTab(touch) {
  const executablePath = findProgram("CHROMIUM", "chromium");
  browser ??= chromium.launch({ executablePath, args: ["--disable-gpu"] });
  const page = await (await browser).newPage({ hasTouch: touch, isMobile: touch });
  page.setDefaultTimeout(PATIENCE_MS);
  return page;
}

/**
 * @param {string} name
 * @param {string | Uint8Array} content
 */
export function save(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

/**
 * Runs a command to its end.
 * @param {string[]} words
 */
export function quaff(...words) {
  return spawnSync(QUAFF, words, { ...SETTING, encoding: "utf8", timeout: PATIENCE_MS, maxBuffer: 1 << 26 });
}

/**
 * Starts a command that serves the page, and stops it after the test.
 * @param {TestContext} t
 * @param {string[]} words
 */
export async function start(t, ...words) {
  const child = spawn(QUAFF, words, SETTING);
  const exit = once(child, "exit");
  t.after(() => child.kill("SIGKILL"));
  return { url: await pageAddress(child), exit };
}

/**
 * From now until the end of the test, commands look for NLE where there is none.
 * @param {TestContext} t
 */
export function hideNle(t) {
  const { env } = SETTING;
  SETTING.env = Object.assign({}, env, { QUAFF_PYTHON: join(folder, "no-python") });
  t.after(() => (SETTING.env = env));
}

/**
 * An earlier test's server may have had the same port, and left a game in the browser.
 * @param {Page} page
 * @param {string} url
 */
async function forgetStorage(page, url) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.clearDataForOrigin", {
    origin: new URL(url).origin,
    storageTypes: "local_storage",
  });
  await devtools.detach();
}

/**
 * Opens an address. `leave` fails if the page has logged anything, thrown, or opened a dialog.
 * @param {TestContext} t
 * @param {string} url
 * @param {{ expected?: RegExp, width?: number, height?: number, touch?: boolean,
 *   colorScheme?: "light" | "dark", offline?: boolean }} options
 */
export async function visit(t, url, options = {}) {
  const {
    expected,
    width = 1100,
    height = 800,
    touch = false,
    colorScheme = "light",
    offline = false,
  } = options;
  if (!tabs.has(touch)) tabs.set(touch, openTab(touch));
  const page = await /** @type {Promise<Page>} */ (tabs.get(touch));
  await page.goto("about:blank");
  await Promise.all([
    forgetStorage(page, url),
    page.setViewportSize({ width, height }),
    page.emulateMedia({ colorScheme }),
    page.context().setOffline(offline),
  ]);
  /** @type {string[]} */
  const noise = [];
  page.on("console", (message) => expected?.test(message.text()) || noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.stack ?? error.message));
  page.on("dialog", (dialog) => noise.push(dialog.message()) && dialog.dismiss());
  t.after(() => ["console", "pageerror", "dialog"].forEach((type) => page.removeAllListeners(type)));
  await page.goto(url);
  // The test itself calls this, because afterwards its server is stopped, and that is noisy.
  const leave = async () => {
    await page.goto("about:blank");
    assert.deepEqual(noise, []);
  };
  return { page, leave };
}

/**
 * Repeats a check until it passes.
 * @param {() => Promise<void> | void} check
 */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(20)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/**
 * Waits until the first game on the page shows a step.
 * @param {Page} page
 * @param {number} step
 */
export function reaches(page, step) {
  return eventually(async () =>
    assert.equal(await page.locator(".pane").first().getAttribute("data-step"), String(step)),
  );
}

/**
 * @param {Page} page
 * @param {string[]} keys
 */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * @param {Page | Locator} page
 * @param {number} x
 * @param {number} y
 */
export function square(page, x, y) {
  return page.locator(".row").nth(y).locator("span").nth(x);
}

/**
 * @param {Page | Locator} page
 * @param {string} selector
 */
export async function text(page, selector) {
  return (await page.locator(selector).first().textContent()) ?? "";
}

/**
 * A bot's connection.
 * @param {TestContext} t
 * @param {string} url The page's.
 * @returns {Promise<(request: object) => Promise<any>>}
 */
export async function connect(t, url) {
  const { host, search } = new URL(url);
  const socket = new WebSocket(`ws://${host}/v1${search}`);
  t.after(() => socket.terminate());
  await once(socket, "open");
  return async (request) => {
    socket.send(JSON.stringify(request));
    const reply = JSON.parse((await once(socket, "message"))[0]);
    assert.notEqual(reply.type, "error", reply.message);
    return reply;
  };
}

/**
 * A way to the server that a test can cut, leave unplugged, or plug into another server.
 * @param {TestContext} t
 * @param {string} url
 */
export async function cable(t, url) {
  /** @type {Socket[]} */
  const sockets = [];
  /** @type {string | null} */
  let target = url;
  const proxy = createServer((near) => {
    if (target === null) return void near.destroy();
    const far = createConnection(Number(new URL(target).port), "127.0.0.1");
    sockets.push(...[near, far].map((socket) => socket.on("error", () => {})));
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  const cut = () => sockets.splice(0).forEach((socket) => socket.destroy());
  t.after(() => proxy.close() && cut());
  await once(proxy, "listening");
  const plugInto = (/** @type {string | null} */ other) => {
    target = other;
    cut();
  };
  return { cut, plugInto, url: url.replace(/:\d+/, `:${/** @type {AddressInfo} */ (proxy.address()).port}`) };
}
