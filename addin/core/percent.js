/** @param {number} chance  A model is never quite sure. */
export function probability(chance) {
  if (chance < 0.01) return "<1%";
  return chance > 0.99 ? ">99%" : `${Math.round(100 * chance)}%`;
}

/** @param {number} share  A little is not rounded to nothing, nor nearly all to all. */
export function percent(share) {
  return share > 0 && share < 1 ? probability(share) : `${100 * share}%`;
}
