import { percent, probability } from "../core/percent.js";
import { t } from "../text/index.js";
import { h, section } from "./dom.js";

/** @import { LibraryMatches } from "../core/answers.js" */

/**
 * The library's files that match the open document, or how to get a library.
 * @param {LibraryMatches} answer
 */
export function libraryMatches({ libraries, documents, matches }) {
  const { library } = t;
  if (!libraries) return [section(library.none, library.howTo, h("code", {}, library.command))];
  const list = h("ol", { className: "ranks matches", "aria-label": library.list }, ...matches.map(match));
  return [
    section(
      library.found(matches.length),
      library.searched(documents, libraries),
      list,
      matches.length > 0 && h("p", { className: "hint" }, library.toRead),
    ),
    section(library.update, library.howToUpdate, h("code", {}, library.command)),
  ];
}

/** @param {LibraryMatches["matches"][number]} match */
function match({ file, same_project, shared, identical }) {
  const folders = file.split("/");
  const name = folders.pop();
  const [own, other] = shared.map(percent);
  return h(
    "li",
    {},
    h("strong", {}, name),
    h("p", { className: "hint" }, folders.join(" / ")),
    h(
      "p",
      { className: "bar" },
      h("span", { className: "grow" }, t.library.sameProject),
      probability(same_project),
    ),
    h("meter", { value: same_project, "aria-hidden": "true" }),
    h("p", { className: "hint" }, identical ? t.library.identical : t.library.shared(own, other)),
  );
}
