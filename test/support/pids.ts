import { readdirSync, readFileSync, readlinkSync } from "node:fs";

/* A sandbox on Linux numbers its processes afresh, so the number that one gives means nothing outside. */

/** A shell command whose output `toldPid` reads. */
export const TELL_PID = "echo $$ $(readlink /proc/self/ns/pid)";

export function toldPid(line) {
  const [pid, namespace] = line.trim().split(" ");
  return pidOutside(Number(pid), namespace);
}

/** The test's own number for a living process. */
export function pidOutside(pid, namespace) {
  if (!namespace) return pid;
  const found = readdirSync("/proc").find((name) => /^\d+$/.test(name) && isKnownAs(name, pid, namespace));
  if (!found) throw new Error(`No process ${pid} lives in ${namespace}.`);
  return Number(found);
}

function isKnownAs(name, pid, namespace) {
  try {
    if (readlinkSync(`/proc/${name}/ns/pid`) !== namespace) return false;
    return new RegExp(`^NSpid:.*\\s${pid}$`, "m").test(readFileSync(`/proc/${name}/status`, "utf8"));
  } catch {
    // It has ended, or is another user's.
    return false;
  }
}
