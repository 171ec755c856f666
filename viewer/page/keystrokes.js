// The string of the action `keys`, written so that a person can read it and type it.

const CONTROL = 0x1f;
const ALT = 0x80;
const NAMED = new Map(Object.entries({ Tab: 9, Enter: 13, Esc: 27, Space: 32, Del: 127 }));
const NAME_IN_BRACKETS = /<(Alt\+)?(Ctrl\+)?(Tab|Enter|Esc|Space|Del|[!-~])>/gi;

/**
 * @param {number} code
 * @returns {string}
 */
function nameOfKey(code) {
  if (code >= ALT && code < 2 * ALT) return `Alt+${nameOfKey(code - ALT)}`;
  const plain = code <= CONTROL ? `Ctrl+${String.fromCharCode(code + 64).toLowerCase()}` : undefined;
  return [...NAMED].find(([, named]) => named === code)?.[0] ?? plain ?? String.fromCharCode(code);
}

/**
 * Such as `#pray<Enter>y` or `<Ctrl+d>h`. A space gets its name only at either end.
 * @param {string} keys
 */
export function showKeys(keys) {
  return keys.replace(/[^ -~\u0100-\uffff]|^ | $/g, (key) => `<${nameOfKey(key.charCodeAt(0))}>`);
}

/**
 * The reverse of `showKeys`.
 * @param {string} text
 */
export function readKeystrokes(text) {
  return text.replace(NAME_IN_BRACKETS, (whole, alt, control, /** @type {string} */ key) => {
    const named = [...NAMED].find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
    // These are three keys, of which two take the stairs.
    if (!alt && !control && named === undefined) return whole;
    const code = named ?? key.charCodeAt(0);
    return String.fromCharCode((control ? code & CONTROL : code) + (alt ? ALT : 0));
  });
}
