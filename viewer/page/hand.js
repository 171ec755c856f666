// Chooses what the Play tab shows: a game that goes on, a new one, or the form that starts one.

/** @import { SavedGame } from "./saved.js" */
/** @import { Screen } from "./types.js" */
import { link, remember } from "./address.js";
import { request } from "./client.js";
import { messageOf, notice } from "./dom.js";
import { engineOf } from "./engines.js";
import { showGame } from "./playing.js";
import { stepIn } from "./replay.js";
import { savedGames } from "./saved.js";
import { Session } from "./session.js";
import { showSetup } from "./setup.js";
import { snapshotAt, trackToTakeOver } from "./takeover.js";
import { capitalized, figure } from "./words.js";

const START_FIELDS = ["scenario", "engine", "seed", "role", "rules"];

/** @param {Record<string, any>} fields Of `start`. */
function startGame(fields) {
  return Session.start(fields, (seed) =>
    typeof fields.scenario === "string"
      ? { title: capitalized(fields.scenario), address: { ...fields, seed } }
      : { title: "Your scenario", address: { own: "" } },
  );
}

/**
 * @param {string} game The name of a recording.
 * @param {Screen} screen
 */
async function takeOver(game, { params, signal }) {
  const track = await trackToTakeOver(game, signal);
  const wanted = track.clamp(stepIn(params, 0));
  // After the last step of a finished game there is nothing to choose, so that step is taken back.
  const step = track.frameAt(wanted).outcome ? track.clamp(wanted - 1) : wanted;
  const { description, map } = track.header.scenario ?? {};
  return Session.start({ snapshot: await snapshotAt(track, step), engine: engineOf(track.header) }, () => ({
    title: `${game}, by hand from step ${figure(step)}`,
    address: { game, step },
    back: link({ game, step }),
    scenario: track.header.scenario && { description, map },
  }));
}

/**
 * After Reload or Back, the game that was on show. For the Play tab, the last one if it is unfinished.
 * @param {URLSearchParams} params
 */
function gameToResume(params) {
  const games = savedGames();
  const isPlayTab = String(params) === "play=";
  const shown = games.find(({ id }) => id === history.state?.handGame);
  return shown ?? games.slice(0, 1).find(({ isOver }) => isPlayTab && !isOver);
}

/**
 * The address is left fit to share. Only this entry of the browser's history knows the game.
 * @param {SavedGame} game
 * @param {AbortSignal} signal
 */
function tieToHistory({ id, label }, signal) {
  const address = { play: "", ...label.address };
  history.replaceState({ handGame: id }, "");
  remember(address);
  // Two games can have one address. The browser then reports no change of it between them.
  const follow = () => location.hash === link(address) && dispatchEvent(new Event("hashchange"));
  addEventListener("popstate", () => history.state?.handGame && follow(), { signal });
}

/** @param {Screen} screen */
export async function showHand(screen) {
  const { params, signal } = screen;
  const enter = (/** @type {Session} */ session) => {
    signal.throwIfAborted();
    tieToHistory(session.saved, signal);
    showGame(screen, session);
  };
  const showForm = async (/** @type {unknown} */ failure = null) => {
    const hello = await request({ type: "hello" });
    signal.throwIfAborted();
    showSetup(screen, hello, {
      start: async (fields) => enter(await startGame(fields)),
      resume: async (game) => enter(await Session.resume(game)),
    });
    if (failure) screen.root.prepend(notice("problem", `Your last game cannot go on: ${messageOf(failure)}`));
  };
  const [saved, recording] = [gameToResume(params), params.get("game")];
  // The Play tab would lead to this game again and again, so its failure must leave a way on.
  if (saved) return Session.resume(saved).then(enter, showForm);
  if (recording !== null) return enter(await takeOver(recording, screen));
  if (params.has("scenario"))
    return enter(
      await startGame(Object.fromEntries([...params].filter(([name]) => START_FIELDS.includes(name)))),
    );
  return showForm();
}
