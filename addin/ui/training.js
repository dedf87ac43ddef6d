import { request } from "../core/api.js";
import { t } from "../text/index.js";
import { button, h, section } from "./dom.js";

/** @import { Training } from "../core/answers.js" */

const POLL_MS = 1000;

/** @param {import("./app.js").App} app */
export function trainingSection(app) {
  let running = false;
  let timer = 0;
  const model = h("p");
  const progress = h("progress", { hidden: true, "aria-label": t.training });
  const scores = h("p", { className: "scores" });
  const verdict = h("p", { className: "hint" });
  const start = button(t.train, () => app.run(async () => show(await request("POST", "/training"))));
  const back = button(
    t.goBack,
    app.command(async () => {
      await request("POST", "/model/back");
      await app.connect();
      scores.textContent = verdict.textContent = "";
      app.messages.done(t.wentBack);
    }),
  );

  /** @param {Training} training */
  function show({ state, progress: fraction, before, after, adopted, message }) {
    const finished = running && state !== "running";
    running = state === "running";
    start.disabled = running;
    progress.hidden = !running;
    progress.value = fraction;
    scores.textContent = before === null || after === null ? "" : t.scores(percent(before), percent(after));
    verdict.textContent = message;
    clearTimeout(timer);
    if (running) timer = setTimeout(keepChecking, POLL_MS);
    if (finished && adopted) app.refresh();
  }

  async function check() {
    show(await request("GET", "/training"));
  }

  function keepChecking() {
    check().catch((error) => {
      app.messages.failed(error);
      timer = setTimeout(keepChecking, 5 * POLL_MS);
    });
  }

  app.watch(() => {
    model.textContent = app.status?.model.custom ? t.ownModel : t.shippedModel;
    back.hidden = !app.status?.model.can_go_back;
  });
  const outcome = h("div", { role: "status" }, scores, verdict);
  return { check, element: section(t.training, t.trainingHint, model, start, progress, outcome, back) };
}

/** @param {number} fraction */
function percent(fraction) {
  return `${(fraction * 100).toFixed(1)}%`;
}
