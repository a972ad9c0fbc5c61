// Timing that favours nobody.

/**
 * The nanoseconds that a call of each runner takes. They are interleaved, and each one's best round counts, so that other
 * work on the machine favours none. A runner makes as many calls as it is told.
 */
export function race(runners, calls, rounds = 15) {
  const best = runners.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    runners.forEach((run, at) => {
      const start = performance.now();
      run(calls);
      best[at] = Math.min(best[at], ((performance.now() - start) * 1e6) / calls);
    });
  }
  return best;
}

/** Fails the benchmark if a target was missed. */
export function conclude(misses) {
  for (const miss of misses) console.error(`missed: ${miss}`);
  process.exitCode = misses.length ? 1 : 0;
}
