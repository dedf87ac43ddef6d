import { button, h } from "./dom.js";

/**
 * A click on a word goes to the next paragraph that holds it.
 * @param {import("./app.js").App} app
 * @param {string[]} words
 */
export function wordChips(app, words) {
  const chips = words.map((word) => {
    const sought = word.toLowerCase();
    const holders = () => app.session.paragraphs.filter(({ text }) => text.toLowerCase().includes(sought));
    if (!holders().length) return h("span", {}, word);
    let turn = 0;
    return button(word, () => {
      const found = holders();
      if (found.length) app.goTo(found[turn++ % found.length]);
    });
  });
  return h("div", { className: "words" }, ...chips);
}
