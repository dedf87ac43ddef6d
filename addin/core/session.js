import { requestAbout } from "./api.js";
import { Lineage } from "./lineage.js";
import { plain } from "./paragraph.js";
import { restore, stillSpare, toStored } from "./stored.js";

/** @import { BasicHost, Snapshot, StoredCorrection } from "../hosts/host.js" */
/** @import { Notice, Recognition } from "./answers.js" */
/** @import { Paragraph } from "./paragraph.js" */

/** One document's paragraphs, roles and corrections, kept in step with the server one request at a time. */
export class Session {
  /** @type {Paragraph[]} */
  paragraphs = [];
  /** @type {(Snapshot & {id?: string}) | null} */
  snapshot = null;
  /** @type {Notice[]} */
  notices = [];
  type = "";
  /** The id of the snapshot that the rows describe. */
  rowsOf = "";
  /** Rises with every change of text or corrections. */
  #revision = 0;
  #recognised = -1;
  /** What the host holds, as JSON; null until that has been read. @type {string | null} */
  #stored = null;
  /** Stored entries that do not apply here, and are written back as they came. @type {StoredCorrection[]} */
  #spare = [];
  /** @type {Map<Paragraph, string | null>[]} */
  #undo = [];
  #lineage = new Lineage();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {BasicHost} host
   * @param {(role: string) => boolean} isRole
   * @param {() => void} onChange
   */
  constructor(host, isRole, onChange) {
    this.host = host;
    this.isRole = isRole;
    this.onChange = onChange;
  }

  get canUndo() {
    return this.#undo.length > 0;
  }

  /** The paragraphs that are in the file, by the `index` that the server's answers call them. */
  byIndex() {
    const inFile = this.paragraphs.filter(({ row }) => typeof row?.index === "number");
    return new Map(inFile.map((paragraph) => [paragraph.row?.index, paragraph]));
  }

  /** Reads the whole document again: text, formatting and comments. */
  refresh() {
    return this.#inTurn(async () => {
      await this.#takeSnapshot();
      await this.#recognise().finally(() => this.#save());
    });
  }

  /**
   * Puts a fixed file in the document's place. Corrections follow their paragraphs into it.
   * @param {Snapshot} snapshot
   */
  replace(snapshot) {
    return this.#inTurn(async () => {
      /** @type {Recognition} */
      const answer = await requestAbout("/recognise", snapshot, { preview: true });
      // Fixing may change a text's blanks, and so its hash, but the user's own file keeps the old one.
      this.#spare = this.#toStore();
      this.snapshot = { ...snapshot, id: answer.snapshot };
      this.#rebase(answer.rows.map((row) => row.text ?? ""));
      this.#takeOver(answer);
      if (this.paragraphs.some(({ correction }) => correction)) await this.#recognise();
      this.onChange();
    });
  }

  /** Brings the roles up to date with edits and corrections. */
  update() {
    return this.#inTurn(async () => {
      if (this.#recognised !== this.#revision) await this.#recognise().finally(() => this.#save());
    });
  }

  /**
   * Takes over the text as it is now, and says whether it had changed.
   * @param {() => Promise<string[]>} list
   */
  poll(list) {
    return this.#inTurn(async () => this.#adopt(await list()));
  }

  /**
   * A document call about the last snapshot, with the corrections.
   * @param {string} path
   * @param {object} [fields]
   * @param {File[]} [others]
   */
  ask(path, fields = {}, others = []) {
    return this.#inTurn(() =>
      this.#send(path, { corrections: this.#corrections("origin"), ...fields }, others),
    );
  }

  /** @param {[Paragraph, string | null][]} changes  null gives a paragraph back to the model. */
  correct(changes) {
    const real = changes.filter(([paragraph, role]) => paragraph.correction !== role);
    if (!real.length) return;
    this.#undo.push(new Map(real.map(([paragraph]) => [paragraph, paragraph.correction])));
    this.#assign(real);
  }

  undo() {
    this.#assign(this.#undo.pop() ?? []);
  }

  /** @param {Iterable<[Paragraph, string | null]>} changes */
  #assign(changes) {
    for (const [paragraph, role] of changes) {
      paragraph.correction = role;
    }
    this.#revision++;
    this.onChange();
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  #inTurn(task) {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #takeSnapshot() {
    if (this.snapshot && !this.host.abilities.live) return;
    this.snapshot = await this.host.snapshot();
    this.#recognised = -1;
    if (this.snapshot.listed) this.#rebase(this.snapshot.listed);
  }

  /** @param {string[]} texts */
  #rebase(texts) {
    this.#adopt(texts);
    for (const paragraph of this.paragraphs) paragraph.origin = paragraph.position;
  }

  /** @param {string[]} texts */
  #adopt(texts) {
    const before = this.paragraphs;
    if (texts.length === before.length && texts.every((text, at) => text === before[at].text)) return false;
    this.paragraphs = this.#lineage.follow(before, texts);
    this.#revision++;
    this.onChange();
    return true;
  }

  async #recognise() {
    const [snapshot, revision] = [this.snapshot, this.#revision];
    if (!snapshot) return;
    const { listed } = snapshot;
    /** @type {Recognition} */
    const answer = await this.#send("/recognise", {
      corrections: this.#corrections("position"),
      ...(listed ? { paragraphs: this.#edits(listed) } : { preview: true }),
    });
    snapshot.id = answer.snapshot;
    this.#recognised = revision;
    if (!listed) this.#rebase(answer.rows.map((row) => row.text ?? ""));
    this.#takeOver(answer);
    if (this.#stored === null && (await this.#load())) await this.#recognise();
    this.onChange();
  }

  /** @param {Recognition} answer */
  #takeOver({ snapshot, type, notices, rows }) {
    this.type = type;
    this.notices = notices;
    this.rowsOf = snapshot;
    for (const paragraph of this.paragraphs) paragraph.row = rows[paragraph.position];
  }

  /** @param {string[]} listed */
  #edits(listed) {
    const entries = this.paragraphs.map(({ text, origin }) =>
      origin !== null && plain(text) === plain(listed[origin]) ? origin : { text, from: origin },
    );
    const untouched = entries.length === listed.length && entries.every((entry, at) => entry === at);
    return untouched ? undefined : entries;
  }

  /** @param {"position" | "origin"} key */
  #corrections(key) {
    const corrected = this.paragraphs.filter((one) => one.correction && one[key] !== null);
    return Object.fromEntries(corrected.map((one) => [one[key], one.correction]));
  }

  /**
   * @param {string} path
   * @param {object} fields
   * @param {File[]} [others]
   */
  async #send(path, fields, others) {
    this.snapshot ??= await this.host.snapshot();
    return requestAbout(path, this.snapshot, fields, others);
  }

  /** Says whether there were any corrections to restore. */
  async #load() {
    const stored = await this.host.loadCorrections();
    this.#spare = restore(this.paragraphs, stored, this.isRole);
    this.#stored = JSON.stringify(this.#toStore());
    return this.paragraphs.some(({ correction }) => correction);
  }

  #toStore() {
    const corrections = toStored(this.paragraphs);
    this.#spare = stillSpare(this.#spare, corrections);
    return [...corrections, ...this.#spare];
  }

  async #save() {
    const corrections = this.#toStore();
    if (this.#stored === null || JSON.stringify(corrections) === this.#stored) return;
    this.#stored = JSON.stringify(corrections);
    await this.host.saveCorrections(corrections);
  }
}
