// Builds the page from nodes. Strings become text nodes, so nothing from a game is ever markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function is a listener, under a name such as `onclick`.
 * @param {Child[]} children
 */
function setUp(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const present = children.filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : asText(child))));
  return element;
}

/**
 * Like `fill`, but an element that is already there is edited and not replaced. It keeps its listeners.
 * @param {Element} element
 * @param {ChildNode[]} children
 */
export function reshape(element, children) {
  children.forEach((child, index) => {
    const old = element.childNodes[index];
    if (!old) return element.append(child);
    if (old.isEqualNode(child)) return;
    if (!(old instanceof Element && child instanceof Element && old.tagName === child.tagName))
      return old.replaceWith(child);
    for (const name of old.getAttributeNames()) if (!child.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of child.attributes) old.setAttribute(name, value);
    reshape(old, [...child.childNodes]);
  });
  while (element.childNodes.length > children.length) element.lastChild?.remove();
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return setUp(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return setUp(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {unknown} value Any JSON. */
export function asText(value) {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
}

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {Child[]} controls
 */
export function field(label, ...controls) {
  return h("label", { class: "field" }, h("span", {}, label), ...controls);
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string | null} chosen
 * @param {Attributes} attributes
 */
export function select(options, chosen, attributes = {}) {
  return h(
    "select",
    attributes,
    ...options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/**
 * @param {"info" | "problem"} tone
 * @param {Child[]} children
 */
export function notice(tone, ...children) {
  return h("p", { class: `notice ${tone}`, role: tone === "problem" ? "alert" : "status" }, ...children);
}

/**
 * Gives a function that has `draw` run before the next paint, once however often it is called.
 * @param {() => void} draw
 */
export function oncePerPaint(draw) {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    requestAnimationFrame(() => {
      due = false;
      draw();
    });
  };
}

/**
 * Whether a key belongs to a form control or a dialog, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
export function isTyping({ target, key }) {
  if (!(target instanceof Element)) return false;
  const presses = key === "Enter" || key === " ";
  return Boolean(
    target.closest("input, select, textarea, dialog") ||
    (presses && target.closest("button:focus-visible, a:focus-visible")),
  );
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : asText(error);
}

/**
 * Offers text as a file to save.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
