import { z } from "zod";
import type { Role } from "./fan-out";

export const FLAG_KINDS = ["tests_changed", "no_change", "secret", "broken", "flaky", "stray", "outdated"] as const;
export type FlagKind = (typeof FLAG_KINDS)[number];

/** A doubt about a done card. The work goes on, and a person settles it. */
export const FLAGS: Record<FlagKind, { holdsMerge: boolean; label: string }> = {
  tests_changed: { holdsMerge: true, label: "Tests changed" },
  no_change: { holdsMerge: true, label: "No change" },
  secret: { holdsMerge: true, label: "Secret" },
  broken: { holdsMerge: true, label: "Broken" },
  flaky: { holdsMerge: false, label: "Flaky check" },
  stray: { holdsMerge: false, label: "Stray file" },
  outdated: { holdsMerge: false, label: "Built on an older result" },
};

export const flagSchema = z
  .object({
    kind: z.enum(FLAG_KINDS).describe("The first four hold the swarm's merge until a person accepts them."),
    text: z.string().describe("Exactly what is in doubt."),
  })
  .meta({ id: "Flag" });

/** A file whose change is not in force: checks get it as it was before. The `harness` is what runs the tests. */
const withheldSchema = z.object({ path: z.string(), part: z.enum(["tests", "harness"]) });

export const storedFlagSchema = z.object({
  ...flagSchema.shape,
  /** The command that is flaky, or the key of the check that is broken. */
  check: z.string().optional(),
  /** The id of the card whose older result it was built on. */
  input: z.string().optional(),
  withheld: z.array(withheldSchema).optional(),
  /** An unmerged follow-up has removed the cause of the flag. */
  mended: z.literal(true).optional(),
  accepted: z.literal(true).optional(),
});

export type Flag = z.infer<typeof flagSchema>;
export type StoredFlag = z.infer<typeof storedFlagSchema>;
export type Withheld = z.infer<typeof withheldSchema>;

export function holdsMerge({ kind, accepted }: StoredFlag): boolean {
  return FLAGS[kind].holdsMerge && !accepted;
}

/** Whether a card keeps its swarm from being merged. A candidate does not, since its work is not on the branch. */
export function isFlagged({
  status,
  flags,
  role,
}: {
  status: string;
  flags: StoredFlag[] | null;
  role: Role | null;
}): boolean {
  return status === "done" && role !== "candidate" && (flags ?? []).some(holdsMerge);
}

/** Those that a person has not accepted, the gravest first. */
export function openFlags(flags: StoredFlag[] | null): Flag[] {
  const open = flags?.flatMap(({ kind, text, accepted }) => (accepted ? [] : { kind, text })) ?? [];
  return open.sort((one, other) => FLAG_KINDS.indexOf(one.kind) - FLAG_KINDS.indexOf(other.kind));
}
