import { isBlank, isDoubtful, levelOf } from "../core/paragraph.js";
import { t } from "../text/index.js";
import { button, fill, h, iconButton } from "./dom.js";
import { RoleEditor } from "./editor.js";
import { ParagraphList } from "./list.js";

/** @import { Paragraph } from "../core/paragraph.js" */

/** @type {Record<"all" | "outline" | "review", (paragraphs: Paragraph[]) => Paragraph[]>} */
const VIEWS = {
  all: (paragraphs) => paragraphs,
  outline: (paragraphs) => paragraphs.filter((paragraph) => levelOf(paragraph) !== null),
  review: (paragraphs) => [
    ...paragraphs.filter(isDoubtful).sort((a, b) => (a.row?.confidence ?? 0) - (b.row?.confidence ?? 0)),
    ...paragraphs.filter((paragraph) => !isDoubtful(paragraph)),
  ],
};

/**
 * @param {import("./app.js").App} app
 * @returns {import("./navigation.js").Tab}
 */
export function rolesTab(app) {
  /** @type {keyof typeof VIEWS} */
  let view = "all";
  const list = new ParagraphList(app);
  const editor = new RoleEditor(app, () => view === "review" && nextDoubtful());
  const names = /** @type {(keyof typeof VIEWS)[]} */ (Object.keys(VIEWS));
  const switches = names.map((name) => button(t.views[name], () => switchTo(name)));
  const badge = switches[2].appendChild(h("span", { className: "badge" }));
  const undo = iconButton("undo", t.undo, () => editor.undo());
  const notes = h("div", { className: "notes" });

  /** @param {keyof typeof VIEWS} name */
  function switchTo(name) {
    view = name;
    list.element.scrollTop = 0;
    if (view === "review") nextDoubtful();
    draw();
    if (view !== "review") list.reveal();
  }

  function nextDoubtful() {
    const [first] = VIEWS.review(app.session.paragraphs);
    if (!first || !isDoubtful(first)) return;
    app.select([first], first);
    app.jumpTo(first);
  }

  function draw() {
    const written = app.session.paragraphs.filter((paragraph) => !isBlank(paragraph));
    const shown = VIEWS[view](written);
    const doubts = written.filter(isDoubtful).length;
    // The outline marks the heading that the caret is under, and so does the list when it is on a blank line.
    const above = shown.filter(({ position }) => position <= (app.current?.position ?? -1));
    list.show(shown, view === "review" ? app.current : (above.at(-1) ?? null), view === "outline");
    switches.forEach((element, at) => {
      element.setAttribute("aria-pressed", String(names[at] === view));
    });
    badge.textContent = doubts ? String(doubts) : "";
    undo.disabled = !app.session.canUndo;
    const remarks = [
      ...app.session.notices.map((notice) => notice.message),
      written.some(({ row }) => row?.provisional) && t.provisionalHint,
      app.ready && !shown.length && (view === "outline" ? t.noHeadings : t.noParagraphs),
      app.ready && shown.length > 0 && view === "review" && !doubts && t.noDoubts,
    ];
    fill(notes, ...[...new Set(remarks)].map((remark) => remark && h("p", { className: "hint" }, remark)));
  }

  app.watch(draw);
  list.element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && app.current) app.jumpTo(app.current);
    else editor.press(event);
  });
  const toolbar = h(
    "div",
    { className: "bar toolbar" },
    h("div", { className: "switch" }, ...switches),
    undo,
  );
  return {
    title: t.tabs.roles,
    onOpen: () => list.reveal(),
    element: h("div", { className: "roles" }, toolbar, list.element, notes, editor.element),
  };
}
