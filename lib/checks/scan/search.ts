import { createReadStream } from "node:fs";
import { appendFile, stat } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { type Git, literally } from "../../workspaces/git/git";
import { valuesOfCredentialFile } from "./credential-values";
import { lineAt, passagesOf } from "./passages";
import { type Credential, credentialsIn } from "./rules";
import { withScratchFile } from "./scratch-file";

export const MOST_BYTES = 64 * 1024 * 1024;
const MOST_FINDINGS = 1000;
/** These go on a command line. */
const MOST_PATHS = 200;
/**
 * `--text` outranks whatever .gitattributes says. The lines around a change hold the first and last of a private key
 * whose middle was replaced.
 */
const PATCH = ["diff-tree", "-r", "--find-renames", "--diff-filter=d", "--text", "--unified=4"];

export interface Finding extends Credential {
  path: string;
  line: number;
}

interface Result {
  findings: Finding[];
  /** The file at which a limit was reached. */
  stoppedAt?: string;
}

/** Seeks credentials in and around the lines that a change adds to these files and folders. */
export async function search(
  git: Git,
  from: string,
  to: string,
  { only, except }: { only?: string[]; except: string[] },
): Promise<Result> {
  if (only?.length === 0) return { findings: [] };
  const paths = [
    ...(only ?? []).slice(0, MOST_PATHS).map(literally),
    ...except.slice(0, MOST_PATHS).map((path) => `:(exclude,literal)${path}`),
  ];
  return withScratchFile(async (file) => {
    await git.at(git.dir).run([...PATCH, `--output=${file}`, from, to, "--", ...paths], { env: { GIT_DIFF_OPTS: "" } });
    // This fails on a full disk, where git leaves part of a patch and says nothing.
    await appendFile(file, "\n");
    return searchPatch(file);
  });
}

async function searchPatch(file: string): Promise<Result> {
  const findings = new Map<string, Finding>();
  let last = "the change";
  for await (const passage of passagesOf(createReadStream(file, { encoding: "utf8", end: MOST_BYTES }))) {
    await setImmediate();
    const { path, text } = passage;
    last = path;
    for (const credential of [...(await credentialsIn(text, path)), ...valuesOfCredentialFile(text, path)]) {
      if (findings.size === MOST_FINDINGS) return { findings: [...findings.values()], stoppedAt: path };
      const line = lineAt(passage, credential.at);
      findings.set(`${path}:${line}:${credential.value}`, { ...credential, path, line });
    }
  }
  return { findings: [...findings.values()], stoppedAt: (await stat(file)).size > MOST_BYTES ? last : undefined };
}
