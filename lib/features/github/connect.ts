import { NoGitHubToken } from "../../board/no-github-token";
import { refuse } from "../../board/refusal";
import { capture } from "../../system/processes/capture";
import type { Caller, GitHub, Repo } from "./client";

export type { Caller, Repo };

const PUBLIC_API = "https://api.github.com";
const GH_MS = 10_000;

export function repoOf(name: string): Repo {
  const [owner = "", repo = ""] = name.split("/");
  return { owner, repo };
}

/** Octokit is loaded on first use. The token is looked up each time, and is kept nowhere. */
export async function connect(caller: Caller): Promise<GitHub> {
  const url = (caller.config.current.github?.url ?? PUBLIC_API).replace(/\/+$/, "");
  const host = new URL(url).host.replace(/^api\./, "");
  const token = await findToken(host, caller);
  const { GitHub } = await import("./client");
  return new GitHub({ url, host, token }, caller);
}

async function findToken(host: string, { env, signal }: Caller): Promise<string> {
  const ask = () => capture("gh", ["auth", "token", "--hostname", host], { env, signal, most: 4096, timeout: GH_MS });
  const fromGh = () =>
    ask().then(
      ({ code, stdout }) => (code === 0 ? stdout.trim() : ""),
      () => "",
    );
  const token = env.GH_TOKEN?.trim() || env.GITHUB_TOKEN?.trim() || (await fromGh());
  if (!token)
    throw new NoGitHubToken(
      `There is no token for ${host}. Run \`gh auth login\`, or set GH_TOKEN where Muster's server starts.`,
    );
  // The error for a faulty header would quote it.
  if (!/^[!-~]+$/.test(token)) refuse(`The token for ${host} has a space or an odd character in it. Copy it again.`);
  return token;
}
