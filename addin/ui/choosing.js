/** @import { Paragraph } from "../core/paragraph.js" */
/** @import { App } from "./app.js" */

/**
 * Selects as file lists do: alone, a range with Shift, or one more with Ctrl or Command.
 * @param {App} app
 * @param {() => Paragraph[]} shown  In the order in which a range runs.
 */
export function chooser(app, shown) {
  /** @type {Paragraph | null} */
  let anchor = null;
  /** @type {Paragraph | null} */
  let last = null;
  /**
   * @param {Paragraph} paragraph
   * @param {{shiftKey?: boolean, ctrlKey?: boolean, metaKey?: boolean}} keys
   */
  return (paragraph, { shiftKey, ctrlKey, metaKey }) => {
    if (app.current !== last) anchor = app.current;
    last = paragraph;
    const paragraphs = shown();
    const ends = [anchor ? paragraphs.indexOf(anchor) : -1, paragraphs.indexOf(paragraph)];
    if (shiftKey && ends[0] >= 0) {
      app.select(paragraphs.slice(Math.min(...ends), Math.max(...ends) + 1), paragraph);
      return;
    }
    anchor = paragraph;
    const selected = new Set(ctrlKey || metaKey ? app.selected : []);
    if (!selected.delete(paragraph)) selected.add(paragraph);
    app.select([...selected], paragraph);
  };
}
