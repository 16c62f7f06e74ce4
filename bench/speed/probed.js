import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { installation } from "../../lib/system/installation";
import { fanOut } from "./graphs.js";
import { timed } from "./measure.js";
import { UNCLAIMED } from "./served.js";

/** A card takes only a hundred comments from one author, and these last for the longest work. */
const PROBED_CARDS = 1000;

/** In milliseconds: how long the work takes, and the longest that a read and a write in another swarm wait meanwhile. */
export async function probed({ url, token, submit }, work) {
  const { cards } = await submit(fanOut(PROBED_CARDS).slice(0, -1), UNCLAIMED);
  const workerData = { url, token, cards: cards.map(({ id }) => id) };
  const prober = new Worker(join(installation.root, "bench", "speed", "prober.js"), { workerData });
  try {
    await once(prober, "message");
    const [ms, [[read, write]]] = await Promise.all([
      timed(work).finally(() => prober.postMessage("stop")),
      once(prober, "message"),
    ]);
    return { ms, read, write };
  } finally {
    await prober.terminate();
  }
}
