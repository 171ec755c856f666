// What an autopsy found, as `quaff autopsy` tells it: the verdict, and the odds of each action.

/** @import { Action, Autopsy, Delta, Frame, Mistake, Odds } from "./types.js" */
/** @import { Track } from "./track.js" */
import { speciesOf } from "./config.js";
import { asText, button, h } from "./dom.js";
import { describeAction, figure, fingerprint, spaced } from "./words.js";

const VERDICTS = new Map([
  ["blunder", "Blunder"],
  ["likely_blunder", "Likely blunder"],
  ["small_risk", "Small risk"],
  ["lost_earlier", "Lost earlier"],
  ["bad_luck", "Bad luck"],
]);
/** A smaller gain in survival is told as none. */
const NO_HELP = 0.02;
const WITH_HINDSIGHT =
  "These odds have hindsight. Every future kept this game's hidden facts, such as unseen monsters and what each potion was. The bot may have had no way to know which action was better.";
const WITHOUT_HINDSIGHT =
  "These odds have no hindsight. In each future, all that the hero did not know was drawn anew.";

/** @param {number} share It is rounded as the command rounds it, with a half going to the even side. */
function percent(share) {
  return `${(share * 100).toLocaleString("en", { maximumFractionDigits: 0, roundingMode: "halfEven" })}%`;
}

/**
 * Also names the monster that an action is aimed at. A move into a hostile one is told as an attack.
 * @param {Action} action
 * @param {Frame} frame
 * @param {Delta} [result]
 */
function describeOption(action, frame, result) {
  if (action.type === "engrave" && !action.text) return "Engrave Elbereth";
  if (action.type !== "move" && action.type !== "attack") return describeAction(action, frame, result);
  const toward = (/** @type {string} */ letter) => Number(asText(action.dir).includes(letter));
  const [x, y] = [frame.hero.x + toward("e") - toward("w"), frame.hero.y + toward("s") - toward("n")];
  const monster = frame.monsters.find((other) => other.x === x && other.y === y);
  if (!monster) return describeAction(action, frame);
  const type = monster.attitude === "hostile" ? "attack" : action.type;
  return `${describeAction({ ...action, type }, frame)} (${speciesOf(monster.kind).name ?? spaced(monster.kind)})`;
}

/**
 * @param {Autopsy} autopsy
 * @param {Frame} frame
 */
function verdict(autopsy, frame) {
  const { played, futures, explanation } = autopsy;
  // Without a verdict, only a blunder is certain: the other diagnoses may hide an unproven one.
  const name = VERDICTS.get(autopsy.verdict ?? "") ?? (autopsy.best ? "Blunder" : "No proven blunder");
  return h(
    "p",
    {},
    h("strong", {}, `${name}. `),
    `The action played survives ${percent(played.survival)} of ${futures ? figure(futures) : "the"} futures. `,
    onOtherActions(autopsy, frame),
    explanation && ` ${explanation}`,
  );
}

/**
 * @param {Autopsy} autopsy
 * @param {Frame} frame
 */
function onOtherActions({ played, best, better, alternatives }, frame) {
  const advice = best ?? better;
  if (advice) return `${describeOption(advice.action, frame)} survives ${percent(advice.survival)}.`;
  const top = alternatives.reduce((most, { survival }) => Math.max(most, survival), 0);
  return top - played.survival < NO_HELP
    ? "No action would have helped here."
    : `The best other action survives ${percent(top)}, which may be chance.`;
}

/**
 * The mistakes of the game, unless the only one is that which the card is about.
 * @param {Autopsy} autopsy
 * @param {number} shown The step on show.
 * @param {(step: number) => void} onSeek
 */
function mistakeList({ mistakes, step }, shown, onSeek) {
  if (mistakes.every((mistake) => mistake.step === step)) return null;
  const entry = (/** @type {Mistake} */ { step, note, cost, summary }) =>
    h(
      "p",
      { class: step === shown ? "mistake shown" : "mistake" },
      button(`Step ${figure(step)}`, () => onSeek(step)),
      ` ${percent(cost)} of the loss`,
      note !== null && h("span", {}, ', under the note "', h("bdi", {}, note), '"'),
      h("small", {}, summary),
    );
  return h("div", {}, h("small", {}, "The mistakes of this game:"), ...mistakes.map(entry));
}

/**
 * @param {Odds} odds
 * @param {string} action In words.
 * @param {"played" | "tested" | "better" | undefined} role
 */
function oddsRow({ survival }, action, role) {
  const gauge = h("span", { class: survival < 0.5 ? "gauge low" : "gauge" });
  gauge.style.setProperty("--share", String(survival));
  const label = h("span", {}, action, role && h("span", { class: "tag" }, role));
  return h("li", { class: role }, label, gauge, h("b", {}, percent(survival)));
}

/**
 * What the autopsy has to say of a step, if anything.
 * @param {Autopsy} autopsy
 * @param {Track} track
 * @param {number} shown
 * @param {(step: number) => void} onSeek
 */
export function autopsyCard(autopsy, track, shown, onSeek) {
  const mistakes = mistakeList(autopsy, shown, onSeek);
  if (shown === autopsy.step) return findingCard(autopsy, track, mistakes);
  if (!autopsy.mistakes.some(({ step }) => step === shown)) return null;
  const title = h("h3", {}, `Autopsy · a mistake at step ${figure(shown)}`);
  return h("section", { class: "card autopsy", "aria-label": "Autopsy" }, title, mistakes);
}

/**
 * @param {Autopsy} autopsy
 * @param {Track} track
 * @param {HTMLElement | null} mistakes
 */
function findingCard(autopsy, track, mistakes) {
  const { step, played, alternatives, horizon, follow_up: followUp, hindsight } = autopsy;
  const best = autopsy.best ?? autopsy.better;
  const [frame, outcome] = [track.frameAt(step), track.outcomeAt(track.last)];
  const tag = autopsy.best ? "tested" : "better";
  const shownElsewhere = [played, best].map((odds) => odds && fingerprint(odds.action));
  const rivals = [
    ...(best ? [best] : []),
    ...alternatives.filter(({ action }) => !shownElsewhere.includes(fingerprint(action))),
  ].sort((a, b) => b.survival - a.survival);
  return h(
    "section",
    { class: "card autopsy", "aria-label": "Autopsy" },
    h("h3", {}, `Autopsy · step ${figure(step)}, ${asText(frame.hero.hp)} HP`),
    verdict(autopsy, frame),
    h(
      "small",
      {},
      `Alive${horizon ? ` after ${figure(horizon)} turns` : ""}${followUp ? `, with ${followUp} playing on` : ""}:`,
    ),
    h(
      "ul",
      {},
      oddsRow(played, describeOption(played.action, frame, track.stepAt(step + 1)?.delta), "played"),
      ...rivals.map((odds) =>
        oddsRow(odds, describeOption(odds.action, frame), odds === best ? tag : undefined),
      ),
    ),
    mistakes,
    typeof hindsight === "boolean" && h("small", {}, hindsight ? WITH_HINDSIGHT : WITHOUT_HINDSIGHT),
    best &&
      rivals.some(({ survival }) => survival > best.survival) &&
      h("small", {}, `Another action is above the ${tag} one, which may be luck.`),
    !autopsy.game_hash &&
      h("small", {}, "This autopsy has no hash of its game. It was matched by its steps, HP and ending."),
    outcome && h("small", {}, `The game ended at step ${figure(track.last)}: ${asText(outcome.cause)}.`),
  );
}
