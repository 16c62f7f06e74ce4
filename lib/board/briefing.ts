import { z } from "zod";
import { handoffSchema } from "./handoff";
import { receivedSchema } from "./message";
import { CARD_STATUSES } from "./transitions";

const inputSchema = z.object({
  from: z.string().describe("The key of the card that it came from."),
  status: z.enum(["done", "failed", "cancelled"]).describe("Unless it is done, the summary says what went wrong."),
  ...handoffSchema.shape,
  git: z
    .object({ repository: z.string(), branch: z.string(), commit: z.string() })
    .optional()
    .describe("Where the work of a card in another repository is. The summary is its diff."),
});

export const childSchema = z
  .object({
    id: z.string(),
    key: z.string(),
    title: z.string(),
    status: z.enum(CARD_STATUSES).describe("If it failed or was cancelled, the summary says what went wrong."),
    ...handoffSchema.shape,
    endedAt: z.number().nullable(),
  })
  .meta({ id: "Child" });

/** Exactly what a run was given. */
export const briefingSchema = z
  .object({
    goal: z.string().nullable(),
    parameters: z.record(z.string(), z.string()).optional().describe("A saved plan's inputs, for an agent to read."),
    variables: z
      .record(z.string(), z.string())
      .optional()
      .describe("Those and its `item`, as its commands' environment has them."),
    card: z.object({ id: z.string(), key: z.string(), title: z.string(), prompt: z.string().nullable() }),
    item: z.unknown().optional().describe("What it is to work on, if its parent has `each`."),
    inputs: z.array(inputSchema),
    attempts: z.array(
      z.object({
        error: z.string(),
        log: z.string().optional().describe("The path of all that a failed check printed."),
      }),
    ),
    feedback: z.array(z.string()),
    interrupted: z
      .object({ reason: z.string(), files: z.enum(["clean", "kept"]) })
      .optional()
      .describe(
        "Its command was cut short last time. `files` says whether what that wrote is gone from the workspace.",
      ),
    review: z.literal(true).optional().describe("It is to review the first input, and hand off `data.verdict`."),
    candidates: z
      .array(z.string())
      .optional()
      .describe("It is to choose among these inputs, and hand off `data.winner`."),
    previous: handoffSchema.optional().describe("What it handed off before a review sent it back."),
    requirements: z
      .object({
        check: z.string(),
        planCheck: z.string(),
        protect: z.array(z.string()),
        output: z.record(z.string(), z.unknown()),
        owns: z.array(z.string()),
        worktree: z.literal(true),
      })
      .partial()
      .optional()
      .describe("What its work will be held to."),
    attachments: z
      .array(z.object({ name: z.string(), path: z.string() }))
      .optional()
      .describe("Files that people gave the card."),
    messages: z.array(receivedSchema).optional().describe("All that its peers have sent it so far."),
    children: z.array(childSchema).optional().describe("The cards that its earlier runs delegated."),
  })
  .meta({ id: "Briefing" });

export type Briefing = z.infer<typeof briefingSchema>;
export type Child = z.infer<typeof childSchema>;
export type Input = z.infer<typeof inputSchema>;

/**
 * An input that refers to a card's handoff, without a copy of its summary and data. `revision` counts that card's
 * earlier results.
 */
export interface Citation extends Pick<Input, "from" | "artifacts"> {
  cardId: string;
  revision: number;
}

export type StoredInput = Input | Citation;

/** When many runs get the same long list of inputs, the list is stored once, and the briefing holds its id. */
export type StoredBriefing = Omit<Briefing, "inputs"> & { inputs: (StoredInput | string)[] };

/** All the runs that get this list share the same objects, so anything derived from them can be shared too. */
export interface SharedInputs {
  id: string;
  inputs: Input[];
}

const sharedByFirst = new WeakMap<Input, SharedInputs>();

export function noteShared(shared: SharedInputs): SharedInputs {
  if (shared.inputs[0]) sharedByFirst.set(shared.inputs[0], shared);
  return shared;
}

/** The shared list that begins at this place among a briefing's inputs, if one does and is whole. */
export function sharedAt(inputs: Input[], index: number): SharedInputs | undefined {
  const first = inputs[index];
  const shared = first && sharedByFirst.get(first);
  return shared && inputs[index + shared.inputs.length - 1] === shared.inputs.at(-1) ? shared : undefined;
}

/** Returns the briefing with the path of each of its files replaced. */
export function relocate(briefing: Briefing, move: (path: string) => string): Briefing {
  const { inputs, attempts, previous, children, attachments, messages } = briefing;
  const moved = <Holder extends { artifacts: string[] }>(holder: Holder) => ({
    ...holder,
    artifacts: holder.artifacts.map(move),
  });
  return {
    ...briefing,
    // Copying an input reads all of its text.
    inputs: inputs.map((input) => (input.artifacts.length > 0 ? moved(input) : input)),
    attempts: attempts.map((attempt) => (attempt.log ? { ...attempt, log: move(attempt.log) } : attempt)),
    previous: previous && moved(previous),
    children: children?.map(moved),
    attachments: attachments?.map((attachment) => ({ ...attachment, path: move(attachment.path) })),
    messages: messages?.map((message) => ({ ...message, artifact: message.artifact && move(message.artifact) })),
  };
}

/** The paths of the files that it hands over. */
export function filesIn({ inputs, ...rest }: Briefing): string[] {
  const files = new Set(inputs.flatMap(({ artifacts }) => artifacts));
  relocate({ ...rest, inputs: [] }, (path) => {
    files.add(path);
    return path;
  });
  return [...files];
}
