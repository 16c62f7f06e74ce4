import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { OWNER } from "../../lib/board/event";
import { handoffOf } from "../../lib/board/handoff";
import { LiveConfig } from "../../lib/config/live-config";
import { perform } from "../../lib/server/perform";
import { createRuntime } from "../../lib/server/runtime";
import { systemClock } from "../../lib/system/clock";
import { homeAt } from "../../lib/system/home";
import { planOf } from "./graphs.js";
import { newDir, timed, WORKERS } from "./measure.js";

/** The real operations, dispatcher and database. Each card does `work`, which by default is nothing, and hands off what that gives. */
export async function openBoard({ workers = WORKERS, work = () => {}, config: more } = {}) {
  const home = homeAt(newDir());
  writeFileSync(home.config, JSON.stringify({ limits: { workers }, ...more }));
  const command = {
    async run(job) {
      const data = (await work(job)) ?? null;
      return { kind: "handed_off", handoff: { ...handoffOf(""), data } };
    },
  };
  const config = new LiveConfig(home.config);
  const runners = () => ({ command });
  const runtime = createRuntime({ home, config, clock: systemClock, env: {}, runners, url: "", serves: "all" });
  await runtime.dispatcher.start();
  const call = { ...runtime, actor: OWNER, signal: new AbortController().signal };
  const submit = (graph, options) =>
    perform("createSwarm", { plan: planOf(graph, { run: "true" }), cwd: newDir(), brief: true, ...options }, call);
  return {
    home,
    submit,
    run: (graph) => timed(async () => assert.equal((await submit(graph, { wait: 600 })).status, "done")),
    close: () => runtime.dispatcher.stop(0).then(runtime.store.close),
  };
}
