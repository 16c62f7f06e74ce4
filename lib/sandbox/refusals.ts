import { existsSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import type { SandboxTerms } from "../board/sandbox";
import { isDirectory, isInside } from "../system/files";
import type { SandboxHost } from "./confine";
import { userHome } from "./credential-stores";
import { type Layer, layerOf } from "./layers";

/* The system does not say what a sandbox refused, so it is read from what the program printed. Nothing is decided by that. */

const NOT_WRITTEN = /Read-only file system|EROFS|Operation not permitted/i;
const NOT_FOUND =
  /No such file|ENOENT|nonexistent|not found|cannot (open|find)|Permission denied|Operation not permitted|Cannot connect/i;
const NOT_REACHED =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|ECONNREFUSED|Network is unreachable|Connection refused|Couldn't connect|Could not resolve|name resolution/i;
const PATH = /(?<=['"`‘])\/[^'"`’\\]+(?=['"`’])|(?<![\w:/.~])(~|\.\.|\.git)?\/[^\s'"`‘’:,()\\]+/g;
const MOST_LINES = 50;

interface Confined extends SandboxHost {
  terms: SandboxTerms;
  /** Where the terms were set, as in "in the plan". */
  where: string;
  layers: Layer[];
  cwd: string;
}

export function explainHost(host: string, confined: Pick<Confined, "terms" | "where">): string {
  return `The sandbox refused a connection to ${host}. To allow it, ${lineFor("network", host, confined)}`;
}

/** Gives nothing unless the output shows that the sandbox stood in the way. */
export function explainOutput(output: string, confined: Confined): string | undefined {
  const lines = output.split(/\n|\\n/).filter((line) => NOT_WRITTEN.test(line) || NOT_FOUND.test(line));
  for (const line of lines.slice(-MOST_LINES)) {
    // A line may begin with the path of the program that complains.
    for (const written of line.replace(/^\S+: (?=.*: )/, "").match(PATH) ?? []) {
      const path = resolve(confined.cwd, written.replace(/^~/, userHome(confined.env)));
      const explanation = explainPath(path, NOT_WRITTEN.test(line), confined);
      if (explanation) return explanation;
    }
  }
  return explainSymptom(output, confined);
}

function explainPath(path: string, isWrite: boolean, confined: Confined): string | undefined {
  const { access, source } = layerOf(path, confined.layers);
  const isHidden = (access === "hidden" || source !== undefined) && existsSync(path);
  if (isInside(confined.home.root, path))
    return isHidden
      ? `The sandbox ${isWrite ? "guards" : "hides"} ${path}, which is one of Muster's own files.`
      : undefined;
  if (isHidden) return `The sandbox hides ${path}. To allow it, ${lineFor("read", short(path, confined), confined)}`;
  if (!isWrite || access === "write") return undefined;
  // A commit needs all of it, also where the workspace is a subdirectory, a linked worktree or a submodule.
  const [gitDir] = /^.*?\/\.git(?=\/)/.exec(path) ?? [];
  if (gitDir) {
    const name = gitDir === join(confined.cwd, ".git") ? ".git" : short(gitDir, confined);
    return `The sandbox keeps .git read-only. To allow it, ${lineFor("write", name, confined)}`;
  }
  const isToolsOwn = dirname(path) === userHome(confined.env) && basename(path).startsWith(".") && !existsSync(path);
  // A tool's scratch folder may have a new name each time, so no line in the config could allow it.
  const otherWay = isToolsOwn ? " If it need not last, begin the command with `HOME=$TMPDIR` instead." : "";
  const folder =
    [path, dirname(path)].find((each) => isDirectory(each) && each !== userHome(confined.env) && each !== "/") ?? path;
  // A path in `write` that does not exist is made as a folder.
  const ifFile = existsSync(folder) || !extname(folder) ? "" : " If it is a file, create it first.";
  return `The sandbox refused a write to ${path}. To allow it, ${lineFor("write", short(folder, confined), confined)}${ifFile}${otherWay}`;
}

function explainSymptom(output: string, confined: Confined): string | undefined {
  const { network } = confined.terms;
  if (/could not write config file.*busy/.test(output))
    return "The sandbox keeps git's settings read-only. Give one with `git -c`, or make it in `setup`.";
  if (/npm (error|ERR!) code E40[13]|ENEEDAUTH/.test(output) && !network)
    return `The sandbox hides your npm login. To allow it, ${lineFor("read", "~/.npmrc", confined)}`;
  if (/Could not transfer (artifact|metadata).*\b40[13]\b/.test(output) && !network)
    return `The sandbox hides your Maven settings. To allow them, ${lineFor("read", "~/.m2/settings.xml", confined)}`;
  if (/Permission denied \(publickey|Host key verification failed/.test(output))
    return `The sandbox hides your SSH keys. To allow them, ${lineFor("read", "~/.ssh", confined)}`;
  if (!network && /EADDRINUSE|Address already in use/i.test(output))
    return `Cards share this machine's ports, and each has $PORT to itself. For a network of its own, ${lineFor("network", "*", confined)}`;
  if (!network || !NOT_REACHED.test(output)) return undefined;
  const [, local] = /(?:127\.0\.0\.1|localhost)(?::| port )(\d+)/.exec(output) ?? [];
  if (local)
    return `The sandbox has a loopback of its own. To reach this machine's, ${lineFor("network", `localhost:${local}`, confined)}`;
  return `With "network" set, only a program that uses HTTP_PROXY gets out of the sandbox. To allow any, remove "network" ${confined.where}.`;
}

/** The nearest setting replaces the others, so the line has all that is allowed already. */
function lineFor(key: keyof SandboxTerms, value: string, { terms, where }: Pick<Confined, "terms" | "where">): string {
  const wanted = Object.entries({ ...terms, [key]: [...(terms[key] ?? []), value] });
  const quoted = (text: string) => (/^[\w~/.][\w./-]*$/.test(text) ? text : JSON.stringify(text));
  const lists = wanted.map(([name, values]) => `${name}: [${values.map(quoted).join(", ")}]`);
  return `put \`sandbox: { ${lists.join(", ")} }\` ${where}.`;
}

function short(path: string, { env }: Confined): string {
  return isInside(userHome(env), path) ? `~${path.slice(userHome(env).length)}` : path;
}
