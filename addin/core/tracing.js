// Word gives paragraphs no lasting id, so they are traced through edits by their text.

const ALIKE = 0.4;
const LOOK_AHEAD = 200;
/** Unrelated texts share a few phrases by chance. */
const SHARED_PHRASES = 0.2;
/** A word, or a single Chinese character or sign. */
const UNIT = /(?:(?!\p{Script=Han})[\p{L}\p{N}])+|\S/gu;

/**
 * For each of the new texts, the position of the old one that it continues, or null.
 * @param {string[]} before
 * @param {string[]} after
 */
export function trace(before, after) {
  /** @type {(number | null)[]} */
  const sources = after.map(() => null);
  const { head, tail } = sharedEnds(before, after);
  for (let at = 0; at < head; at++) sources[at] = at;
  for (let back = 1; back <= tail; back++) sources[after.length - back] = before.length - back;

  const old = uniquePositions(before, head, before.length - tail);
  for (const [text, at] of uniquePositions(after, head, after.length - tail)) {
    sources[at] = old.get(text) ?? null;
  }

  const taken = new Set(sources);
  for (let start = 0; start < after.length; start++) {
    if (sources[start] !== null) continue;
    const oldStart = (sources[start - 1] ?? -1) + 1;
    let [end, oldEnd] = [start, oldStart];
    while (sources[end] === null) end++;
    while (oldEnd < before.length && !taken.has(oldEnd)) oldEnd++;
    pair(before.slice(oldStart, oldEnd), after.slice(start, end)).forEach((offset, at) => {
      if (offset !== null) sources[start + at] = oldStart + offset;
    });
    start = end;
  }
  return sources;
}

/**
 * Whether one text can be an edit of the other, which a closing full stop does not show.
 * @param {string} one
 * @param {string} other
 */
export function related(one, other) {
  if (one === other) return true;
  const [short, long] = [one, other]
    .map((text) => text.replace(/\p{P}$/u, "") || text)
    .sort((a, b) => a.length - b.length);
  if (!short) return false;
  const { head, tail } = sharedEnds(short, long);
  if (head + tail >= ALIKE * short.length || (short.length > 1 && long.includes(short))) return true;
  const [few, many] = [phrases(short), new Set(phrases(long))];
  const shared = few.filter((phrase) => many.has(phrase)).length;
  return shared > 0 && shared >= SHARED_PHRASES * few.length;
}

/** @param {string} text */
function phrases(text) {
  const units = text.match(UNIT) ?? [];
  return units.slice(1).map((unit, at) => `${units[at]} ${unit}`);
}

/**
 * Pairs the texts that lie between two sure matches, keeping their order.
 * @param {string[]} before
 * @param {string[]} after
 * @returns {(number | null)[]}
 */
function pair(before, after) {
  if (before.length === 1 && after.length === 1) return [0];
  let next = 0;
  return after.map((text, at) => {
    const scores = before.slice(next, next + LOOK_AHEAD).map((old) => likeness(old, text));
    const best = Math.max(0, ...scores);
    const found = next + scores.indexOf(best);
    if (best < ALIKE || likeness(before[found], after[at + 1] ?? "") > best) return null;
    next = found + 1;
    return found;
  });
}

/**
 * From 0 to 1: how much of two texts is their common start and end.
 * @param {string} one
 * @param {string} other
 */
function likeness(one, other) {
  const { head, tail } = sharedEnds(one, other);
  return one === other ? 1 : (2 * (head + tail)) / (one.length + other.length);
}

/**
 * @param {ArrayLike<string>} one
 * @param {ArrayLike<string>} other
 */
function sharedEnds(one, other) {
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && one[head] === other[head]) head++;
  while (head + tail < most && one[one.length - 1 - tail] === other[other.length - 1 - tail]) tail++;
  return { head, tail };
}

/**
 * @param {string[]} texts
 * @param {number} start
 * @param {number} end
 */
function uniquePositions(texts, start, end) {
  /** @type {Map<string, number>} */
  const positions = new Map();
  for (let at = start; at < end; at++) positions.set(texts[at], positions.has(texts[at]) ? -1 : at);
  return new Map([...positions].filter(([text, at]) => text && at >= 0));
}
