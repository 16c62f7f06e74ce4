import { existsSync } from "node:fs";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { newId } from "../../lib/system/ids";
import { endTrees } from "../../lib/system/processes/process-tree";
import { inShell, processId } from "../../lib/system/processes/protocol";
import { runProcess } from "../../lib/system/processes/run-process";
import { eventually, living } from "../support/server";
import { tempDir } from "../support/temp";

// What `ps` lists when it is not asked for environments is what macOS lists of its own programs.
vi.mock("../../lib/system/processes/process-table", async (original) => {
  const table = await original();
  return { ...table, listProcesses: table.listFamilies };
});

function start(command, input) {
  const [run, output] = [newId(), []];
  let stop = () => {};
  const request = {
    id: processId(run),
    argv: inShell(command),
    cwd: tempDir(),
    env: { PATH: process.env.PATH },
    input,
  };
  const watcher = { started() {}, output: (text) => output.push(text), activity() {}, survived() {} };
  const ended = runProcess(request, watcher, new Promise((resolve) => (stop = resolve)));
  onTestFinished(async () => {
    stop();
    await ended;
  });
  return { run, output, ended };
}

describe.runIf(existsSync("/bin/ps"))("where no environment can be seen", () => {
  beforeEach(() => {
    if (process.platform === "linux") vi.spyOn(process, "platform", "get").mockReturnValue("freebsd");
    return () => vi.restoreAllMocks();
  });

  test.each([
    "echo $$; exec sleep 600",
    "sleep 600 & echo $!; wait",
    `node -e 'console.log(String(child_process.spawn("sleep", ["600"], { detached: true }).pid))'`,
  ])("a run's id is enough to end %s, and ends no other run", async (command) => {
    const runs = [start(command), start(command)];
    await eventually(() => runs.every(({ output }) => output.length > 0)).toBe(true);
    const [doomed, spared] = runs.map(({ output }) => Number(output[0]));
    await endTrees({ runs: [runs[0].run] }, 500);
    expect(await living([doomed, spared])).toEqual([spared]);
  });

  test("a command keeps its input, its arguments and its exit code", async () => {
    const { ended } = start('cat; echo " $0 $#"; exit 75', [Buffer.from("briefing")]);
    expect(await ended).toMatchObject({ code: 75, stdout: "briefing /bin/sh 0\n", stderr: "" });
  });
});
