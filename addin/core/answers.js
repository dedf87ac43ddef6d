// The shapes of the server's answers; docs/api.md explains them.

/** @typedef {{en: string, zh: string}} Wording */
/** @typedef {{code: string, message: string}} Notice */
/** @typedef {{id: string, name: Wording, color: string, assignable: boolean, custom: boolean}} Role */

/**
 * @typedef {object} Status
 * @property {string} version
 * @property {{id: string, custom: boolean, can_go_back: boolean}} model
 * @property {Role[]} roles
 * @property {Record<string, Wording>} types
 * @property {{upload_megabytes: number}} limits
 */

/**
 * @typedef {object} Row
 * @property {number | null} index
 * @property {string | null} role  null: the paragraph matches nothing in the file, so it is never written to.
 * @property {number} confidence
 * @property {"model" | "correction" | "comment" | "style"} source
 * @property {boolean} provisional
 * @property {string | null} number
 * @property {number} look
 * @property {string} [text]
 * @property {{table: number, row: number, column: number, span: number} | null} [cell]
 * @property {string[]} [marks]
 * @property {{alignment: string, first_line_indent: number, size: number, bold: boolean, italic: boolean, font: string}} [format]
 */

/** @typedef {{snapshot: string, type: string, notices: Notice[], rows: Row[]}} Recognition */
/** @typedef {{document: string, suffix: string}} Copy */
/** @typedef {string | number | boolean | null | {value: number, unit?: string, rule?: string}} Setting */

/**
 * @typedef {object} Restyled
 * @property {number} index
 * @property {string} role
 * @property {string} old_style
 * @property {string} style
 * @property {{property: string, old: Setting, new: Setting}[]} changes
 * @property {string} removed_padding
 */

/**
 * @typedef {object} Report
 * @property {boolean} changed
 * @property {{created: string[], changed: string[]}} styles
 * @property {Restyled[]} paragraphs
 * @property {number[]} removed_paragraphs
 * @property {{old: string, new: string}[]} fields
 * @property {Notice[]} notices
 */

/** @typedef {{id: string, name: string, labelled: number, paragraphs: number}} SavedDocument */

/**
 * @typedef {object} Training
 * @property {"idle" | "running" | "done" | "failed"} state
 * @property {number} progress
 * @property {number | null} before
 * @property {number | null} after
 * @property {boolean | null} adopted
 * @property {string | null} message
 */

export {};
