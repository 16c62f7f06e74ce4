import { spelling } from "../../config/document/check";
import { readFrontMatter } from "../../config/document/front-matter";
import type { Draft } from "./draft";
import { Entry } from "./entry";
import { importMcpServer } from "./mcp-server";

/** Claude Code's tools, by the set of Muster's that does their job. */
const TOOLSETS = {
  read: ["read", "glob", "grep", "ls"],
  write: ["write", "edit", "multiedit", "notebookedit"],
  shell: ["bash"],
  delegate: ["agent", "task"],
};

/** It becomes a profile of Claude Code or, if the owner names a model, of the built-in agent. */
export function importSubagent(text: string, draft: Draft): undefined {
  const { fields, body } = readFrontMatter(text);
  const agent = new Entry(fields, "", draft.tell);
  const name = agent.text("name");
  if (!name) return agent.note("name", 'The file is left out, because it has no "name".');

  const { toolsets, servers, delegates } = toolsOf(agent, draft);
  const tools = [...toolsets.filter((set) => draft.choices.model || set === "delegate"), ...servers];
  draft.addProfile(name, {
    description: agent.text("description"),
    ...(draft.choices.model ? asBuiltIn(agent, draft.choices.model) : asClaude(agent, toolsets)),
    tools: draft.choices.model || tools.length > 0 ? tools : undefined,
    delegates,
    check: checkOf(agent.child("hooks"), draft),
    prompt: body || undefined,
  });
  agent.listUnread();
}

function asBuiltIn(agent: Entry, model: string) {
  if (agent.text("model")) agent.note("model", `It runs on ${model} instead.`);
  return { model, maxTurns: agent.limit("maxTurns") || undefined };
}

function asClaude(agent: Entry, toolsets: string[]) {
  const model = agent.text("model");
  const mode = spelling(agent.text("permissionMode") ?? "");
  const asks = !toolsets.includes("write") || ["default", "plan", "dontask"].includes(mode);
  if (!["", "default", "acceptedits"].includes(mode)) {
    agent.note(
      "permissionMode",
      'Not carried over. Muster has "permissions": ask, edits or all, which only you may loosen.',
    );
  }
  if (agent.get("tools") ?? agent.get("disallowedTools")) {
    const guard = asks ? "edits and commands" : "commands";
    agent.note("tools", `Claude Code keeps all its own tools under Muster, and asks you before ${guard}.`);
  }
  if (agent.get("maxTurns")) agent.note("maxTurns", 'Left out: an agent program is bounded by "timeout" and "budget".');
  return {
    agent: "claude",
    model: model?.toLowerCase() === "inherit" ? undefined : model,
    permissions: asks ? "ask" : "edits",
  };
}

function toolsOf(agent: Entry, draft: Draft) {
  const written = agent.names("tools");
  const allowed = written?.some((tool) => /^(\*|all( tools)?)$/i.test(tool)) ? undefined : written;
  const denied = agent.names("disallowedTools") ?? [];
  const has = (tools: string[], names: string[]) => tools.some((tool) => names.includes(stemOf(tool)));
  // Muster cannot narrow a shell to some commands, and must not widen Bash(git:*) to all of them.
  const whole = allowed?.filter((tool) => !/^bash\((?!\*\))/i.test(tool));
  const toolsets = Object.entries(TOOLSETS)
    .filter(([set, names]) => (whole ? has(whole, names) : set !== "delegate") && !has(denied, names))
    .map(([set]) => set);

  const own = serversOf(agent, draft);
  const named = (allowed ?? []).flatMap((tool) => /^mcp__(.+?)(?:__|$)/.exec(tool)?.[1] ?? []);
  const known = [...new Set(named)]
    .filter((server) => !own.has(server))
    .flatMap((server) => knownServer(server, agent, draft));
  const lost = allowed?.filter(
    (tool) => !whole?.includes(tool) || !(has([tool], Object.values(TOOLSETS).flat()) || tool.startsWith("mcp__")),
  );
  if (draft.choices.model && lost?.length) agent.note("tools", `The built-in agent has no ${lost.join(", ")}.`);

  const barred = (server: string) => denied.some((tool) => `${tool}__`.startsWith(`mcp__${server}__`));
  const given = [...own].flatMap(([name, added]) => (added && !barred(name) ? added : []));
  const delegates = allowed?.flatMap((tool) => /^(?:agent|task)\((.*)\)$/i.exec(tool)?.[1]?.split(",") ?? []);
  return {
    toolsets,
    servers: [...new Set([...given, ...known.filter((server) => !barred(server))])],
    delegates: delegates?.length ? delegates.map((name) => name.trim()).filter(Boolean) : undefined,
  };
}

function stemOf(tool: string): string {
  return tool.replace(/\(.*/s, "").toLowerCase();
}

/** Each is the name of a server that is defined elsewhere, or a definition. */
function serversOf(agent: Entry, draft: Draft): Map<string, string | undefined> {
  const servers = new Map<string, string | undefined>();
  for (const item of agent.items("mcpServers") ?? []) {
    if (typeof item === "string" && /^[\w.-]+$/.test(item)) servers.set(item, knownServer(item, agent, draft)[0]);
    else
      for (const [name, server] of agent.child("mcpServers", item).children())
        servers.set(name, importMcpServer(name, server, draft));
  }
  return servers;
}

function knownServer(name: string, agent: Entry, draft: Draft): string[] {
  if (Object.hasOwn(draft.config.mcpServers ?? {}, name)) return [name];
  return agent.note(`mcpServers.${name}`, 'Left out, because the config has no such entry under "mcpServers".') ?? [];
}

/** A hook that may keep the agent from stopping is what Muster calls a check. */
function checkOf(hooks: Entry, draft: Draft): string | undefined {
  const commands = hooks.pairs().flatMap(([event]) => {
    if (!/^(subagent)?stop$/.test(spelling(event)))
      return hooks.note(event, "Left out, because Muster runs no such hook.") ?? [];
    const groups = (hooks.items(event) ?? []).map((group) => hooks.child(event, group));
    return groups
      .flatMap((group) => group.items("hooks")?.map((hook) => hooks.child(event, hook)) ?? group)
      .flatMap((hook) => {
        const command = hook.text("command") ?? hook.note("", "Left out, because it is not a command.");
        if (!command || !draft.consents(hook.place, command)) return [];
        hook.note("", "It becomes the profile's check: it runs in the workspace, gets no hook input, and must exit 0.");
        return command.replace(/\$CLAUDE_PROJECT_DIR\b|\$\{CLAUDE_PROJECT_DIR\}/g, ".");
      });
  });
  return commands.length > 1 ? commands.map((command) => `(\n${command}\n)`).join(" && ") : commands[0];
}
