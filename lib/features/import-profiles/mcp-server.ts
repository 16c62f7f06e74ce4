import type { Draft } from "./draft";
import type { Entry } from "./entry";
import { addressIn, asVariable, variableFor, variableIn } from "./secrets";

/** Claude Code and Hermes describe an MCP server alike. Gives its name in the config, if it is there. */
export function importMcpServer(name: string, server: Entry, draft: Draft): string | undefined {
  if (server.flag("enabled") === false) return server.note("", "Left out, because it is turned off.");
  const settings = server.get("url") === undefined ? localServer(server, draft) : remoteServer(name, server, draft);
  if (!settings) return undefined;
  server.listUnread();
  const added = draft.addServer("mcpServers", name, settings);
  for (const variable of "env" in settings ? (settings.env ?? []) : [settings.keyEnv]) {
    if (added && variable) draft.needs(variable, `for the MCP server "${added}"`);
  }
  return added;
}

function localServer(server: Entry, draft: Draft) {
  server.get("type");
  const command = commandIn(server, "command", "args", draft);
  if (!command) return undefined;
  const variables = server.child("env");
  const env = variables.pairs().flatMap(([name, value]) => {
    if (!asVariable(name)) return server.note("env", "One of its names is not that of a variable.") ?? [];
    if (variableIn(String(value)) !== name)
      variables.note(name, `Its value is not copied. Set ${name} where Muster starts.`);
    return name;
  });
  return { command, env: env.length > 0 ? env : undefined };
}

/** A remote server runs nothing here, but it is sent a key and the agent's work, so it needs the same consent. */
function remoteServer(name: string, server: Entry, draft: Draft) {
  if (server.text("type") === "sse") server.note("type", "Muster speaks streamable HTTP to it, and not SSE.");
  const address = addressIn(server, "url");
  if (!address) return undefined;
  const headers = server.child("headers");
  const bearer = headers.text("authorization");
  const named = variableIn(bearer?.replace(/^Bearer\s+/i, ""));
  const keyEnv = named ?? (bearer || address.stripped ? variableFor(name) : undefined);
  if (bearer && !named) headers.note("Authorization", `The key is not copied. Set ${keyEnv} where Muster starts.`);
  headers.listUnread();
  const action = `connect to ${address.url}${keyEnv ? ` with $${keyEnv}` : ""}`;
  return draft.consents(server.place, action) ? { url: address.url, keyEnv } : undefined;
}

/** A program and its arguments, if the owner consents to them. */
export function commandIn(entry: Entry, programKey: string, argsKey: string, draft: Draft): string[] | undefined {
  const program = entry.text(programKey);
  const args = entry.items(argsKey) ?? [];
  if (!program || args.some((arg) => typeof arg === "object")) {
    return entry.note("", `Left out: it needs a "${programKey}", and its "${argsKey}" must be a list of texts.`);
  }
  const command = [program, ...args.map(String)];
  if (command.some((word) => word.includes("${"))) {
    return entry.note(
      "",
      "Left out, because Muster expands no variables in a command. Add it with a script that does.",
    );
  }
  const shown = command.map((word) => (/^[^\s"'\p{C}]+$/u.test(word) ? word : JSON.stringify(word))).join(" ");
  return draft.consents(entry.place, shown) ? command : undefined;
}
