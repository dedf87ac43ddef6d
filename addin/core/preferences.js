// Local storage, which a framed pane may be denied. Then things last until the page closes.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`zhangfa.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`zhangfa.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}
