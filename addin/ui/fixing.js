// The ways in which findings get fixed: in Word's document, in a copy of it, or in the page's document.
import { copyName, fromBase64 } from "../core/files.js";
import { t } from "../text/index.js";

/** @import { Copy, Finding } from "../core/answers.js" */
/** @import { App } from "./app.js" */

/** Each is a whole file in the browser's memory. */
const MOST_UNDOS = 20;

/** @param {Finding} finding */
const naming = ({ code, role, subject, required }) => ({ code, role, subject, required });

/**
 * The same from one check to the next.
 * @param {Finding} finding
 */
export const identity = (finding) => JSON.stringify(naming(finding));

/**
 * @param {App} app
 * @param {Finding[]} findings  Of the last snapshot.
 */
export async function fixInPlace(app, findings) {
  const { word, session, messages } = app;
  const listed = session.snapshot?.listed;
  if (!word || !listed) return;
  const writable = findings.filter((finding) => app.writable(finding));
  const settings = writable
    .flatMap(({ in_place }) => in_place)
    .map((setting) => ({ ...setting, text: listed[setting.position] }));
  try {
    const { applied, skipped } = await word.setFormats(settings);
    const left = writable.reduce((sum, one) => sum + one.places.length - one.in_place.length, 0);
    messages.done(t.fixedHere(applied.length) + t.skipped(new Set(skipped).size) + t.leftForCopy(left));
  } catch (/** @type {any} */ error) {
    if (error.code === "word_failed") messages.warn(t.partlyFixed);
    else if (!["tracking_on", "protected"].includes(error.code)) throw error;
    else messages.warn(t.errors[error.code]);
  }
  await session.refresh();
}

/**
 * @param {App} app
 * @param {object} fields
 * @param {Finding} finding
 */
export async function fixOne(app, fields, finding) {
  await takeOver(app, await app.session.ask("/fix", { ...fields, finding: naming(finding) }));
}

/**
 * @param {App} app
 * @param {object} fields
 */
export async function fixAll(app, fields) {
  await takeOver(app, await app.session.ask("/format", fields));
}

/** @param {App} app */
export async function undoFix(app) {
  const before = app.unfixed.at(-1);
  if (!before) return;
  await app.session.replace(before.snapshot);
  app.unfixed.pop();
  app.spared = before.spared;
  app.sparedPages = before.sparedPages;
}

/**
 * Word opens the result as a copy. On the page it takes the document's place.
 * @param {App} app
 * @param {Copy} copy
 */
async function takeOver(app, copy) {
  const { snapshot } = app.session;
  if (app.word || !snapshot) return app.deliver(copy, "fixed");
  const name = copyName(snapshot.name, "", copy.suffix);
  await app.session.replace({ file: fromBase64(copy.document), listed: null, name });
  const { spared, sparedPages } = app;
  // The oldest stays, so that there is always a way back to the file as it came.
  if (app.unfixed.push({ snapshot, spared, sparedPages }) > MOST_UNDOS) app.unfixed.splice(1, 1);
  // The result carries the marks itself, and its pages may count differently.
  app.spared = new Set();
  app.sparedPages = "";
  app.messages.done(t.fixedOnPage);
}
