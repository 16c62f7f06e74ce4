import { readFileSync, statSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { isDirectory, isLink } from "../system/files";
import type { Home } from "../system/home";
import { installation } from "../system/installation";
import { credentialStores } from "./credential-stores";
import { all, type Layer } from "./layers";

interface Setting {
  home: Home;
  /** The server's environment. */
  env: NodeJS.ProcessEnv;
  /** Stands in for /tmp. */
  temp: string;
  /** The program, its arguments, and whatever else names a path that it will use. */
  mentions: string[];
}

/** Services keep their sockets and their secrets here. */
const RUN = ["/run", "/var/run"];
/** NixOS keeps its programs there too. */
const IN_RUN = ["/run/current-system", "/run/opengl-driver"];
const IN_TEMP = /(?<![\w./-])(\/var)?\/tmp\/[^/\s"'`$;:|&<>()]+/g;

/** The layers that apply to every confined process. */
export function usualLayers({ home, env, temp, mentions }: Setting): Layer[] {
  const hidden = [
    ...all("hidden", [...credentialStores(env), home.root]),
    ...all("read", [home.bin, installation.root]),
  ];
  if (process.platform !== "linux") return [...hidden, ...all("write", [temp])];
  const path = (env.PATH ?? "").split(delimiter);
  // A project, a home or a program may itself lie in /tmp.
  const named = [...mentions, ...path, process.execPath, env.HOME ?? ""].flatMap((text) => text.match(IN_TEMP) ?? []);
  return [
    ...all("hidden", RUN),
    ...programsInRun(path).map((dir): Layer => ({ path: dir, access: "read", source: dir })),
    ...["/tmp", "/var/tmp"].map((dir): Layer => ({ path: dir, access: "write", source: temp })),
    ...all("read", ["/etc/resolv.conf", ...named.filter((each) => isDirectory(each) || mentions.includes(each))]),
    ...hidden,
    // Codex's own sandbox finds the real path of /tmp in the table of mounts, and does not start without it.
    ...all("write", [temp]),
    ...all("hidden", listeningSockets()),
  ];
}

/** fnm keeps a link there to a whole installation, whose programs are links to its other folders. */
function programsInRun(path: string[]): string[] {
  const dirs = [...IN_RUN, ...path]
    .filter((dir) => dir.startsWith("/run/") && isDirectory(dir))
    .map((dir) => (isLink(dirname(dir)) ? dirname(dir) : dir));
  return dirs.filter((dir) => !dirs.some((other) => dir.startsWith(`${other}/`)));
}

/** A socket can be used on a file system that is read-only, and whatever listens on it is not confined. */
function listeningSockets(): string[] {
  const table = readFileSync("/proc/net/unix", "utf8");
  const paths = [...table.matchAll(/^\S+ \S+ \S+ 00010000 \S+ \S+ +\d+ (\/.*)$/gm)].map(([, path = ""]) => path);
  return [...new Set(paths)].filter(isSocket);
}

/** The table keeps the name that a socket was given. A worker could put a link there, to hide any file from a check. */
function isSocket(path: string): boolean {
  try {
    return statSync(path).isSocket();
  } catch {
    return false;
  }
}
