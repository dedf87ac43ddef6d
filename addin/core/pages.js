const LAST_PAGE = 10_000;

/**
 * "1-2, 5" as typed on any keyboard gives [1, 2, 5]. null if it is not such a list.
 * @param {string} text
 */
export function readPages(text) {
  const spans = text
    .normalize("NFKC")
    .replace(/\s*[-~–—至]\s*/g, "-")
    .split(/[\s,、;]+/);
  /** @type {Set<number>} */
  const pages = new Set();
  for (const span of spans.filter(Boolean)) {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(span) ?? [];
    if (!(1 <= +first && +first <= +last && +last <= LAST_PAGE)) return null;
    for (let page = +first; page <= +last; page++) pages.add(page);
  }
  return [...pages];
}
