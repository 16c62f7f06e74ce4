import { tangle } from "./graphs.js";
import { largestYaml } from "./large-inputs.js";
import { medians, megabytes, newDir, timed } from "./measure.js";
import { serve, UNCLAIMED, WITH_UNCLAIMED } from "./served.js";
import { report, seconds, times, written } from "./verdict.js";

const MOST_MEGABYTES = 400;

export async function submit() {
  const asJson = (graph) => submission(3, (server) => server.submit(graph, UNCLAIMED));
  const describe = ({ ms, grew }) => `${seconds(ms)}, ${Math.round(grew)} MB`;
  const [small, large] = [await asJson(tangle(10_000)), await asJson(tangle(100_000))];
  report("Submitting 10,000 cards", describe(small), small.ms <= 1500);
  report(
    "Submitting 100,000 cards",
    `${describe(large)}: ${times(large.ms, small.ms)} and ${times(large.grew, small.grew)}`,
    large.ms <= 12 * small.ms && large.grew <= Math.min(12 * small.grew, MOST_MEGABYTES),
  );
  const { cards, text } = largestYaml();
  const yaml = await submission(1, ({ api }) => api.createSwarm({ plan: text, cwd: newDir() }));
  report(`Submitting ${written(cards)} as YAML`, describe(yaml), yaml.grew <= MOST_MEGABYTES);
}

/** On a new server that has taken one small plan. */
async function submission(rounds, send) {
  const grown = [];
  const [ms] = await medians(rounds, async () => {
    const server = await serve(WITH_UNCLAIMED);
    await server.submit(tangle(300), UNCLAIMED);
    const before = megabytes(server.pid, "VmRSS");
    const took = await timed(() => send(server));
    grown.push(megabytes(server.pid, "VmHWM") - before);
    await server.close();
    return took;
  });
  return { ms, grew: Math.max(...grown) };
}
