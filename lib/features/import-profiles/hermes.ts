import { list } from "../../board/words";
import { isMapping } from "../../config/document/check";
import { readSource } from "../../config/document/source";
import { kindOf } from "../../config/policy";
import type { Draft } from "./draft";
import { Entry } from "./entry";
import { HermesModels, type Route } from "./hermes-models";
import { type HermesContext, importHermesProfile, standIn, toolsFor } from "./hermes-profile";
import { PROVIDERS } from "./hermes-providers";
import { importMcpServer } from "./mcp-server";

/** The profile that stands for Hermes's own agent. */
const MAIN = "hermes";

export function importHermes(text: string, dir: string | undefined, draft: Draft): void {
  const root = new Entry(readSource(text, draft.file).value, "", draft.tell);
  const models = new HermesModels(root, draft);
  const described = root.child("mcp_servers").children();
  const servers = new Map(described.map(([name, server]) => [name, importMcpServer(name, server, draft)]));
  const toolsets = root.child("platform_toolsets").names("cli") ?? root.names("toolsets") ?? ["hermes-cli"];
  const agent = root.child("agent");
  const disabled = toolsFor(agent.names("disabled_toolsets") ?? [], new Entry({}, "", () => undefined), servers);
  const offered = [...toolsFor(toolsets, root, servers), ...[...servers.values()].flatMap((name) => name ?? [])];
  const tools = [...new Set(offered)].filter((tool) => !disabled.includes(tool));

  const route = mainRoute(root, models);
  const delegation = root.child("delegation");
  const around: HermesContext = {
    draft,
    models,
    servers,
    dir,
    route: models.routeOf(delegation, route),
    tools: tools.filter((tool) => tool !== "delegate"),
    maxTurns: delegation.limit("max_iterations") || undefined,
    timeout: delegation.limit("child_timeout_seconds") || undefined,
  };
  setDefaultChain(models.chainOf(root), draft);
  importPolicy(delegation, route, around);

  const model = route.model && (models.referenceTo(route) ?? standIn(root.child("model", {}), draft));
  const maxTurns = agent.limit("max_turns") || undefined;
  if (model)
    draft.addProfile(MAIN, {
      description: "Hermes's main agent.",
      model,
      tools,
      maxTurns,
      prompt: agent.text("system_prompt"),
    });
  for (const [name, profile] of delegation.child("profiles").children())
    importHermesProfile(name, profile, "none", around);
  for (const [name, profile] of root.child("agent_profiles").children())
    importHermesProfile(name, profile, "inherit", around);
  root.get("_config_version");
  for (const entry of [delegation, agent, root]) entry.listUnread();
}

/** `model` is a name, or a set of keys. */
function mainRoute(root: Entry, models: HermesModels): Route {
  const entry = isMapping(root.get("model")) ? root.child("model") : root;
  const guess = { name: "openrouter", endpoint: { ...PROVIDERS.get("openrouter") } };
  const route = models.routeOf(entry, { server: guess }, entry.text("default") ?? entry.text("model"));
  if (route.model && !entry.get("base_url") && /^auto$/i.test(entry.text("provider") ?? "auto")) {
    entry.note("provider", "Hermes chooses one by the keys that it finds. OpenRouter is assumed.");
  }
  if (entry !== root) entry.listUnread();
  return route;
}

function setDefaultChain(chain: string[] | undefined, draft: Draft): void {
  // Hermes writes an empty list into every new config, so an empty list is treated as no chain.
  if (!chain?.length && draft.config.defaults?.fallback === undefined) return;
  const outcome = draft.set("defaults", "fallback", chain);
  const heirs = Object.entries(draft.before.profiles ?? {}).filter(
    ([, each]) => kindOf(each) === "model" && each.fallback === undefined,
  );
  if (heirs.length === 0 || outcome === "kept" || outcome === "unchanged") return;
  draft.tell(
    "defaults.fallback",
    `Your own profiles inherit this chain too: ${list(
      heirs.map(([name]) => name),
      10,
    )}.`,
  );
}

function importPolicy(
  delegation: Entry,
  main: Route,
  { draft, models, route, maxTurns, timeout }: HermesContext,
): void {
  const isOwn = JSON.stringify(route) !== JSON.stringify(main);
  const model = isOwn ? models.referenceTo(route) : undefined;
  if (isOwn && !model)
    delegation.note("model", "Left out, because Muster cannot reach it. Children take their parent's.");
  draft.set("delegation", "model", model);
  draft.set("delegation", "fallback", models.chainOf(delegation));
  draft.set("delegation", "sequential", delegation.flag("sequential"));
  draft.set("delegation", "maxDepth", delegation.limit("max_spawn_depth"));
  // Hermes too refuses a batch of more tasks than this.
  draft.set("delegation", "maxBatch", delegation.limit("max_concurrent_children") || undefined);
  const only = "It is set on each imported profile for children. A child with no profile takes its parent's.";
  if (maxTurns) delegation.note("max_iterations", only);
  if (timeout) delegation.note("child_timeout_seconds", only);
  else if (delegation.limit("child_timeout_seconds") === 0) {
    delegation.note("child_timeout_seconds", 'Every run in Muster has a limit, of 1h unless "timeout" sets another.');
  }
}
