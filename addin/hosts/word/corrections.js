// Corrections are kept in the add-in's settings, which Word saves inside the document.

import { promised } from "./office.js";

/** @import {StoredCorrection} from "../host.js" */

const KEY = "zhangfa.corrections";
const VERSION = 1;

/** @returns {StoredCorrection[]} */
export function loadCorrections() {
  const stored = Office.context.document.settings.get(KEY);
  return stored?.version === VERSION && Array.isArray(stored.corrections) ? stored.corrections : [];
}

/**
 * Saving marks the document as changed, so it happens only if the list differs.
 * @param {StoredCorrection[]} corrections
 */
export async function saveCorrections(corrections) {
  if (JSON.stringify(corrections) === JSON.stringify(loadCorrections())) return;
  const { settings } = Office.context.document;
  settings.set(KEY, { version: VERSION, corrections });
  await promised((done) => settings.saveAsync(done));
}
