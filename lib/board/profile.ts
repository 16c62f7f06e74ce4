import { z } from "zod";
import type { Card } from "./card";
import { DEFAULTS } from "./limits";

const sourceSchema = z.enum(["card", "profile", "defaults", "built-in"]);

/** A kind of worker with every setting resolved. Times are in seconds. */
export const profileSchema = z
  .object({
    name: z.string().nullable().describe("Null for a card that brings its own command."),
    kind: z.enum(["command", "model"]),
    description: z.string().nullable(),
    command: z.string().nullable(),
    env: z.array(z.string()),
    model: z.string().nullable(),
    prompt: z.string().nullable(),
    constraints: z.string().nullable(),
    attempts: z.number(),
    timeout: z.number(),
    stall: z.number().nullable(),
    sources: z.record(z.string(), sourceSchema).describe("Where each setting that has a value came from."),
  })
  .meta({ id: "Profile" });

export type Profile = z.infer<typeof profileSchema>;
export type Source = z.infer<typeof sourceSchema>;

/** What a swarm freezes when it starts. Capacity and secrets are left out, because they are always live. */
export interface Policy {
  profiles: Profile[];
}

export function builtInProfile(kind: Profile["kind"]): Profile {
  const agent = kind !== "command";
  return {
    name: null,
    kind,
    description: null,
    command: null,
    env: [],
    model: null,
    prompt: null,
    constraints: null,
    attempts: agent ? DEFAULTS.agentAttempts : DEFAULTS.commandAttempts,
    timeout: DEFAULTS.timeout,
    // A build may be silent for an hour and still be healthy; a silent model is not.
    stall: agent ? DEFAULTS.agentStall : null,
    sources: { attempts: "built-in", timeout: "built-in", ...(agent && { stall: "built-in" }) },
  };
}

export type Settings = { [Key in Exclude<keyof Profile, "name" | "kind" | "sources">]?: Profile[Key] | null };

/** Lays the settings that have a value over a profile, and notes where they came from. */
export function override(profile: Profile, source: Source, settings: Settings): Profile {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined && value !== null);
  const sources = Object.fromEntries(given.map(([key]) => [key, source]));
  return { ...profile, ...Object.fromEntries(given), sources: { ...profile.sources, ...sources } };
}

export function findProfile(policy: Policy, name: string | null): Profile | undefined {
  return policy.profiles.find((profile) => profile.name === name);
}

/** The profile that would run this card, with the card's own settings on top. A draft may have none. */
export function profileFor(card: Card, policy: Policy): Profile | undefined {
  const base = card.command === null ? findProfile(policy, card.profile) : builtInProfile("command");
  const { command, model, maxAttempts: attempts, timeout } = card;
  return base && override(base, "card", { command, model, attempts, timeout });
}
