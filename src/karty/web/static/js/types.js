/** The shapes of what the server sends. */

/** @typedef {boolean | number | string} Value */
/** @typedef {Record<string, Value>} Rules */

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
 * @property {string} title
 * @property {string} area Names the module under screens/ that draws it.
 * @property {[number, number]} seats
 * @property {string[]} levels The bots that can play it.
 * @property {{usual: number, most: number} | null} rounds Null for a game that has no rounds.
 * @property {Option[]} options
 */

/**
 * @typedef {object} Catalogue
 * @property {Record<string, string | Record<string, string>>} words
 * @property {Game[]} games
 * @property {number[]} clocks
 * @property {number} longest_name
 * @property {number} most_tables
 * @property {number} record_bytes
 */

/**
 * @typedef {object} Functions What each card does, and what it could do.
 * @property {Record<string, {does: Record<string, number>, text: string}>} cards
 * @property {{name: string, labels: string[]}[]} choices A label for each number from 1 on.
 */

/** @typedef {{cards: string, function: string, value: number}} CardChange */
/** @typedef {{rules?: Rules, card?: CardChange}} RulesEdit */
/** @typedef {{text: string, cards: string[]}} Paragraph */

/**
 * @typedef {object} Rulebook
 * @property {Rules} rules
 * @property {{heading: string, paragraphs: Paragraph[]}[]} sections
 * @property {Functions | null} functions
 * @property {string[]} idle_options Those that have nothing to act on.
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string | null} [bot]
 * @property {number} [wins]
 * @property {"here" | "gone" | "replaced"} [presence]
 * @property {boolean} [ready] Has asked for a rematch.
 * @property {boolean} [host]
 * @property {boolean} [vacated] Its person has left, and a bot finishes the game.
 * @property {string | null} [fault] How one of the server's own bots failed.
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

/** @typedef {[number, string]} Call Who has said what out of turn; it acts when the turn ends. */

/**
 * @typedef {object} Play The game on the table, as one seat sees it.
 * @property {number | null} turn
 * @property {number[] | null} places Null until the game is over.
 * @property {string | null} question What a move must answer; null out of turn.
 * @property {string[]} legal
 * @property {Call[]} calls
 * @property {any} view
 * @property {{text: string, move: string[]}} [guide] In the guided game.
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
 * @property {boolean} idle Whether this page's person has let a clock run out, and done nothing since.
 * @property {string[]} queue Those who wait for a seat in the next game.
 * @property {string | null} queued This page's name among them.
 * @property {number} clock Seconds for a turn; 0 is no limit.
 * @property {boolean} timed Whether it is running.
 * @property {number} seconds_left
 * @property {boolean} paused
 * @property {number[]} stand_in_events The numbers of those that a bot caused for this seat.
 * @property {boolean} hints
 * @property {number} number Counts the games played at this table.
 * @property {Play | null} play Null while players and rules are being chosen.
 * @property {GameEvent[]} events Those not yet sent over this connection.
 */

/**
 * @typedef {object} Choices How a move that begins with `actions` can go on.
 * @property {"choices"} type
 * @property {number} id
 * @property {string[]} actions
 * @property {string[]} further
 * @property {boolean} may_stop
 * @property {string[]} demands
 * @property {boolean} makao
 */

/** @typedef {{text: string, move: string[], share: number, figure: string}} Estimate */
/** @typedef {{type: "hint", question: string, estimates: Estimate[], final: boolean}} HintMessage */
/** @typedef {{type: "refused", code: string, reason: string, state?: State, id?: number}} Refusal */
/** @typedef {State | Choices | HintMessage | Refusal | {type: "pong"} | {type: "done", id: number}} Message */
/** @typedef {(command: object) => Promise<Message | null>} Send Null if it was refused or lost. */

/**
 * @template [View=any]
 * @typedef {object} Scene All that a screen draws, at a table or in the viewer.
 * @property {string} name Tells this game from all others.
 * @property {Player[]} players
 * @property {number | null} you The seat that this page plays.
 * @property {number | null} near The seat drawn at the bottom.
 * @property {number | null} turn
 * @property {string[]} legal
 * @property {View} view
 * @property {GameEvent[]} events
 * @property {Call[]} calls
 * @property {Functions | null} functions
 * @property {string[]} advised The move that a hint recommends.
 * @property {Element | null} overlay The result, for the middle of the table.
 * @property {import("./base/dom.js").Child[]} notes
 * @property {Element | null} clock
 * @property {Element | null} hintButton
 */

/**
 * @typedef {object} Controls What a screen may do.
 * @property {(actions: string[]) => Promise<unknown>} move
 * @property {(actions: string[]) => Promise<Choices | null>} choose Null if it was refused.
 * @property {(action: string) => Promise<unknown>} call
 * @property {() => void} redraw
 */

/**
 * @typedef {object} Screen
 * @property {(scene: Scene) => Element} draw
 * @property {() => void} reset Forget a move that was being put together.
 * @property {(scene: Scene) => void} [update] Told of each new state, before it is drawn.
 */

/**
 * @typedef {object} Page
 * @property {() => Element} draw
 * @property {() => Element | null | undefined} [tools] For the bar on top.
 * @property {() => void} [leave]
 * @property {() => void} [translate] Fetch again whatever the server had put into words.
 */

export {};
