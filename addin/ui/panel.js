import { isBlank } from "../core/paragraph.js";
import { language, t } from "../text/index.js";
import { applyTab } from "./apply.js";
import { commentsTab } from "./comments.js";
import { h, iconButton } from "./dom.js";
import { showHelp } from "./help.js";
import { learnTab } from "./learn.js";
import { rolesTab } from "./roles.js";

/** @import { App } from "./app.js" */
/** @typedef {{title: string, element: HTMLElement, onOpen?: () => void}} Tab */

/**
 * The whole of the task pane, and the side of the browser page.
 * @param {App} app
 */
export function panel(app) {
  const tabs = [rolesTab(app), commentsTab(app), applyTab(app), learnTab(app)];
  const buttons = tabs.map((tab, at) => {
    Object.assign(tab.element, { id: `panel-${at}` }).setAttribute("role", "tabpanel");
    tab.element.setAttribute("aria-labelledby", `tab-${at}`);
    const properties = { id: `tab-${at}`, role: "tab", "aria-controls": `panel-${at}` };
    return h("button", { ...properties, onclick: () => open(at), onkeydown: stepFrom(at) }, tab.title);
  });

  /** @param {number} chosen */
  function open(chosen) {
    tabs.forEach((tab, at) => {
      tab.element.hidden = at !== chosen;
      buttons[at].setAttribute("aria-selected", String(at === chosen));
      buttons[at].tabIndex = at === chosen ? 0 : -1;
    });
    if (app.ready) app.messages.clear();
    tabs[chosen].onOpen?.();
    app.changed();
  }

  /** @param {number} at */
  function stepFrom(at) {
    return (/** @type {KeyboardEvent} */ event) => {
      const step = { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[event.key];
      if (!step) return;
      open((at + step) % tabs.length);
      buttons[(at + step) % tabs.length].focus();
    };
  }

  const type = h("h2", { className: "type" });
  const count = h("span", { className: "hint grow" });
  const refresh = iconButton("refresh", t.refresh, () => app.refresh());
  const help = iconButton("help", t.help, () => showHelp(app));
  const progress = h("progress", { className: "busy", "aria-label": t.working });
  app.watch(() => {
    const { session, status } = app;
    type.textContent = status?.types[session.type]?.[language] ?? (app.busy ? t.reading : t.product);
    count.textContent = app.ready
      ? t.paragraphs(session.paragraphs.filter((one) => !isBlank(one)).length)
      : "";
    progress.hidden = !app.busy;
    if (app.progress === null) progress.removeAttribute("value");
    else progress.value = app.progress;
  });
  app.focusList = () => {
    if (tabs[0].element.hidden) open(0);
    /** @type {HTMLElement | null} */ (tabs[0].element.querySelector(".list"))?.focus();
  };

  open(0);
  return h(
    "div",
    { className: "panel" },
    h("div", { className: "bar summary" }, type, count, app.word && refresh, help),
    h("div", { className: "tabs" }, h("div", { role: "tablist" }, ...buttons), progress),
    app.messages.element,
    ...tabs.map((tab) => tab.element),
  );
}
