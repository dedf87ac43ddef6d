import { t } from "../text/index.js";
import { button, h, section } from "./dom.js";

/** @import { Tab } from "./navigation.js" */

/**
 * A view that needs a Word file. For text or Markdown it says so, and offers those that work.
 * @param {import("./app.js").App} app
 * @param {Tab} tab
 * @param {Tab[]} instead
 * @param {(tab: Tab) => void} open
 * @returns {Tab}
 */
export function wordOnly(app, tab, instead, open) {
  const offers = instead.map((other) => button(other.title, () => open(other)));
  const notice = section(
    t.needsWord(tab.title),
    t.needsWordHint,
    h("div", { className: "buttons" }, ...offers),
  );
  notice.classList.add("needs-word");
  tab.element.prepend(notice);
  app.watch(() => {
    notice.hidden = !app.session.plainText;
  });
  /** @param {(() => void) | undefined} action */
  const unlessText = (action) => () => app.session.plainText || action?.();
  return { ...tab, onOpen: unlessText(tab.onOpen), onRefresh: unlessText(tab.onRefresh) };
}
