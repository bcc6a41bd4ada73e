export const OVER_CAP = 'over cap';

/** Times `action`, then hands its result to `check`, off the clock, which throws if it is wrong. */
export async function timed(action, check) {
  const start = performance.now();
  const result = await action();
  const value = performance.now() - start;
  await check(result);
  return { value };
}

/** Rejects if `promise` takes more than `seconds`. */
export function capped(promise, seconds) {
  let timer;
  const cap = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(OVER_CAP)), seconds * 1000);
  });
  return Promise.race([promise, cap]).finally(() => clearTimeout(timer));
}
