import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { installation } from "../../lib/system/installation";
import { newUser, until } from "../support/server";

/** A user whose workers answer with their prompt. `held` first waits for the file `go`, and `outside` is claimed. */
export function userWithProfiles(more = {}) {
  const reply = "tail -n +3";
  return newUser({
    profiles: {
      echo: { command: reply, description: "Says it back." },
      held: { command: `cd "$HOME/project"; echo >> started; ${until("go")}; ${reply}`, attempts: 2 },
      broken: { command: "echo no luck >&2; exit 1" },
      outside: { external: true, attempts: 1 },
      ...more,
    },
  });
}

export function overHttp(url, token, query = "") {
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  return connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp${query}`), { requestInit }));
}

export function overStdio({ env, dir }, { args = [], token } = {}) {
  const program = { command: process.execPath, args: [installation.bin, "mcp", ...args], cwd: dir };
  return connect(new StdioClientTransport({ ...program, env: { ...env, ...(token && { MUSTER_TOKEN: token }) } }));
}

/** The official client, with `use`, which gives a tool's text or throws it. */
async function connect(transport) {
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(transport);
  return Object.assign(client, {
    async use(name, input, options) {
      const { content, isError } = await client.callTool({ name, arguments: input }, options);
      if (isError) throw new Error(content[0].text);
      return content[0].text;
    },
  });
}

export const idIn = (text) => /^(?:Swarm|Card) (\w+)/.exec(text)[1];

export const tasks = (profile, ...prompts) => ({ profile, tasks: prompts.map((prompt) => ({ prompt })) });
