import { readFileSync } from "node:fs";
import { chain } from "./graphs.js";
import { medians } from "./measure.js";
import { serve } from "./served.js";

const LAUNCHES = 100;
const MS_A_TICK = 10;

/** The milliseconds of processor time that each setting adds to a command card. Run it on an idle machine. */
export async function costOfSandbox(...settings) {
  const costOf = (sandbox) => async () => {
    const server = await serve({ sandbox });
    await server.run(chain(5));
    const before = busyMs();
    await server.run(chain(LAUNCHES));
    const spent = busyMs() - before;
    await server.close();
    return spent / LAUNCHES;
  };
  const [without, ...confined] = await medians(3, ...[false, ...settings].map(costOf));
  return confined.map((ms) => ms - without);
}

/** Of the whole machine, because a sandbox's first process is nobody's child by the time it ends. */
function busyMs() {
  const [user, nice, system] = readFileSync("/proc/stat", "utf8").split(/\s+/).slice(1).map(Number);
  return (user + nice + system) * MS_A_TICK;
}
