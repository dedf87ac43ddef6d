// Fixing findings in the open document. The server sends only what Word can set exactly.

import { outcomeOf } from "./matching.js";
import { refuseIfGuarded, writeWhereCertain } from "./writing.js";

/** @import {FormatSetting} from "../host.js" */

const OF_PARAGRAPH = [
  "alignment",
  "leftIndent",
  "rightIndent",
  "firstLineIndent",
  "spaceBefore",
  "spaceAfter",
];
const OF_FONT = ["size", "bold", "italic", "color"];

/** The names that this Word can set. office.js ignores in silence one that it does not know. */
export function settableFormats() {
  const namesFonts =
    Office.context.requirements.isSetSupported("WordApiDesktop", "1.3") &&
    "nameFarEast" in Word.Font.prototype;
  return [...OF_PARAGRAPH, ...OF_FONT, ...(namesFonts ? ["nameFarEast", "nameAscii"] : [])];
}

/**
 * @param {FormatSetting[]} settings
 * @param {string[]} seen  The list that their positions count in.
 */
export async function setFormats(settings, seen) {
  await refuseIfGuarded();
  const written = await writeWhereCertain(settings, seen, (paragraph, { name, value }) => {
    const holder = OF_PARAGRAPH.includes(name) ? paragraph : paragraph.font;
    return { holder, read: name, write: name, value };
  });
  return outcomeOf(settings, written);
}
