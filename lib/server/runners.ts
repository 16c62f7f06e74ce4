import type { Gateway } from "../gateway/gateway";
import { CommandRunner } from "../runners/command/command-runner";
import type { Machine } from "../runners/environment";
import type { Runner, Runners } from "../runners/runner";
import type { Clock } from "../system/clock";

export function createRunners(machine: Machine, gateway: Gateway, clock: Clock): Runners {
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
    command: new CommandRunner(machine),
    model: onFirstUse(async () => new (await import("../runners/model/model-runner")).ModelRunner(machine, gateway)),
    acp: onFirstUse(async () => new (await import("../runners/acp/acp-runner")).AcpRunner(machine, gateway, clock)),
  };
}
