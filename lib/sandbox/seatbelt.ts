import type { PlacedLayer } from "./layers";

/** Each of these would start a program outside the sandbox. */
const NO_WAY_OUT = [
  "(deny appleevent-send lsopen job-creation)",
  "(deny process-info* signal)",
  "(allow process-info* signal (target same-sandbox))",
  "(deny network-outbound (remote unix-socket))",
  '(allow network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))',
];
const LOOPBACK_ONLY = ["(deny network-outbound (remote ip))", '(allow network-outbound (remote ip "localhost:*"))'];

/** The options of macOS's `sandbox-exec`. The last rule that fits counts. Paths go in as parameters, so that none is read as a rule. */
export function seatbeltOptions(layers: PlacedLayer[], { ownNetwork }: { ownNetwork: boolean }): string[] {
  const rules = layers.flatMap(({ access }, at) => {
    const path = `(subpath (param "P${at}"))`;
    // A path cannot be followed without the metadata of the folders above it.
    if (access === "hidden") return `(deny file-read-data file-write* ${path})`;
    if (access === "read") return [`(allow file-read-data ${path})`, `(deny file-write* ${path})`];
    return [`(allow file-read-data file-write* ${path})`, `(allow network-outbound (remote unix-socket ${path}))`];
  });
  const ground = ["(version 1)", "(allow default)", "(deny file-write*)", '(allow file-write* (subpath "/dev"))'];
  const profile = [...ground, ...NO_WAY_OUT, ...(ownNetwork ? LOOPBACK_ONLY : []), ...rules].join("\n");
  return [...layers.flatMap(({ path }, at) => ["-D", `P${at}=${path}`]), "-p", profile];
}
