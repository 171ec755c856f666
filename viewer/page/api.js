// Requests to the program that served the page, with the access token if it asks for one.

const UNAUTHORIZED = 401;

/** The page's own address carries it. As the server does, the page takes a "+" there for itself. */
let token = new URLSearchParams(location.search.replaceAll("+", "%2B")).get("access_token");

export function hasToken() {
  return token !== null;
}

/**
 * Uses another token from now on, and keeps it in the address for a reload.
 * @param {string} newToken
 */
export function useToken(newToken) {
  token = newToken;
  history.replaceState(history.state, "", `?access_token=${encodeURIComponent(token)}${location.hash}`);
}

/**
 * @param {string} path Relative, so that the page works under a reverse proxy's prefix.
 * @param {Record<string, string>} query
 * @param {AbortSignal} [signal]
 */
export function get(path, query = {}, signal) {
  return send(`${path}?${new URLSearchParams(query)}`, { signal });
}

/**
 * @param {string} path
 * @param {Blob} body
 */
export function post(path, body) {
  return send(path, { method: "POST", body });
}

/**
 * A refused token also raises the event `unauthorized` on the window.
 * @param {string} url
 * @param {RequestInit} options
 */
async function send(url, options) {
  const sent = token;
  const headers = sent === null ? undefined : { authorization: `Bearer ${sent}` };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Error("quaff does not answer. Is it still running?");
  });
  if (response.status === UNAUTHORIZED) {
    if (sent === token) dispatchEvent(new Event("unauthorized"));
    throw new Error("The server does not accept this page's access token.", { cause: "unauthorized" });
  }
  if (!response.ok || response.headers.has("quaff-error")) throw new Error((await response.text()).trim());
  return response;
}

/** @param {string} path */
export function openSocket(path) {
  const url = new URL(path, location.href);
  url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  if (token !== null) url.searchParams.set("access_token", token);
  const socket = new WebSocket(url);
  // A browser does not say why a socket failed. A plain request finds out whether the token is to blame.
  socket.addEventListener("error", () => get("viewer/ping").catch(() => {}));
  return socket;
}
