/** The shapes of what the server sends. */

/** @typedef {boolean | number | string} Value */
/** @typedef {"easy" | "medium" | "hard"} Level */

/**
 * @typedef {object} Option One house rule.
 * @property {string} name
 * @property {string} label
 * @property {string} description
 * @property {Value} default
 * @property {{value: Value, label: string}[]} choices
 * @property {[number, number] | null} bounds
 */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} area Names the module under screens/ that draws it.
 * @property {[number, number]} seats
 * @property {number | null} most_rounds Null for a game that has no rounds.
 * @property {Option[]} options
 */

/**
 * @typedef {object} Catalogue
 * @property {Record<string, string | Record<string, string>>} words
 * @property {Game[]} games
 * @property {number} longest_name
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {Level | null} [bot]
 * @property {number} [wins]
 * @property {"here" | "gone" | "replaced"} [presence]
 * @property {boolean} [ready] Has asked for a rematch.
 */

/**
 * @typedef {object} GameEvent
 * @property {number} n
 * @property {string} kind
 * @property {number | null} seat
 * @property {string | null} text Null if the next event's sentence tells of this one too.
 * @property {string[]} [cards]
 * @property {number} [count]
 * @property {string | null} [demand]
 */

/**
 * @typedef {object} Play The game on the table, as one seat sees it.
 * @property {number | null} turn
 * @property {number[] | null} places Null until the game is over.
 * @property {string | null} question What a move must answer; null out of turn.
 * @property {string[]} legal
 * @property {any} view
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {string} game
 * @property {Record<string, Value>} rules
 * @property {number} rounds
 * @property {Player[]} players
 * @property {number | null} you
 * @property {boolean} host
 * @property {boolean} hints
 * @property {number} number Counts the games played at this table.
 * @property {Play | null} play Null while players and rules are being chosen.
 * @property {GameEvent[]} events Those not yet sent over this connection.
 */

/**
 * @typedef {object} Choices How a move that begins with `actions` can go on.
 * @property {"choices"} type
 * @property {string[]} actions
 * @property {string[]} further
 * @property {boolean} may_stop
 * @property {string[]} demands
 * @property {boolean} makao
 */

/** @typedef {{text: string, move: string[], chance: number, odds: string}} Estimate */
/** @typedef {{type: "hint", question: string, estimates: Estimate[]}} Hint */
/** @typedef {{type: "refused", code: string, reason: string, state?: State}} Refusal */
/** @typedef {State | Choices | Hint | Refusal | {type: "pong"}} Message */

/**
 * @template [View=any]
 * @typedef {object} Scene All that a screen draws, at a table or in the viewer.
 * @property {Player[]} players
 * @property {number | null} you The seat that this page plays.
 * @property {number | null} near The seat drawn at the bottom.
 * @property {number | null} turn
 * @property {string[]} legal
 * @property {View} view
 * @property {GameEvent[]} events
 * @property {string[]} advised The move that a hint recommends.
 * @property {Element | null} overlay A hint or the result, for the middle of the table.
 * @property {Element | null} hintButton
 */

/**
 * @typedef {object} Controls What a screen may do.
 * @property {(actions: string[]) => void} move
 * @property {(actions: string[]) => Promise<Choices | null>} choose Null if it was refused.
 * @property {(action: string) => void} call
 * @property {() => void} redraw
 */

/**
 * @typedef {object} Screen
 * @property {(scene: Scene) => Element} draw
 * @property {() => void} reset Forget a move that was being put together.
 */

/**
 * @typedef {object} Page
 * @property {() => Element} draw
 * @property {() => void} [translate] Fetch again whatever the server had put into words.
 */

export {};
