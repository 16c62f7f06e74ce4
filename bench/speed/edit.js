import { chain, tangle } from "./graphs.js";
import { medians, timed } from "./measure.js";
import { serve, UNCLAIMED, WITH_UNCLAIMED } from "./served.js";
import { report, times, written } from "./verdict.js";

const CANCELLED_CARDS = 20_000;
const ROUNDS = 51;

/** Each edit changes a priority, which the scheduler reads. */
export async function edit() {
  const servers = [await serve(WITH_UNCLAIMED), await serve(WITH_UNCLAIMED)];
  const large = await servers[1].submit(tangle(CANCELLED_CARDS), UNCLAIMED, { brief: true });
  await servers[1].api.cancelSwarm({ id: large.id });
  const [alone, beside] = await medians(ROUNDS, ...(await Promise.all(servers.map(editorOn))));
  await Promise.all(servers.map(({ close }) => close()));
  const figures = `${beside.toFixed(1)} ms; alone, ${alone.toFixed(1)} ms: ${times(beside, alone)}`;
  report(`An edit beside ${written(CANCELLED_CARDS)} cards`, figures, beside <= 2 * alone);
}

async function editorOn({ api, submit }) {
  const { id } = (await submit(chain(10), UNCLAIMED)).cards.at(-1);
  let edits = 0;
  return () => timed(() => api.editCard({ id, priority: ++edits }));
}
