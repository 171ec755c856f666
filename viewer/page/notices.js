// What must be said above a game: that its file is faulty, that its bot failed, or how two games differ.

/** @import { Forfeit, Header } from "./types.js" */
/** @import { Source } from "./sources.js" */
/** @import { Track } from "./track.js" */
import { config } from "./config.js";
import { asText, button, h, notice } from "./dom.js";
import { engineOf } from "./engines.js";
import { describeAction, describeOutcome, figure } from "./words.js";

/** @type {[string, (header: Header) => unknown][]} */
const TERMS = [
  ["seeds", ({ seed }) => seed],
  ["engines", engineOf],
  ["rules", ({ rules, revision }) => [rules, revision]],
  ["roles", ({ observation }) => observation.hero.role],
  ["scenarios", ({ scenario }) => [scenario?.description, scenario?.map]],
];

/**
 * @param {Forfeit} forfeit
 * @param {string} [prefix]
 */
export function forfeitNotice({ fault, cause, stderr }, prefix = "") {
  return notice(
    "problem",
    `${prefix}The bot did not finish this game. ${describeOutcome({ type: fault, cause })}.`,
    stderr ? h("samp", {}, asText(stderr).trimEnd()) : null,
  );
}

/**
 * @param {string} cause Why the game's engine cannot play it.
 * @param {string} prefix
 */
function noEngineNotice(cause, prefix) {
  const loss =
    config.mode === "export"
      ? "Reveal is off, because the game's engine could not play it again when this page was made."
      : "Reveal and Take over are off, because the game's engine cannot play it again here.";
  return notice(
    "info",
    `${prefix}${loss} The replay itself does not need the engine.`,
    h("small", {}, cause),
  );
}

/**
 * Adds all that is wrong with a recording to `place`, each fault as soon as it is known.
 * @param {HTMLElement} place
 * @param {Source} source
 * @param {boolean} isNamed Whether to say which file is meant.
 */
export async function tellFaults(place, { whole, review }, isNamed) {
  const { name, damage, forfeit, last } = await whole;
  const prefix = isNamed ? `${name}: ` : "";
  if (damage) place.append(notice("problem", prefix, damage, " All before that is shown."));
  if (forfeit) place.append(forfeitNotice(forfeit, prefix));
  const { warning, no_reveal: why, damaged_after: checked, no_engine: lack } = await review;
  if (lack) place.append(noEngineNotice(lack, prefix));
  // A browser reads past some damage, such as a byte that is not UTF-8.
  if (last > (checked ?? last)) place.append(notice("problem", `${name} cannot be checked: it is ${why}.`));
  if (warning) place.append(notice("problem", `${name} ${warning}.`));
}

/** @param {Track[]} tracks */
function unlikeTerms(tracks) {
  const unlike = TERMS.filter(
    ([, read]) => new Set(tracks.map(({ header }) => asText(read(header)))).size > 1,
  );
  const names = new Intl.ListFormat("en").format(unlike.map(([name]) => name));
  return unlike.length > 0 && `These games have different ${names}. `;
}

/**
 * @param {Track[]} tracks
 * @param {number | null} parting The last step before their actions differ.
 * @param {() => void} goThere
 */
export function partingNotice(tracks, parting, goThere) {
  if (parting === null)
    return notice("info", unlikeTerms(tracks), "The actions are the same for as long as both games last.");
  const [left, right] = tracks.map((track) => {
    const step = track.stepAt(parting + 1);
    return (
      step && { action: step.action, words: describeAction(step.action, track.frameAt(parting), step.delta) }
    );
  });
  // They may differ only in an answer that was never asked for, which the words leave out.
  const [one, other] = [left, right].map((side) =>
    h("b", {}, left?.words === right?.words ? asText(side?.action) : side?.words),
  );
  const link = button(`step ${figure(parting)}`, goThere, { class: "link" });
  return notice(
    "info",
    unlikeTerms(tracks),
    "The games part after ",
    link,
    ": ",
    one,
    " against ",
    other,
    ".",
  );
}
