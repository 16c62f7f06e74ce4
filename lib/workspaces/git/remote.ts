import { resolve } from "node:path";
import { type Git, identityOf } from "./git";

/** A stopped run's work still has to cross the network. */
export const TRANSFER = { timeout: 10 * 60_000, graceMs: 15_000 };

/** One ref on a git remote, through which two machines pass each other commits. It is no branch, so it starts no build. */
export class Dropbox {
  constructor(
    private readonly git: Git,
    private readonly url: string,
    private readonly ref: string,
  ) {}

  static refOf(runId: string): string {
    return `refs/muster/runs/${runId}`;
  }

  async push(commit: string, ...options: string[]): Promise<void> {
    await this.transfer(
      "push",
      [...options, "--no-verify", "--no-signed", "--no-follow-tags"],
      `+${commit}:${this.ref}`,
    );
  }

  /** Throws if the commit did not come. */
  async fetch(commit: string): Promise<void> {
    if (await this.git.hasAllOf(commit)) return;
    await this.transfer("fetch", ["--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"], this.ref);
    if (!(await this.git.hasAllOf(commit)))
      throw new Error(`${this.ref} on the git remote does not hold the commit ${commit}.`);
  }

  async remove(): Promise<void> {
    await this.transfer("push", ["--no-verify", "--no-signed", "--no-follow-tags"], `:${this.ref}`);
  }

  private transfer(verb: string, options: string[], refspec: string): Promise<string> {
    return this.git.run([verb, "--quiet", ...options, "--", this.url, refspec], TRANSFER);
  }
}

/** The address of a remote that is given by its name, its URL or its path. Nothing, if the repository has no such name. */
export async function addressOf(remote: string, git: Git): Promise<string | undefined> {
  const url =
    (await git.ask(["config", "--get", `remote.${remote}.url`], { no: 1 })) ??
    (/[:/]/.test(remote) ? remote : undefined);
  return url === undefined || url.includes(":") ? url : resolve(git.dir, url);
}

/** Each machine signs in to the remote in its own way. */
export function withoutPassword(url: string): string {
  return url.replace(/^(https?:\/\/)[^/]*@/i, "$1");
}

/** Git's variables for whoever commits here. */
export async function authorOf(git: Git): Promise<Record<string, string>> {
  const [, name = "", email = ""] = /^(.*) <(.*)>/.exec(await git.run(["var", "GIT_AUTHOR_IDENT"])) ?? [];
  return identityOf(name, email);
}
