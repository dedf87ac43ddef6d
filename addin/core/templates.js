import { recall, remember } from "./preferences.js";

/** @typedef {{name: string, text: string}} OwnTemplate  An uploaded or learned one. Only the client keeps it. */

export const KEEP = "keep";
const KEY = "templates.1";
const OWN = "own:";
const MOST_OWN = 8;

/** The user's templates and the one in use, remembered in the browser. */
export class Templates {
  /** `keep`, a built-in template's name, or the `idOf` one of `own`. */
  chosen = KEEP;
  /** The newest first. @type {OwnTemplate[]} */
  own = [];

  constructor() {
    try {
      const { chosen, own } = JSON.parse(recall(KEY) ?? "{}");
      this.own = own.filter((/** @type {any} */ one) => [one.name, one.text].every(isText));
      if (isText(chosen)) this.chosen = chosen;
    } catch {
      // Nothing usable is stored.
    }
  }

  /** @param {string} id */
  find(id) {
    return this.own.find((template) => idOf(template) === id);
  }

  /** @param {string} id */
  choose(id) {
    this.chosen = id;
    remember(KEY, JSON.stringify({ chosen: this.chosen, own: this.own }));
  }

  /** @param {OwnTemplate} template  Replaces any of the same name. */
  add(template) {
    this.own = [template, ...this.own.filter(({ name }) => name !== template.name)].slice(0, MOST_OWN);
    this.choose(idOf(template));
  }

  forgetChosen() {
    this.own = this.own.filter((template) => idOf(template) !== this.chosen);
    this.choose(KEEP);
  }
}

/** @param {OwnTemplate} template */
export const idOf = ({ name }) => OWN + name;

/** @param {unknown} value */
const isText = (value) => typeof value === "string";
