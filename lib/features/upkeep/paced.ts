import { setImmediate as nextTurn } from "node:timers/promises";
import { isSliceOver } from "../../system/slices";

/** Gives way between slices, for a loop that also has things of its own to wait for. Making an item counts as work. */
export async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  for (const item of items) {
    yield item;
    if (isSliceOver()) await nextTurn();
  }
}
