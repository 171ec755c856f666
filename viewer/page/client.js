// A connection that speaks the public protocol, like any bot's. It is opened again when it is needed.

import { get, openSocket } from "./api.js";

/** The server was not reached, or went away before its reply. */
export class Disconnected extends Error {}

/** The server's `error` reply. */
export class Refused extends Error {
  /** @param {{ code: string, message: string }} reply */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @type {Promise<WebSocket> | undefined} */
let connection;
/** Replies come in the order of their requests. @type {{ resolve: (reply: any) => void, reject: (error: Error) => void }[]} */
const waiting = [];

/** A browser does not say why a socket failed to open, but a plain request shows a refused token. */
async function failureToConnect() {
  const isLockedOut = await get("viewer/ping").then(
    () => false,
    (error) => error.cause === "unauthorized",
  );
  return new Disconnected(
    isLockedOut ? "The server does not accept this page's access token." : "The server cannot be reached.",
  );
}

/** @returns {Promise<WebSocket>} */
function connect() {
  return new Promise((resolve, reject) => {
    // This names the player in the server's list of games.
    const socket = openSocket("v1?bot=by+hand");
    socket.onmessage = ({ data }) => waiting.shift()?.resolve(JSON.parse(data));
    socket.onclose = async () => {
      reject(await failureToConnect());
      connection = undefined;
    };
    socket.onopen = () => {
      socket.onclose = () => {
        connection = undefined;
        for (const { reject } of waiting.splice(0)) reject(new Disconnected("The connection was lost."));
      };
      resolve(socket);
    };
  });
}

/**
 * Throws if a reply is an error.
 * @param {any} reply
 */
export function accepted(reply) {
  if (reply.type === "error") throw new Refused(reply);
  return reply;
}

/** @param {object} message */
export async function request(message) {
  (await (connection ??= connect())).send(JSON.stringify(message));
  return accepted(await new Promise((resolve, reject) => waiting.push({ resolve, reject })));
}

/**
 * Starts a game that was begun before. Each engine and ruleset counts its own revisions.
 * @param {Record<string, any>} fields Of `start`.
 * @param {number | undefined} revision
 * @returns {Promise<any>} The reply `started`, or null if the rules have changed since.
 */
export async function startAgain(fields, revision) {
  const started = await request({ type: "start", ...fields });
  if (started.revision === revision) return started;
  await request({ type: "close", session: started.session });
  return null;
}

/**
 * Plays actions in a session, many to a request.
 * @param {string} session
 * @param {object[]} actions
 */
export async function playAll(session, actions) {
  const length = Math.min(500, (await request({ type: "hello" })).limits.batch_length);
  for (let done = 0; done < actions.length; done += length) {
    const requests = actions.slice(done, done + length).map((action) => ({ type: "act", session, action }));
    (await request({ type: "batch", requests })).replies.forEach(accepted);
  }
}
