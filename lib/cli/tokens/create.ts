import { USUAL_URL } from "../../board/limits";
import { LINK_SECONDS, type TokenRole } from "../../board/token";
import { newId } from "../../system/ids";
import { connect } from "../connect";
import { printable } from "../terminal";

interface CreateOptions {
  role: TokenRole;
  name?: string;
  board?: string[];
  profile?: string[];
  dailyTokens?: number;
  dailyUsd?: number;
  link?: boolean;
  json?: boolean;
}

/** Standard output is the secret alone, so that `$(muster token …)` captures it. */
export async function create(options: CreateOptions): Promise<void> {
  const { role, board: boards, profile: profiles, dailyTokens: tokens, dailyUsd: usd } = options;
  const { client, boardUrl } = await connect();
  const name = options.name ?? `${role}-${newId().slice(0, 6)}`;
  const dailyBudget = tokens === undefined && usd === undefined ? undefined : { tokens, usd };
  const made = await client.createToken({ name, role, boards, profiles, dailyBudget, link: options.link });
  const link = made.link && new URL(made.link, boardUrl ?? USUAL_URL).href;
  if (options.json) return console.log(JSON.stringify({ ...made, link }, null, 2));

  console.log(link ?? made.token);
  const holder = `the ${role} "${printable(made.name)}"`;
  if (!link) return console.error(`This is the token of ${holder}. Keep it now: it cannot be shown again.`);
  console.error(`This link signs one browser in as ${holder}, within ${LINK_SECONDS / 60} minutes.`);
  if (!boardUrl) console.error("Run `muster serve` before it is opened.");
}
