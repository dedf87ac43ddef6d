import { t } from "../text/index.js";
import { h, svg } from "./dom.js";

/** @import { DiscourseNode } from "../core/answers.js" */

/** Levels are unfolded at the start while the rows stay this few. */
const MOST_ROWS_AT_FIRST = 30;

/** A tree to fold and click, as in the ARIA pattern. Children are drawn when they are first unfolded. */
export class Tree {
  /** @type {Map<DiscourseNode, HTMLElement>} */
  #items = new Map();
  /** @type {WeakMap<Element, DiscourseNode>} */
  #nodes = new WeakMap();

  /**
   * @param {DiscourseNode} root
   * @param {Set<number>} starts  The indexes where a suggested section starts.
   * @param {(node: DiscourseNode, byKey: boolean) => void} onChosen
   */
  constructor(root, starts, onChosen) {
    this.top = root.children ?? [root];
    this.starts = starts;
    this.onChosen = onChosen;
    this.element = h(
      "ul",
      { role: "tree", className: "tree", "aria-label": t.discourse.tree },
      ...this.top.map((node) => this.#draw(node)),
    );
    this.element.onclick = (event) => this.#clicked(/** @type {Element} */ (event.target));
    this.element.onkeydown = (event) => this.#pressed(event);
    this.current = this.#item(this.top[0]);
    this.current.tabIndex = 0;

    let [level, rows] = [this.top, this.top.length];
    while (level.length) {
      const next = level.flatMap((node) => node.children ?? []);
      rows += next.length;
      if (rows > MOST_ROWS_AT_FIRST) break;
      for (const node of level) this.#setOpen(this.#item(node), true);
      level = next;
    }
  }

  /**
   * Unfolds the way to a paragraph, and marks it.
   * @param {number} index
   */
  reveal(index) {
    const holder = (/** @type {DiscourseNode[]} */ nodes = []) =>
      nodes.find(({ first, last }) => first <= index && index <= last);
    let node = holder(this.top);
    if (!node) return;
    for (let inner = holder(node.children); inner; inner = holder(inner.children)) {
      this.#setOpen(this.#item(node), true);
      node = inner;
    }
    this.#mark(this.#item(node));
  }

  /**
   * @param {DiscourseNode} node
   * @param {DiscourseNode} [parent]
   */
  #draw(node, parent) {
    const { kind, label, children, relation, nucleus, first } = node;
    const arrow = svg(
      "svg",
      { viewBox: "0 0 16 16", "aria-hidden": "true" },
      svg("path", { d: "m6 4 4 4-4 4" }),
    );
    const name = label || t.discourse.group;
    const count = paragraphsIn(node);
    const starts = this.starts.has(first) && first !== parent?.first;
    const said = [
      kind === "section" && t.discourse.level(node.level ?? 1),
      kind === "group" && t.discourse.group,
      nucleus && t.discourse.nucleus,
      children && t.paragraphs(count),
      starts && t.discourse.startsHere,
    ].filter(Boolean);
    const row = h(
      "div",
      { className: `node ${kind}-node`, title: [name, ...said].join(" · ") },
      h("span", { className: "fold" }, children && arrow),
      nucleus && h("span", { className: "nucleus", "aria-hidden": true }, "◆"),
      h("span", { className: "subject" }, name),
      relation && h("span", { className: "hint" }, relation),
      children && h("span", { className: "hint size", "aria-hidden": true }, String(count)),
      h("span", { className: "unseen" }, said.join(", ")),
    );
    row.classList.toggle("starts", starts);
    const item = h("li", { role: "treeitem", tabIndex: -1, "aria-selected": false }, row);
    if (children) item.setAttribute("aria-expanded", "false");
    this.#items.set(node, item);
    this.#nodes.set(item, node);
    return item;
  }

  /** @param {DiscourseNode} node  One that is drawn. */
  #item(node) {
    return /** @type {HTMLElement} */ (this.#items.get(node));
  }

  /**
   * @param {HTMLElement} item
   * @param {boolean} open
   */
  #setOpen(item, open) {
    const node = this.#nodes.get(item);
    if (!node?.children) return;
    if (open && item.childElementCount === 1) {
      item.append(h("ul", { role: "group" }, ...node.children.map((child) => this.#draw(child, node))));
    }
    item.setAttribute("aria-expanded", String(open));
  }

  /** @param {Element} target */
  #clicked(target) {
    const item = target.closest(".node")?.parentElement;
    if (!item) return;
    this.#focus(item);
    if (target.closest(".fold") && item.hasAttribute("aria-expanded")) this.#setOpen(item, !isOpen(item));
    else this.#choose(item, false);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const item = this.current;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ArrowDown: () => this.#focus(isOpen(item) ? childrenOf(item)[0] : after(item)),
      ArrowUp: () => this.#focus(lastShown(item.previousElementSibling) ?? parentOf(item)),
      ArrowRight: () => (isOpen(item) ? this.#focus(childrenOf(item)[0]) : this.#setOpen(item, true)),
      ArrowLeft: () => (isOpen(item) ? this.#setOpen(item, false) : this.#focus(parentOf(item))),
      Home: () => this.#focus(this.element.firstElementChild),
      End: () => this.#focus(lastShown(this.element.lastElementChild)),
      Enter: () => this.#choose(item, true),
      " ": () => this.#choose(item, true),
    };
    if (event.altKey || event.ctrlKey || event.metaKey || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  }

  /**
   * @param {HTMLElement} item
   * @param {boolean} byKey
   */
  #choose(item, byKey) {
    this.#mark(item);
    this.onChosen(/** @type {DiscourseNode} */ (this.#nodes.get(item)), byKey);
  }

  /** @param {HTMLElement} item */
  #mark(item) {
    this.element.querySelector('[aria-selected="true"]')?.setAttribute("aria-selected", "false");
    item.setAttribute("aria-selected", "true");
    this.#makeCurrent(item);
  }

  /** @param {Element | null} item */
  #focus(item) {
    if (!(item instanceof HTMLElement)) return;
    this.#makeCurrent(item);
    item.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} item */
  #makeCurrent(item) {
    this.current.tabIndex = -1;
    this.current = item;
    item.tabIndex = 0;
    item.children[0].scrollIntoView({ block: "nearest" });
  }
}

/** @type {(node: DiscourseNode) => number} */
const paragraphsIn = ({ kind, children = [] }) =>
  children.reduce((sum, child) => sum + paragraphsIn(child), Number(kind === "paragraph"));

/** @param {Element} item */
const isOpen = (item) => item.getAttribute("aria-expanded") === "true";

/** @param {Element} item  An open one. */
const childrenOf = (item) => [...item.children[1].children];

/** @param {Element} item */
const parentOf = (item) => item.parentElement?.closest('[role="treeitem"]') ?? null;

/** @type {(item: Element | null) => Element | null} */
const after = (item) => item && (item.nextElementSibling ?? after(parentOf(item)));

/** @type {(item: Element | null) => Element | null} */
const lastShown = (item) => (item && isOpen(item) ? lastShown(item.children[1].lastElementChild) : item);
