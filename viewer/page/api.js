// Requests to the program that served the page.

/** The page's own address carries the access token, if the server asks for one. */
const token = new URLSearchParams(location.search).get("access_token");

/**
 * @param {string} path Relative, so that the page works under a reverse proxy's prefix.
 * @param {Record<string, string>} query
 * @param {AbortSignal} [signal]
 */
export async function get(path, query = {}, signal) {
  const headers = token === null ? undefined : { authorization: `Bearer ${token}` };
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, { headers, signal }).catch(() => {
    throw new Error("quaff does not answer. Is it still running?");
  });
  if (!response.ok || response.headers.has("quaff-error")) throw new Error((await response.text()).trim());
  return response;
}

/** @param {string} path */
export function openSocket(path) {
  const url = new URL(path, location.href);
  url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  if (token !== null) url.searchParams.set("access_token", token);
  return new WebSocket(url);
}
