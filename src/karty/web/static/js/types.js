/** This module declares the types of what the server sends, and of the page's own interfaces. */

/** @typedef {boolean | number | string} Value */
/** @typedef {Record<string, Value>} Rules */

/**
 * @typedef {object} Option One house rule that affects the game.
 * @property {string} name
 * @property {string} label
 * @property {string} description What the rule means at its present value.
 * @property {Value} value
 * @property {boolean} changed Whether the value is not the game's usual one.
 * @property {{value: Value, label: string}[]} choices
 * @property {[number, number] | null} bounds
 * @property {Rules} [keeps] The other options to send with a new value, so that they are not reset.
 */

/**
 * @typedef {object} Game One game that the server offers.
 * @property {string} name
 * @property {string} title
 * @property {string} area The name of the module under screens/ that draws the game.
 * @property {[number, number]} seats The fewest and the most players.
 * @property {string[]} levels The bots that can play the game.
 * @property {{usual: number, most: number} | null} rounds Null for a game that has no rounds.
 * @property {Rules} rules The game's usual rules.
 */

/**
 * @typedef {object} Catalogue The page's messages, the games on offer, and the server's limits.
 * @property {Record<string, string | Record<string, string>>} words
 * @property {Game[]} games
 * @property {number[]} clocks The time limits for a turn that a host can choose, in seconds.
 * @property {number} longest_name
 * @property {number} most_tables
 * @property {number} record_bytes The size of the largest record that can be reviewed.
 */

/**
 * @typedef {object} Functions What each card does, and the functions that a card can be given.
 * @property {Record<string, {does: Record<string, number>, text: string, is_special: boolean}>}
 *   cards
 * @property {{name: string, labels: string[]}[]} choices The functions on offer, each with a label
 *   for each of its values from 1 upwards.
 */

/** @typedef {{cards: string, function: string, value: number}} CardChange */
/** @typedef {{rules?: Rules, card?: CardChange}} RulesEdit */
/** @typedef {{text: string, cards: string[]}} Paragraph */

/**
 * @typedef {object} Rulebook The server's explanation of a set of house rules.
 * @property {Rules} rules
 * @property {Option[]} options
 * @property {{heading: string, paragraphs: Paragraph[]}[]} sections
 * @property {Functions | null} functions
 */

/**
 * @typedef {object} Player A person or a bot that has a seat.
 * @property {string} name
 * @property {string | null} [bot]
 * @property {number} [wins]
 * @property {"here" | "gone" | "replaced"} [presence]
 * @property {boolean} [ready] Whether the player has asked for a rematch.
 * @property {boolean} [host]
 * @property {boolean} [vacated] Whether the person has left the seat, so a bot finishes the game.
 * @property {boolean} [left_early] Whether the person left before finishing the game.
 * @property {{name: string, bot: string} | null} [replaces] The bot that this one plays instead
 *   of, because that one cannot play this game.
 * @property {string | null} [fault] The kind of fault, if this is a custom bot that has failed.
 * @property {string | null} [fault_reason] What went wrong, once the game is over.
 */

/**
 * @typedef {object} GameEvent One thing that happened in a game.
 * @property {number} n The event's sequence number.
 * @property {string} kind
 * @property {number | null} seat
 * @property {string | null} text The event's sentence, or null if the next event's covers both.
 * @property {string[]} [cards]
 * @property {number} [count]
 * @property {string | null} [demand]
 */

/**
 * @typedef {[number, string]} Call A seat and the call that it made out of turn. The call takes
 *   effect when the current turn ends.
 */

/**
 * @typedef {object} Play The game on the table, as one seat sees it.
 * @property {number | null} turn
 * @property {number[] | null} places Each seat's final place, or null until the game is over.
 * @property {string | null} question The id of the decision that is due, which a move must quote.
 *   It is null out of turn.
 * @property {string[]} legal
 * @property {Call[]} calls
 * @property {any} view
 * @property {{text: string, move: string[]}} [guide] The advice, in the guided game only.
 */

/**
 * @typedef {object} State The whole state of a table, as one page sees it.
 * @property {"state"} type
 * @property {string} game
 * @property {Record<string, Value>} rules
 * @property {number} rounds
 * @property {Player[]} players
 * @property {number | null} you This page's seat, or null for a spectator.
 * @property {boolean} host
 * @property {string | null} host_name The host's name, or null if nobody present sits or queues.
 * @property {string | null} gives_way The bot whose seat a person takes if none is free.
 * @property {number} patience The seconds after which a person who does nothing counts as idle.
 * @property {string[]} awaited The people whose move, or whose answer to a rematch, is awaited.
 * @property {boolean} overdue Whether the awaited people have no time limit, and are idle.
 * @property {string[]} ready The people who have asked for a rematch.
 * @property {boolean} only_bots Whether a game goes on in which no person has a move left to make.
 * @property {boolean} hurried Whether those bots have been asked to finish at once.
 * @property {number} watchers How many people are in the lobby without sitting or queuing.
 * @property {boolean} idle Whether this user has let a clock run out, and done nothing since.
 * @property {string[]} queue The names of the people who wait for a seat in the next game.
 * @property {string[]} left_waiting Those in the queue for whom the next game has no seat yet.
 * @property {string | null} queued This user's name in the queue, or null if they are not in it.
 * @property {number} clock The seconds allowed for a turn, or 0 for no limit.
 * @property {boolean} timed Whether the clock is running.
 * @property {number} seconds_left
 * @property {boolean} paused Whether the game is waiting because no player is present.
 * @property {boolean} warming_up Whether the bot on turn is still being compiled.
 * @property {number[]} stand_in_events The numbers of the events that a bot caused while it stood
 *   in for this user.
 * @property {boolean} hints Whether hints are offered at this table.
 * @property {number} number The number of the latest game at this table, or 0 before the first.
 * @property {Play | null} play The game, or null while players and rules are being chosen.
 * @property {GameEvent[]} events The events that were not sent earlier over this connection.
 */

/**
 * @typedef {object} Choices How a move that begins with `actions` can go on.
 * @property {"choices"} type
 * @property {number} id
 * @property {string[]} actions
 * @property {string[]} further The cards that may be added.
 * @property {boolean} may_stop Whether the move may end here.
 * @property {string[]} demands The demands to choose from if the move ends here.
 * @property {boolean} makao Whether "Makao!" is due if the move ends here.
 */

/** @typedef {{text: string, move: string[], share: number, figure: string}} Estimate */
/**
 * @typedef {{type: "hint", question: string, heading: string, estimates: Estimate[],
 *   reason: string}} HintMessage
 */
/** @typedef {{type: "hint_delayed", question: string}} HintDelayed The judge is being compiled. */
/**
 * @typedef {{type: "refused", code: string, reason: string, state?: State, id?: number}} Refusal
 */
/**
 * @typedef {State | Choices | HintMessage | HintDelayed | Refusal | {type: "pong"} |
 *   {type: "done", id: number}} Message
 */
/**
 * @typedef {(command: object) => Promise<Message | null>} Send Send a command to the table, and
 *   return the answer, or null if the command was refused or lost.
 */

/**
 * @template [View=any]
 * @typedef {object} Scene All that a screen draws, at a table or on the review page.
 * @property {string} name A name that is unique to this game.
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
 * @property {Element | null} overlay The result panel, to be drawn in the middle of the table.
 * @property {import("./base/dom.js").Child[]} notes
 * @property {Element | null} clock
 * @property {Element | null} hintButton
 * @property {Element | null} hurryButton The button that skips to the result, if only bots play on.
 */

/**
 * @typedef {object} Controls The functions through which a screen acts on the table.
 * @property {(actions: string[]) => Promise<unknown>} move Make a move.
 * @property {(actions: string[]) => Promise<Choices | null>} choose Ask how a move that begins with
 *   these actions can go on. The answer is null if the actions are refused.
 * @property {(action: string) => Promise<unknown>} call Make a call, such as "Makao!" or a catch.
 * @property {() => void} redraw
 */

/**
 * @typedef {object} Screen A screen draws one family of games, and turns taps into moves.
 * @property {(scene: Scene) => Element} draw
 * @property {() => void} reset Forget a move that was being put together.
 * @property {(scene: Scene) => void} [update] Respond to each new state, before it is drawn.
 */

/**
 * @typedef {object} Page A page fills the window under the top bar.
 * @property {() => Element} draw
 * @property {() => Element | null | undefined} [tools] Draw the page's own part of the top bar.
 * @property {() => void} [leave] Clean up before another page is shown.
 * @property {() => void} [translate] Fetch the server's texts again, after a change of language.
 */

export {};
