// A way to a server on which a test can hold up a recording halfway.

/** @import { AddressInfo, Socket } from "node:net" */
/** @import { TestContext } from "node:test" */
import { once } from "node:events";
import { createConnection, createServer } from "node:net";

/**
 * @param {TestContext} t
 * @param {string} url
 */
export async function slowCable(t, url) {
  /** @type {Socket[]} */
  const sockets = [];
  /** @type {(() => void)[]} */
  const held = [];
  let allowance = Infinity;
  const proxy = createServer((near) => {
    const far = createConnection(Number(new URL(url).port), "127.0.0.1");
    sockets.push(...[near, far].map((socket) => socket.on("error", () => {})));
    let room = Infinity;
    near.on("data", (request) => (room = request.includes("GET /viewer/recording") ? allowance : Infinity));
    near.pipe(far);
    far.on("end", () => near.end());
    far.on("data", (piece) => {
      near.write(piece.subarray(0, room));
      if (piece.length <= room) return void (room -= piece.length);
      const rest = piece.subarray(room);
      far.pause();
      held.push(() => {
        room = Infinity;
        near.write(rest);
        far.resume();
      });
    });
  }).listen(0, "127.0.0.1");
  const cut = () => sockets.splice(0).forEach((socket) => socket.destroy());
  t.after(() => proxy.close() && cut());
  await once(proxy, "listening");
  return {
    url: url.replace(/:\d+/, `:${/** @type {AddressInfo} */ (proxy.address()).port}`),
    /** @param {number} bytes A recording stops arriving after so many, until `release`. */
    holdRecordingsAfter(bytes) {
      allowance = bytes;
    },
    release() {
      allowance = Infinity;
      for (const goOn of held.splice(0)) goOn();
    },
  };
}
