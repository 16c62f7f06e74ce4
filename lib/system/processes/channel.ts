import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { Mask, MaskStream } from "../masking/mask";
import { jsonRpcOnly, maskingMessages } from "./json-rpc";
import type { ProcessRequest } from "./protocol";

/** How far a program may get ahead of the server before it is made to wait. */
const AHEAD_CHARACTERS = 256 * 1024;
/** A program that has left this much unread has stopped reading. */
const UNREAD_BYTES = 16 * 1024 * 1024;

/** The server's two ways of acting on a program that it talks to. */
export interface Channel {
  write(text: string): void;
  /** The server has dealt with all of the output so far. */
  resume(): void;
}

/** Passes a program's output on, and its input in, holding a bounded amount of either. */
export function openChannel(
  child: ChildProcessWithoutNullStreams,
  { input, jsonRpc }: ProcessRequest<Buffer>,
  mask: Mask,
  output: (text: string, paused: boolean) => void,
): Channel {
  const { stdin, stdout } = child;
  const filter = jsonRpc ? messagesOnly(mask) : mask.stream();
  let ahead = 0;
  function pass(text: string): void {
    if (!text) return;
    ahead += text.length;
    // What a program left in the pipe when it ended is small, and is the last of its output.
    const paused = ahead > AHEAD_CHARACTERS && child.exitCode === null && child.signalCode === null;
    if (paused) stdout.pause();
    output(text, paused);
  }

  // Most commands never read their input, and close it by exiting.
  stdin.on("error", () => {});
  if (input === undefined) stdout.on("data", (text) => pass(filter.push(text))).on("end", () => pass(filter.end()));
  else {
    // The parts go in one call, and are not copied.
    stdin.cork();
    for (const part of input) stdin.write(part);
    stdin.end();
  }
  return {
    write: (text) => void (stdin.writableLength < UNREAD_BYTES && stdin.write(text)),
    resume() {
      ahead = 0;
      stdout.resume();
    },
  };
}

function messagesOnly(mask: Mask): MaskStream {
  const [sift, masked] = [jsonRpcOnly(), maskingMessages(mask)];
  // A program's last message may lack its line break.
  return { push: (text) => masked(sift(text)), end: () => masked(sift("\n")) };
}
