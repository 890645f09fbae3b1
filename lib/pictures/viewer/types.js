// The data of the viewer. This file has only types, and is not put in the page.
//
// Lisp writes a record into the page (see ../viewer.lisp). A story turns the record into a scene
// for each step. A stage draws the scene's nodes, and the panel its words and tables.

// Records

/**
 * A Lisp value: its printed text, and its tiles too if it is a board.
 * @typedef {{ columns: number, tiles: number[] }} Board
 * @typedef {{ text: string, board?: Board }} Datum
 */

/**
 * A search. A node is known by its place in `nodes`, and comes after its parent.
 * @typedef {object} SearchRecord
 * @property {'search'} kind
 * @property {string} algorithm The keyword of find-path, in lower case.
 * @property {string} title
 * @property {string} formula What f is.
 * @property {boolean} sums Whether that is a sum of g and h.
 * @property {string} outcome `solved`, or the reason for a failure.
 * @property {SearchNode[]} nodes
 * @property {SearchEvent[]} events
 *
 * @typedef {object} SearchNode
 * @property {number | null} parent
 * @property {Datum} state
 * @property {string} step The tile moved, or the cost, on the way from the parent.
 * @property {number} depth
 * @property {number} g
 * @property {number} h
 *
 * @typedef {{ kind: string, node: number, f: number | null }} SearchEvent
 */

/**
 * The calls of some functions. Each event is the start or the end of a call.
 * @typedef {object} CallsRecord
 * @property {'calls'} kind
 * @property {string} form
 * @property {boolean} complete False if there were more calls than the limit.
 * @property {string | null} error The message of an error that ended the form.
 * @property {Call[]} calls
 * @property {{ kind: 'call' | 'end', call: number }[]} events
 *
 * @typedef {object} Call
 * @property {number | null} parent
 * @property {string} name
 * @property {string[]} parameters The names of the arguments, as far as they are known.
 * @property {Datum[]} arguments
 * @property {Datum[] | null} values Null if it never returned.
 */

/**
 * @typedef {{ kind: 'solution', start: Board, goal: Board, moves: number[] }} SolutionRecord
 * @typedef {SearchRecord | CallsRecord | SolutionRecord} AnyRecord
 */

// Scenes

/**
 * How a node is coloured. Each is also a class and a pair of colours in viewer.css.
 * @typedef {'current' | 'done' | 'waiting' | 'cut' | 'gone' | 'solution'} Look
 */

/**
 * A node as it is drawn.
 * @typedef {object} Card
 * @property {number} id The same at every step.
 * @property {number | null} parent
 * @property {Look} look
 * @property {string} heading
 * @property {Board} [board]
 * @property {string} [text]
 * @property {string} footing
 * @property {string} edge The label of the line from the parent.
 */

/**
 * @typedef {object} Table
 * @property {string} title
 * @property {string[]} columns
 * @property {Row[]} rows
 * @property {number} omitted How many more rows there are.
 *
 * @typedef {object} Row
 * @property {Datum} first
 * @property {string[]} cells
 * @property {boolean} [marked]
 * @property {number} [id] The card that a click on the row selects.
 * @property {number} [step] Or the step that it goes to.
 */

/**
 * @typedef {object} Scene
 * @property {Card[]} cards Each comes after its parent.
 * @property {Board} [board] What is shown in place of cards, for a solution.
 * @property {number} current The id of the card that this step is about.
 * @property {string} narration
 * @property {[string, string][]} counts
 * @property {Table[]} tables
 */

/**
 * What the panel says of one card.
 * @typedef {object} Details
 * @property {string} title
 * @property {[string, Datum][]} facts
 * @property {number} step The step at which it matters most.
 */

/**
 * @typedef {object} Story
 * @property {string} title
 * @property {string} summary
 * @property {[Look, string][]} legend
 * @property {number} length The number of steps.
 * @property {Board[]} boards All that will be drawn, and
 * @property {string[]} texts all that will be written: they decide the size of a card.
 * @property {(step: number) => Scene} scene
 * @property {(id: number, step: number) => Details} details
 */

export {};
