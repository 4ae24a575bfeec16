/** Milliseconds before the first retry, and between the last ones. */
const FIRST_WAIT = 500;
const LONGEST_WAIT = 8000;

/**
 * Waits longer after each failure.
 * @param {number} failures How many came before this one.
 * @returns {Promise<void>}
 */
export function backOff(failures) {
  return new Promise((resume) => setTimeout(resume, Math.min(FIRST_WAIT * 2 ** failures, LONGEST_WAIT)));
}
