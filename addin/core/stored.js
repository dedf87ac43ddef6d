// Corrections as they are kept for reopening: by a hash of the paragraph's text, never the text.
import { plain } from "./paragraph.js";

/** @import { Paragraph } from "./paragraph.js" */
/** @import { StoredCorrection } from "../hosts/host.js" */

/**
 * 32-bit FNV-1a over UTF-16 units, and the length. Web Crypto is absent from pages served without TLS.
 * @param {string} text
 */
export function hash(text) {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return `${(sum >>> 0).toString(36)}-${text.length.toString(36)}`;
}

/** @param {Paragraph[]} paragraphs */
function keyed(paragraphs) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return paragraphs.map((paragraph) => {
    const key = hash(plain(paragraph.text));
    const occurrence = seen.get(key) ?? 0;
    seen.set(key, occurrence + 1);
    return { paragraph, hash: key, occurrence };
  });
}

/**
 * @param {Paragraph[]} paragraphs
 * @returns {StoredCorrection[]}
 */
export function toStored(paragraphs) {
  if (!paragraphs.some((paragraph) => paragraph.correction)) return [];
  return keyed(paragraphs).flatMap(({ paragraph: { correction }, ...key }) =>
    correction ? [{ ...key, role: correction }] : [],
  );
}

/**
 * @param {Paragraph[]} paragraphs
 * @param {StoredCorrection[]} stored
 */
export function restore(paragraphs, stored) {
  const roles = new Map(stored.map((one) => [`${one.hash}/${one.occurrence}`, one.role]));
  for (const one of keyed(paragraphs)) {
    one.paragraph.correction = roles.get(`${one.hash}/${one.occurrence}`) ?? null;
  }
}
