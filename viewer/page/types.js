// The shapes that the page reads. A later release may add fields and names to any of them.

/** @typedef {{ x: number, y: number }} Square */
/** @typedef {{ type: string, [field: string]: any }} Action */
/** @typedef {{ type: string, turn?: number, text?: string, [field: string]: any }} GameEvent */
/** @typedef {{ type: string, cause: string }} Outcome */
/** @typedef {Square & { hp: number, max_hp: number, [field: string]: any }} Hero */
/** @typedef {Square & { kind: string }} Trap */
/** @typedef {Square & { warning: number | null }} Presence */

/**
 * What a player's keys amount to.
 * @typedef {object} Command
 * @property {Action} action
 * @property {string} [unasked] The field that the player may yet type, of an action that will be refused.
 * @property {boolean} [isFinal] Whether it is sent as it is, with no more questions.
 */

/**
 * @typedef {Square & { id: number, kind: string, attitude: string, conditions?: string[],
 *   hp?: number, max_hp?: number }} Monster
 */

/**
 * A carried item has a `slot`, and one on the floor has a square.
 * @typedef {Square & { id: number, slot: string, name: string, class: string, kind: string | null,
 *   appearance: string | null, worn: string | null, wielded: boolean, price?: number | null, count: number,
 *   beatitude?: string | null, enchantment?: number | null, charges?: number | null,
 *   unpaid?: boolean, quivered?: boolean, artifact?: string | null }} Item
 */

/**
 * An observation.
 * @typedef {object} Frame
 * @property {number} turn
 * @property {number} depth
 * @property {number} score
 * @property {string} [branch]
 * @property {string} [level_kind]
 * @property {Hero} hero
 * @property {string[]} map
 * @property {[number, number, number][]} visible
 * @property {Trap[]} traps
 * @property {Monster[]} monsters
 * @property {Presence[]} [presences]
 * @property {string[]} [can_enhance]
 * @property {Item[]} inventory
 * @property {Item[]} objects
 * @property {GameEvent[]} events
 * @property {Action[]} [legal_actions]
 * @property {Outcome | null} outcome
 */

/** @typedef {Pick<Frame, "hero" | "map" | "traps" | "monsters" | "presences" | "inventory" | "objects">} Truth */
/** @typedef {Partial<Omit<Frame, "map">> & { map?: [number, number, string][] }} Delta */

/**
 * The first line of a recording.
 * @typedef {object} Header
 * @property {Frame} observation
 * @property {number} [step] The step at which it begins.
 * @property {string | null} [seed]
 * @property {string | null} [engine] Of a game whose scenario is not at hand.
 * @property {string} [rules]
 * @property {number} [revision]
 * @property {string} [snapshot]
 * @property {string} [about] What to say of a game whose scenario is not at hand.
 * @property {{ goal?: Record<string, unknown> | null, world?: { spawning?: boolean } }} [task]
 * @property {{ description?: string, map?: string | null, engine?: string }} [scenario]
 */

/**
 * @typedef {{ step: number, action: Action, delta: Delta, note?: string | null,
 *   counters?: Record<string, number>, marks?: unknown }} Step
 */

/** @typedef {Square & { color?: string, label?: string }} BotMark */

/** @typedef {{ action: Action, survival: number }} Odds */

/** @typedef {{ step: number, note: string | null, cost: number, summary: string }} Mistake */

/**
 * The output of `quaff autopsy --json`, with the name of the `recording` that it was checked against.
 * @typedef {{ recording: string, step: number, played: Odds, best: Odds | null, alternatives: Odds[],
 *   diagnosis: string | null, futures: number | null, horizon: number | null, follow_up: string | null,
 *   examined: number | null, game_hash: string | null, hindsight: boolean | null,
 *   verdict: string | null, explanation: string | null, better: Odds | null,
 *   mistakes: Mistake[] }} Autopsy
 */

/**
 * How a bot failed to finish its game.
 * @typedef {{ fault: string, cause: string, stderr?: string }} Forfeit
 */

/** @typedef {{ kind: string, name?: string, symbol?: string, [field: string]: any }} CatalogRow */

/**
 * One game inside an exported page. Its texts are gzipped, in base 64.
 * @typedef {{ name: string, text: string, damage: string | null, review: Review,
 *   truth: string[] }} PackedGame
 */

/**
 * What came of playing a recording again. The `warning` completes a sentence that begins with its name.
 * @typedef {{ no_reveal: string | null, warning: string | null, damaged_after?: number | null,
 *   no_engine?: string | null }} Review
 */

/**
 * What a server tells a spectator of one game.
 * @typedef {{ session: string, state: string, description: string, rules: string, role: string,
 *   seed: string | null, task: Header["task"], step: number, turn: number, depth: number, score: number,
 *   outcome: Outcome | null, client?: string | null, note?: string | null,
 *   engine?: string | null, branch?: string | null }} LiveGame
 */

/**
 * One game in a list.
 * @typedef {object} Row
 * @property {string} name
 * @property {string} outcome Or a state, such as `running`.
 * @property {string | null} cause
 * @property {string | null} seed
 * @property {number | null} depth
 * @property {string | null} [branch]
 * @property {number} [level] Only an eval's rows have this and the next two.
 * @property {number} [progression]
 * @property {Record<string, string>} [circumstances] The groups that a death is in.
 * @property {number | null} score
 * @property {number | null} turns
 * @property {number | null} steps
 */

/**
 * What the program puts into the page.
 * @typedef {object} Config
 * @property {"export" | "files" | "server" | "server_with_data" | "locked"} mode
 * @property {Record<string, string>} home The address to show when there is none.
 * @property {Record<string, CatalogRow[]>} catalog
 * @property {Record<string, string> | null} scenarios The description of each built-in one.
 * @property {Record<string, string>} symbols Of the classes of item.
 * @property {number} truth_block How many steps of hidden facts come at a time.
 * @property {Autopsy | null} autopsy Of one of the games that `home` names.
 * @property {PackedGame[]} games
 */

/**
 * A screen's handle on the page. Its `signal` aborts when the screen is left.
 * @typedef {{ root: HTMLElement, params: URLSearchParams, signal: AbortSignal }} Screen
 */

export {};
