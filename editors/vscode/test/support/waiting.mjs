import { setTimeout } from 'node:timers/promises';

/** Only a failing test waits this long, so it can allow for a very busy machine. */
export const PATIENCE_MS = Number(process.env.PATIENCE_SECONDS ?? 180) * 1000;

const FIRST_ATTEMPT_MS = 5000;
const POLL_MS = 100;

/**
 * Repeats `attempt`, which must be safe to repeat, until it does not throw. It is given the options for its own waits:
 * short at first, in case keys were pressed too early, and then longer, in case the machine is slow.
 */
export async function retry(attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let count = 1; ; count++) {
    try {
      return await attempt({ timeout: Math.min(count * FIRST_ATTEMPT_MS, PATIENCE_MS) });
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await setTimeout(POLL_MS);
    }
  }
}
