/** @import { App } from "../ui/app.js" */

const QUICKEST_MS = 300;
const IDLE_MS = 1500;
const FAILING_MS = 10_000;
/** Word gets this many times as long to itself as a round took, so a long document is polled less often. */
const REST = 3;

/** Follows typing and the caret in Word, which has no event for the first. Rounds never overlap. */
export class Follower {
  #delay = QUICKEST_MS;
  #caretMoved = true;
  #wake = () => {};

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  async start() {
    this.app.word?.onSelectionChanged(() => {
      this.#caretMoved = true;
      this.#wake();
    });
    for (;;) {
      const started = performance.now();
      const ceiling = await this.#round();
      this.#delay = Math.min(this.#delay * 1.5, ceiling);
      await sleep(Math.min((performance.now() - started) * REST, FAILING_MS));
      if (!this.#caretMoved || ceiling === FAILING_MS) await this.#doze();
    }
  }

  /** Gives the longest wait that is fitting after this round. */
  async #round() {
    const { app } = this;
    const { word, session } = app;
    if (!word || app.busy || document.hidden) {
      await sleep(QUICKEST_MS / REST);
      return IDLE_MS;
    }
    const caretMoved = this.#caretMoved;
    this.#caretMoved = false;
    try {
      if (!app.ready) await app.connect();
      const edited = await session.poll(() => word.list());
      if (caretMoved || edited) app.followCaret(await word.caret());
      await session.update();
      app.messages.recovered();
      return edited ? QUICKEST_MS : IDLE_MS;
    } catch (error) {
      app.messages.troubled(error);
      return FAILING_MS;
    }
  }

  #doze() {
    return new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      setTimeout(resolve, this.#delay);
    });
  }
}

/** @param {number} milliseconds */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
