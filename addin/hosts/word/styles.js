// Styling the open document.

import { HostError } from "../host.js";
import { locate, outcomeOf, sameText } from "./matching.js";
import { isGone, listTexts, loadParagraphs, supports, textsOf } from "./office.js";

/** @import {Assignment, InPlace} from "../host.js" */

const ATTEMPTS = 3;

/**
 * @param {InPlace} plan
 * @param {string[]} seen  The list that the plan was made from.
 */
export async function applyStyles({ assignments, ooxml, styles }, seen) {
  if (Office.context.document.mode === Office.DocumentMode.ReadOnly) throw new HostError("protected");
  if (await isTracking()) throw new HostError("tracking_on");
  if (!locate(assignments, seen, await listTexts()).length) return outcomeOf(assignments, []);
  if (styles.length) await importStyles(ooxml);
  for (let attempt = 1; ; attempt++) {
    try {
      return outcomeOf(assignments, await Word.run((context) => assign(context, assignments, seen)));
    } catch (error) {
      if (!isGone(error) || attempt === ATTEMPTS) throw error;
    }
  }
}

/** Below WordApi 1.4 the switch shows only in the settings that come with any piece of OOXML. */
const isTracking = () =>
  Word.run(async (context) => {
    if (supports("1.4")) {
      context.document.load("changeTrackingMode");
      await context.sync();
      return context.document.changeTrackingMode !== "Off";
    }
    const ooxml = context.document.body.paragraphs.getLast().getOoxml();
    await context.sync();
    return /<w:trackRevisions(?! w:val="(0|false|off)")/.test(ooxml.value);
  });

/**
 * Word imports only the styles that inserted text uses. That text goes between two fence paragraphs, so that
 * it joins none of the user's, and before the last paragraph, which is in no table and cannot be deleted.
 * @param {string} ooxml
 */
async function importStyles(ooxml) {
  const fence = `zhangfa-${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
  try {
    await Word.run(async (context) => {
      const closing = context.document.body.paragraphs.getLast().insertParagraph(fence, "Before");
      closing.insertParagraph(fence, "Before");
      closing.insertOoxml(ooxml, "Start");
    });
  } finally {
    // A new run, because on the web the list stays stale within one.
    await Word.run(async (context) => {
      const paragraphs = await loadParagraphs(context);
      const fenced = paragraphs.map(({ text }) => text.includes(fence));
      if (!fenced.includes(true)) return;
      const temporary = paragraphs.slice(fenced.indexOf(true), fenced.lastIndexOf(true) + 1);
      for (const paragraph of temporary.reverse()) paragraph.delete();
    });
  }
}

/**
 * Checks the texts in one sync and writes in the next. Word has no conditional write, so the second sync
 * reads everything again first, and whatever an edit in between has put in doubt gets its old style back.
 * @param {Word.RequestContext} context
 * @param {Assignment[]} assignments
 * @param {string[]} seen
 */
async function assign(context, assignments, seen) {
  const paragraphs = await loadParagraphs(context);
  const targets = locate(assignments, seen, textsOf(paragraphs)).map((target) => ({
    ...target,
    paragraph: paragraphs[target.now],
  }));
  // Reads come before all writes, so a deleted paragraph stops the batch with nothing written.
  for (const { paragraph } of targets) paragraph.load(["text", "style"]);
  const atWriting = context.document.body.paragraphs.load("items/text");
  for (const { paragraph, style, built_in } of targets) {
    if (built_in) paragraph.styleBuiltIn = /** @type {Word.BuiltInStyleName} */ (built_in);
    else paragraph.style = style;
  }
  await context.sync();

  const certain = new Set(
    locate(targets, seen, textsOf(atWriting.items))
      .filter(({ paragraph, text }) => sameText(paragraph.text, text))
      .map(({ position }) => position),
  );
  for (const { paragraph, position } of targets) {
    if (!certain.has(position)) paragraph.set({ style: paragraph.style });
  }
  await context.sync();
  return targets.filter(({ position }) => certain.has(position));
}
