import { t } from "../text/index.js";
import { excerpt } from "./describe.js";
import { h, swatch } from "./dom.js";

/** @import { Report, Restyled, Setting } from "../core/answers.js" */
/** @import { App } from "./app.js" */

/**
 * A formatting report for people: paragraphs by their new style, then those whose look changes.
 * @param {App} app
 * @param {Report} report
 */
export function changes(app, report) {
  const notices = [...new Set(report.notices.map((notice) => notice.message))].map((message) =>
    h("p", { className: "message warning" }, message),
  );
  if (!report.changed) return [...notices, h("p", {}, t.nothingToChange)];

  const byIndex = new Map(app.session.paragraphs.map((paragraph) => [paragraph.row?.index, paragraph]));
  /** @param {Restyled} one */
  const entry = (one) => {
    const paragraph = byIndex.get(one.index);
    const details = visible(one).map(
      (change) =>
        `${t.properties[change.property] ?? change.property} ${say(change.old)} → ${say(change.new)}`,
    );
    if (one.removed_padding) details.push(t.paddingRemoved);
    return h(
      "li",
      {},
      h("p", { className: "subject" }, paragraph ? excerpt(paragraph) : t.noText),
      ...details.map((detail) => h("p", { className: "hint" }, detail)),
    );
  };
  /**
   * Its entries are made when it is opened, as there may be thousands.
   * @param {Restyled[]} members
   * @param {...(Node | string)} title
   */
  const group = (members, ...title) => {
    const list = h("ul");
    const summary = h("summary", {}, ...title, h("span", { className: "count" }, String(members.length)));
    return h("details", { ontoggle: () => list.replaceChildren(...members.map(entry)) }, summary, list);
  };

  /** @type {Map<string, Restyled[]>} */
  const byStyle = new Map(report.paragraphs.map((one) => [one.style, []]));
  for (const one of report.paragraphs) byStyle.get(one.style)?.push(one);
  const evened = report.paragraphs.filter((one) => visible(one).length || one.removed_padding);
  const { created, changed } = report.styles;
  return [
    ...notices,
    h("p", {}, t.restyled(report.paragraphs.length, created.length, changed.length)),
    report.removed_paragraphs.length > 0 && h("p", {}, t.blanksRemoved(report.removed_paragraphs.length)),
    report.fields.length > 0 && h("p", {}, t.fieldsAdapted(report.fields.length)),
    h(
      "div",
      {},
      evened.length > 0 && group(evened, h("strong", {}, t.evenedOut)),
      ...[...byStyle].map(([style, members]) =>
        group(members, swatch(app.role(members[0].role).color), styleName(style)),
      ),
    ),
  ];
}

/**
 * An outline level comes with a heading's style, and would bury the changes that one can see.
 * @param {Restyled} paragraph
 */
function visible(paragraph) {
  return paragraph.changes.filter(({ property }) => property !== "outline_level");
}

/** @param {string} name  Files hold Word's own styles under English names that its interface does not show. */
function styleName(name) {
  return name.replace(/^(heading|toc|title|caption)(?=( \d)?$)/i, (word) => t.wordStyles[word.toLowerCase()]);
}

/** @param {Setting} setting */
function say(setting) {
  if (typeof setting === "boolean") return setting ? t.yes : t.no;
  if (setting === null || typeof setting !== "object")
    return t.settings[String(setting)] ?? String(setting ?? "–");
  const unit = setting.unit ?? setting.rule ?? "";
  return `${Number(setting.value.toFixed(2))} ${t.settings[unit] ?? unit}`;
}
