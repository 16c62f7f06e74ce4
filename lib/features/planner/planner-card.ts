import { z } from "zod";
import { MOST_CANDIDATES } from "../../board/fan-out";
import { PHASE_MODES } from "../../board/phase";
import type { PlannedCard } from "../../board/plan";
import type { Policy } from "../../board/profile";
import { describeProfile } from "../../board/profile";
import { firstLine, shorten } from "../../board/words";

/** A person has to read the draft. */
export const MOST_CARDS_PER_PHASE = 100;
export const MOST_PHASES = 20;
export const ATTEMPTS = 3;

/** The card that has a planner write a plan. Its `output` has no place for a command, a model or a directory. */
export function plannerCard(goal: string, profile: string, policy: Policy): PlannedCard {
  const profiles = policy.profiles.map(describeProfile);
  const prompt = [
    "Plan the work for this goal, and do none of it:",
    goal,
    "Phases run one after another. The cards of a parallel phase run side by side, and those of a sequential one in the order written. " +
      'A card is given the results of the cards in its "after", or else those of the phase before. Its worker knows nothing else but the goal, ' +
      "so its prompt must stand by itself. Use as few cards as the goal needs, put independent ones side by side, and end with one that verifies the whole.",
    'Where the things to work on are not known yet, have one card find them, and give the next "each": "KEY.FIELD", which does that card once for each item of the list FIELD in the data of the card KEY. ' +
      'Where one attempt may well go wrong and a check can tell, give the card "bestOf": a number of attempts side by side, each paid for, of which only the best is kept.',
    `Each card is done by one of these profiles:\n${profiles.join("\n")}`,
    "Call complete with the plan as its data, and a sentence on your approach as its summary.",
  ];
  const title = shorten(`Plan: ${firstLine(goal)}`, 100);
  return { title, prompt: prompt.join("\n\n"), profile, attempts: ATTEMPTS, output: schemaFor(policy) };
}

function schemaFor({ profiles, checks }: Policy): Record<string, unknown> {
  const names = Object.keys(checks);
  const card = z.strictObject({
    key: z.string().describe("Short, and unique in the plan."),
    title: z.string(),
    prompt: z.string(),
    profile: z.enum(profiles.flatMap(({ name }) => name ?? [])),
    estimate: z.number().min(0).describe("The seconds that it should take."),
    after: z.array(z.string()).optional(),
    owns: z.array(z.string()).optional().describe("Globs of the only files that it may change."),
    each: z.string().optional().describe("KEY.FIELD, such as find.files. Its worker is told its own item."),
    bestOf: z.int().min(2).max(MOST_CANDIDATES).optional().describe("Not together with each."),
    ...(names.length > 0 && { check: z.enum(names).optional() }),
  });
  const phase = z.strictObject({
    name: z.string(),
    mode: z.enum(PHASE_MODES).optional(),
    cards: z.array(card).min(1).max(MOST_CARDS_PER_PHASE),
  });
  const { $schema: _, ...schema } = z.toJSONSchema(
    z.strictObject({ title: z.string(), phases: z.array(phase).min(1).max(MOST_PHASES) }),
  );
  return schema;
}
