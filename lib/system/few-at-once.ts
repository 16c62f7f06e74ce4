/** Enough to keep the thread pool at work, and few enough that nobody waits long behind them. */
const MOST_AT_ONCE = 16;

/** All callers share this, so that nested work does not multiply the limit. */
let spareLanes = MOST_AT_ONCE - 1;

/**
 * Works on a few items at once, since each call to the file system waits for a turn of a busy event loop. The results
 * keep the items' order. After a failure nothing more is begun, and it throws once all that was begun has ended.
 */
export async function mapFewAtOnce<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const failures: unknown[] = [];
  const lanes: Promise<unknown>[] = [];
  const waiting = items.entries();
  let left = items.length;

  async function runLane(): Promise<void> {
    for (const [index, item] of waiting) {
      if (failures.length > 0) return;
      if (--left > 0 && spareLanes > 0) {
        spareLanes--;
        lanes.push(
          Promise.resolve()
            .then(runLane)
            .finally(() => spareLanes++),
        );
      }
      try {
        results[index] = await work(item);
      } catch (error) {
        failures.push(error);
      }
    }
  }

  await runLane();
  for (const lane of lanes) await lane;
  if (failures.length > 0) throw failures[0];
  return results;
}
