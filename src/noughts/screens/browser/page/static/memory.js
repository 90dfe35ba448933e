// What this browser remembers by itself. If it may keep nothing, that lasts as long as the page.

/** @type {Map<string, string>} */
const unkept = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return unkept.get(name) ?? localStorage.getItem(`noughts ${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * Returns whether it will outlast the page.
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`noughts ${name}`, value);
    unkept.delete(name);
    return true;
  } catch {
    unkept.set(name, value);
    return false;
  }
}
