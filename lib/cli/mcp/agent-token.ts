import { linkSync, rmSync } from "node:fs";
import { Refusal } from "../../board/refusal";
import { hasCode, readTextIfPresent, writePrivateFile } from "../../system/files";
import { type Home, homeAt } from "../../system/home";
import { newId } from "../../system/ids";
import { Link } from "../run/link";

/** Uses the token that every `muster mcp` of a home shares, so that a later one controls what an earlier one began. */
export async function withAgentToken<Result>(work: (token: string) => Promise<Result>): Promise<Result> {
  const home = homeAt();
  const token = readToken(home) ?? (await makeToken(home));
  try {
    return await work(token);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "unauthenticated")) throw error;
    // Making another unasked would undo the owner's revoking it.
    const advice = "The owner can delete that file to have another made.";
    throw new Refusal(
      "unauthenticated",
      `The token in ${home.mcpToken} was revoked, or belongs to another server. ${advice}`,
    );
  }
}

function readToken(home: Home): string | undefined {
  return readTextIfPresent(home.mcpToken)?.trim() || undefined;
}

async function makeToken(home: Home): Promise<string> {
  const link = await Link.open();
  const { name, token } = await link.persist(
    (client) => client.createToken({ name: `mcp-${newId().slice(0, 6)}`, role: "agent" }),
    3,
  );
  const draft = `${home.mcpToken}.${name}`;
  writePrivateFile(draft, `${token}\n`);
  try {
    // Several may start at once. Unlike a rename, a link fails for all but the first.
    linkSync(draft, home.mcpToken);
    return token;
  } catch (error) {
    await link.persist((client) => client.revokeToken({ name }), 3);
    if (!hasCode(error, "EEXIST")) throw error;
    const first = readToken(home);
    if (first) return first;
    throw new Error(`${home.mcpToken} is empty. Delete it to have another token made.`);
  } finally {
    rmSync(draft);
  }
}
