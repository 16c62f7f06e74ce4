import type { Gateway } from "../gateway/gateway";
import { CommandRunner } from "../runners/command/command-runner";
import type { RunnerHost } from "../runners/environment";
import type { Runner, Runners } from "../runners/runner";
import type { Clock } from "../system/clock";

export function createRunners(host: RunnerHost, gateway: Gateway, clock: Clock): Runners {
  /** A board of command cards never pays for loading an agent's SDKs. */
  function onFirstUse(load: () => Promise<Runner>): Runner {
    let runner: Promise<Runner> | undefined;
    return {
      async run(job) {
        runner ??= load();
        return (await runner).run(job);
      },
    };
  }

  return {
    command: new CommandRunner(host),
    model: onFirstUse(async () => new (await import("../runners/model/model-runner")).ModelRunner(host, gateway)),
    acp: onFirstUse(async () => new (await import("../runners/acp/acp-runner")).AcpRunner(host, gateway, clock)),
  };
}
