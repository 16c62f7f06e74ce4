import type { LiveConfig } from "../config/live-config";
import { CommandRunner } from "../runners/command/command-runner";
import type { Runner, Runners } from "../runners/runner";
import type { Clock } from "../system/clock";
import type { Processes } from "../system/processes/processes";

export function createRunners(processes: Processes, config: LiveConfig, clock: Clock, env: NodeJS.ProcessEnv): Runners {
  return {
    command: new CommandRunner(processes, env),
    model: onFirstUse(async () => {
      const { Gateway } = await import("../gateway/gateway");
      const { ModelRunner } = await import("../runners/model/model-runner");
      const current = () => config.current;
      return new ModelRunner(new Gateway(current, clock, env), current);
    }),
  };
}

/** A board of command cards never pays for loading a model's SDK. */
function onFirstUse(load: () => Promise<Runner>): Runner {
  let runner: Promise<Runner> | undefined;
  return {
    async run(job) {
      runner ??= load();
      return (await runner).run(job);
    },
  };
}
