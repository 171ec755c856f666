// Measures the map as a browser has drawn it.

import assert from "node:assert/strict";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 720 };
export const PHONE_ON_ITS_SIDE = { width: 720, height: 360 };

/**
 * Runs in the page, so it can use nothing from outside itself.
 * @returns {Promise<string[]>} All that is wrong with the maps on show.
 */
export async function findMapFaults() {
  const NARROWEST_SQUARE = 7;
  const SLACK = 0.6;
  // The map takes its size, and then scrolls to the hero, over a few paints.
  for (let paints = 0; paints < 3; paints++) await new Promise(requestAnimationFrame);
  /** @type {Set<string>} */
  const faults = new Set();
  const check = (/** @type {boolean} */ holds, /** @type {string} */ fault) => holds || faults.add(fault);
  const isInside = (/** @type {DOMRect} */ inner, /** @type {DOMRect} */ outer) =>
    inner.left >= outer.left - SLACK &&
    inner.right <= outer.right + SLACK &&
    inner.top >= outer.top - SLACK &&
    inner.bottom <= outer.bottom + SLACK;
  const { scrollWidth, clientWidth, clientHeight } = document.documentElement;
  check(scrollWidth <= clientWidth, "the page scrolls sideways");
  const grids = [...document.querySelectorAll(".grid")];
  check(grids.length > 0, "there is no map");

  for (const grid of grids) {
    const whole = grid.getBoundingClientRect();
    const window = /** @type {Element} */ (grid.parentElement).getBoundingClientRect();
    const { width, height } = /** @type {Element} */ (grid.querySelector("span")).getBoundingClientRect();
    check(width >= NARROWEST_SQUARE, `a square is ${width} px wide`);
    check(height > width && height < 2 * width, `a square is ${width} by ${height} px`);
    check(window.height <= clientHeight, "the map is taller than the screen");
    check(window.left >= 0 && window.right <= clientWidth, "the map is wider than the screen");
    const glyph = document.createRange();
    [...grid.children].forEach((row, y) =>
      [...row.children].forEach((square, x) => {
        if (square.textContent === " ") return;
        const box = square.getBoundingClientRect();
        const place = new DOMRect(whole.left + x * width, whole.top + y * height, width, height);
        glyph.selectNodeContents(square);
        const drawn = glyph.getBoundingClientRect().width;
        check(isInside(box, place) && isInside(place, box), "squares overlap or leave gaps");
        check(isInside(box, whole), "a square is cut off");
        check(
          drawn <= width + SLACK && drawn > width * 0.7,
          `a glyph of ${drawn} px is in a square of ${width}`,
        );
        if (square.matches(".ink-hero")) check(isInside(box, window), "the hero is out of view");
      }),
    );
  }
  return [...faults];
}

/**
 * @param {{ evaluate: (measure: typeof findMapFaults) => Promise<string[]> }} page Of either browser.
 * @param {string} what
 */
export async function assertMapIsReadable(page, what) {
  const faults = await page.evaluate(findMapFaults);
  assert.deepEqual(faults, [], `${what}: ${faults.join("; ")}`);
}
