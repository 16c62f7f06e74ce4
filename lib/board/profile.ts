import { z } from "zod";
import { overlay } from "./budget";
import type { Card } from "./card";
import { DEFAULTS } from "./limits";
import { sandboxSchema } from "./sandbox";
import { firstLine } from "./words";

export const AGENT_PROGRAMS = ["claude", "codex", "gemini", "opencode"] as const;
export const PERMISSION_POLICIES = ["ask", "edits", "all"] as const;
export const WORKSPACE_TOOLSETS = ["read", "write", "shell"] as const;
/** Any other name in a profile's `tools` is an MCP server's. */
export const BUILT_IN_TOOLS: string[] = [...WORKSPACE_TOOLSETS, "delegate"];

const sourceSchema = z.enum(["card", "delegation", "parent", "plan", "profile", "defaults", "built-in"]);

/** A kind of worker with every setting resolved. Times are in seconds. A setting that its kind lacks is null or empty. */
export const profileSchema = z
  .object({
    name: z.string().nullable().describe("Null for a card that brings its own command."),
    kind: z.enum(["command", "model", "acp", "external"]),
    description: z.string().nullable(),
    command: z.string().nullable(),
    agent: z.enum(AGENT_PROGRAMS).nullable(),
    acp: z.array(z.string()).nullable().describe("The program and its arguments, in place of a preset's."),
    permissions: z.enum(PERMISSION_POLICIES).nullable(),
    env: z.array(z.string()),
    proxy: z.string().nullable().describe("Without its password, which is read from the config when needed."),
    model: z.string().nullable(),
    fallback: z.array(z.string()),
    tools: z.array(z.string()),
    prompt: z.string().nullable(),
    constraints: z.string().nullable(),
    maxTurns: z.number().nullable(),
    delegates: z.array(z.string()).nullable().describe("The profiles that it may delegate to. Null is all."),
    sequential: z.boolean().nullable().describe("Its own `delegation.sequential`."),
    queue: z.string().optional().describe("Its runs go to the machines that serve this queue."),
    sandbox: sandboxSchema.optional().describe("On a run, whether and how its processes are confined."),
    lease: z.number().nullable(),
    check: z.string().nullable().describe("The name of a check, or a command."),
    budgetTokens: z.number().nullable(),
    budgetUsd: z.number().nullable(),
    attempts: z.number(),
    timeout: z.number(),
    stall: z.number().nullable(),
    sources: z.record(z.string(), sourceSchema).describe("Where each setting that has a value came from."),
  })
  .meta({ id: "Profile" });

export type Profile = z.infer<typeof profileSchema>;
export type Source = z.infer<typeof sourceSchema>;
export type AgentProgram = (typeof AGENT_PROGRAMS)[number];
export type Settings = { [Key in Exclude<keyof Profile, "name" | "kind" | "sources">]?: Profile[Key] | null };

/** What a swarm freezes when it starts. Capacity and secrets are left out, because they are always live. */
export interface Policy {
  profiles: Profile[];
  /** Commands by their names. */
  checks: Record<string, string>;
  delegation: {
    sequential: boolean;
    model: string | null;
    fallback: string[] | null;
    maxDepth: number;
    maxBatch: number;
    maxCards: number;
  };
}

const AGENT = { attempts: DEFAULTS.agentAttempts, stall: DEFAULTS.agentStall, budgetTokens: DEFAULTS.cardTokens };

const BUILT_IN: Record<Profile["kind"], Settings> = {
  // No stall limit: a build may be silent for an hour and still be healthy.
  command: { attempts: DEFAULTS.commandAttempts },
  model: { ...AGENT, tools: ["read"], maxTurns: DEFAULTS.maxTurns },
  acp: { ...AGENT, permissions: "edits" },
  external: { attempts: DEFAULTS.agentAttempts, lease: DEFAULTS.lease },
};

/** Whether Muster itself holds a conversation with a model for it. */
export function isAgent({ kind }: Pick<Profile, "kind">): boolean {
  return kind === "model" || kind === "acp";
}

/** A run's stored profile leaves out what is null or empty here, so changing one of those takes a migration. */
export const BLANK_PROFILE: Profile = {
  name: null,
  kind: "command",
  description: null,
  command: null,
  agent: null,
  acp: null,
  permissions: null,
  env: [],
  proxy: null,
  model: null,
  fallback: [],
  tools: [],
  prompt: null,
  constraints: null,
  maxTurns: null,
  delegates: null,
  sequential: null,
  lease: null,
  check: null,
  budgetTokens: null,
  budgetUsd: null,
  attempts: 0,
  timeout: 0,
  stall: null,
  sources: {},
};

export function builtInProfile(kind: Profile["kind"]): Profile {
  return override({ ...BLANK_PROFILE, kind }, "built-in", { timeout: DEFAULTS.timeout, ...BUILT_IN[kind] });
}

/** Lays the settings that have a value over a profile, and notes where they came from. */
export function override(profile: Profile, source: Source, settings: Settings): Profile {
  let result: Profile & Record<string, unknown> = profile;
  for (const key in settings) {
    const value = settings[key as keyof Settings];
    if (value === undefined || value === null) continue;
    if (result === profile) result = { ...profile, sources: Object.assign({}, profile.sources) };
    result[key] = value;
    result.sources[key] = source;
  }
  return result;
}

export function findProfile(policy: Policy, name: string | null): Profile | undefined {
  return policy.profiles.find((profile) => profile.name === name);
}

const PLAIN_COMMAND = builtInProfile("command");

/** The profile that would run this card, with the card's own settings on top. A draft may have none. */
export function profileFor(card: Card, policy: Policy): Profile | undefined {
  const name = Array.isArray(card.bestOf) ? (card.bestOf[0] ?? null) : card.profile;
  const base = card.command === null ? findProfile(policy, name) : PLAIN_COMMAND;
  if (!base) return undefined;
  const { command, check, model, maxAttempts: attempts, timeout, budgetTokens, budgetUsd, inherited } = card;
  const heir = inherited && override(override(base, "parent", inherited.parent), "delegation", inherited.delegation);
  const own = override(heir ?? base, "card", { command, check, model, attempts, timeout, budgetTokens, budgetUsd });
  return { ...own, ...overlay(card, own) };
}

/**
 * The profile of a run in which the server manages a card's members. Such a run starts no process, so it can restart at
 * any time.
 */
export const COORDINATOR = override(PLAIN_COMMAND, "built-in", { attempts: 2 });

/** A command that names one of these is about its own card. */
export const OF_ONE_CARD = /MUSTER_(CARD|ITEM|ATTEMPT|BRIEFING|HANDOFF)/;

export function commandOfCheck(check: string, { checks }: Policy): string {
  return (Object.hasOwn(checks, check) && checks[check]) || check;
}

/** Whether its worker has tools that change files. What a command does, Muster cannot tell. */
export function canWrite({ kind, tools }: Profile): boolean {
  return kind === "acp" || (kind === "model" && (tools.includes("write") || tools.includes("shell")));
}

/** Every model that a worker of this profile may use, in order. It never uses any other. */
export function chainOf({ model, fallback }: Pick<Profile, "model" | "fallback">): string[] {
  return model === null ? [] : [...new Set([model, ...fallback])];
}

/** Its line in a list from which an agent chooses. */
export function describeProfile({ name, description }: Profile): string {
  return `- ${name}${description ? `: ${firstLine(description)}` : ""}`;
}
