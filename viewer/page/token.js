// Asks for the server's access token.

import { hasToken, useToken } from "./api.js";
import { field, h, notice } from "./dom.js";

/** @param {() => void} onGiven */
export function tokenForm(onGiven) {
  const input = h("input", {
    type: "password",
    required: true,
    autocomplete: "off",
    // No server has any other token, and a browser could not put every text in a header.
    pattern: "\\s*[\\x21-\\x7e]+\\s*",
    title: "ASCII characters, without spaces",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    useToken(input.value.trim());
    onGiven();
  };
  return h(
    "form",
    { class: "card token", onsubmit },
    hasToken()
      ? notice(
          "problem",
          "The server does not accept this access token. It is wrong, or it has been changed.",
        )
      : notice("info", "This server asks for its access token. Whoever started the server has it."),
    h("div", { class: "group" }, field("Access token", input), h("button", { class: "primary" }, "Continue")),
  );
}
