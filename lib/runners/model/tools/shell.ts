import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { text, timeLimit } from "../../../board/fields";
import { count, firstLine, shorten } from "../../../board/words";
import { inShell } from "../../../system/processes/protocol";
import type { LaunchEnd } from "../../confined-process";
import { environmentOf } from "../../environment";
import { defineTool, type Tool, type ToolResult } from "../../tool";
import { runProgram, type ToolContext } from "./tool-context";

const DEFAULT_SECONDS = 300;
/** Linux takes no longer argument than 128 KiB. */
const COMMAND_CHARACTERS = 100_000;
const LABEL_CHARACTERS = 24;

export function shellTool(context: ToolContext): Tool {
  const { job, host } = context;
  return defineTool({
    name: "shell",
    description:
      "Run a command with /bin/sh in the workspace, and get its output and exit code. Each call is a new shell " +
      "with no input, and whatever it leaves running in the background is ended when it exits.",
    details: [
      "It runs in the sandbox. The file tools' refusals do not bind it, so it can read a `.env` in its workspace.",
      "The agent gets both output streams, without colour codes.",
      "Daemons end with the call too, so a server and the test that needs it belong in one call.",
      "It has a command worker's environment, without `MUSTER_HANDOFF`. It is given no endpoint's key.",
      "While a command waits for children, it frees its tool slot and its worker. It has both back before it goes on.",
    ],
    input: z.strictObject({
      command: text(COMMAND_CHARACTERS),
      // One plain type, since some providers and local servers reject a schema with a choice of types.
      timeout: z
        .preprocess((value) => timeLimit.safeParse(value).data ?? value, z.number("must be seconds").min(0.001))
        .optional()
        .describe(`Seconds after which it is stopped. Default: ${DEFAULT_SECONDS}.`),
    }),
    describe: ({ command }) => `Run ${firstLine(command)}`,
    async call({ command, timeout: seconds = DEFAULT_SECONDS }, signal) {
      const argv = inShell(`exec 2>&1; ${command}`);
      // On the card, a line of output alone would not say whose it is.
      const activity = (line: string) => job.report(`${shorten(firstLine(command), LABEL_CHARACTERS)}: ${line}`);
      const request = { argv, env: environmentOf(job, host), input: [], seconds, activity };
      const end = await runProgram(context, { ...request, mayLeaveDaemon: true }, signal);
      return signal.aborted ? { text: "The command was stopped with its run.", failed: true } : resultOf(end, seconds);
    },
  });
}

function resultOf(end: LaunchEnd, seconds: number): ToolResult {
  if (end.kind === "not_started") return { text: `The command could not start: ${end.error}`, failed: true };
  if (end.kind === "lost") return { text: "The command was interrupted. Check what it did, and retry.", failed: true };
  if (end.kind === "stopped") {
    const status = `Stopped after ${count(seconds, "second")}. If it needs longer, give a larger "timeout".`;
    return { text: withExitStatus(status, end.stdout ?? ""), failed: true };
  }
  const status = end.signal ? `Killed by ${end.signal}.` : `Exit code ${end.code}.`;
  // The shell reports a syntax error before it has joined the two streams.
  return {
    text: withExitStatus([status, end.refusal].filter(Boolean).join(" "), end.stdout + end.stderr),
    failed: end.code !== 0,
  };
}

/** The verdict goes first, where it is seen even if the output takes many pages. */
function withExitStatus(status: string, output: string): string {
  return `${status}\n${stripVTControlCharacters(output)}`.trimEnd();
}
