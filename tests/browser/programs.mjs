// Finds the programs that the browser tests run.

/** @import { ChildProcessWithoutNullStreams } from "node:child_process" */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
export const QUAFF = resolve(process.env.QUAFF ?? join(TARGET, "debug", "quaff"));

/**
 * @param {string} variable Of the environment, which may hold the program's path.
 * @param {string[]} names Otherwise, the first of these on the PATH is taken.
 */
export function findProgram(variable, ...names) {
  const places = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => places.map((place) => join(place, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert(path, `${names[0]} was not found. Install it, or set ${variable} to its path.`);
  return path;
}

/**
 * Waits until a `quaff` command says where its page is.
 * @param {ChildProcessWithoutNullStreams} child
 * @returns {Promise<string>}
 */
export function pageAddress(child) {
  let output = "";
  return new Promise((resolve, reject) => {
    const read = (/** @type {Buffer} */ piece) => {
      const found = /(?:viewing at|watching at|listening on) (\S+)\n/.exec((output += piece));
      if (found) resolve(found[1].replace(/^ws:(.*)v1$/, "http:$1"));
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("close", () => reject(new Error(`${child.spawnargs.join(" ")} said: ${output}`)));
  });
}
