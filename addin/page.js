import { ANY_DOCUMENT } from "./core/files.js";
import { createFileHost } from "./hosts/file.js";
import { t, useLanguage } from "./text/index.js";
import { App } from "./ui/app.js";
import { button, h, languageButton } from "./ui/dom.js";
import { panel } from "./ui/panel.js";
import { preview } from "./ui/preview.js";
import { useTheme } from "./ui/theme.js";

useLanguage(navigator.language);
useTheme();

const chooser = h("input", {
  type: "file",
  hidden: true,
  accept: ANY_DOCUMENT,
  onchange() {
    open(chooser.files?.[0]);
    chooser.value = "";
  },
});
const fileName = h("span", { className: "file-name" });
const another = button(t.openAnother, () => chooser.click(), { hidden: true });
const main = h(
  "main",
  { className: "workspace" },
  h(
    "div",
    { className: "welcome" },
    h("img", { src: "assets/icon-80.png", alt: "", width: 56, height: 56 }),
    h("h2", {}, t.dropHere),
    h("p", {}, t.pitch),
    button(t.chooseFile, () => chooser.click(), { className: "primary" }),
    h("p", { className: "hint" }, t.privacy),
  ),
);
const logo = h("img", { src: "assets/icon-64.png", alt: "", width: 24, height: 24 });
const title = h("h1", {}, t.product);
document.body.append(
  h("header", { className: "masthead" }, logo, title, fileName, another, languageButton(), chooser),
  main,
);

/** @param {File | undefined} file */
function open(file) {
  if (!file) return;
  const app = new App(createFileHost(file));
  fileName.textContent = file.name;
  another.hidden = false;
  main.replaceChildren(preview(app), panel(app));
  app.refresh();
}

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  main.classList.add("dropping");
});
document.addEventListener("dragleave", () => main.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  main.classList.remove("dropping");
  open(event.dataTransfer?.files[0]);
});
