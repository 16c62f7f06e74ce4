import { z } from "zod";
import { CARD_STATUSES } from "../board/transitions";
import { id } from "./inputs";
import { APPROVERS, type Operation, OWNERS, post } from "./operation";
import { swarmResultSchema } from "./views";

const dropSchema = z
  .object({
    cards: z
      .array(
        z.object({
          id: z.string(),
          key: z.string(),
          title: z.string(),
          status: z.enum(CARD_STATUSES),
          why: z.string().describe("A sentence to show as it is. It becomes the card's `error`."),
        }),
      )
      .describe("The card itself, and then all that go with it."),
    mergedInto: z
      .string()
      .nullable()
      .describe("The branch of yours that has its work already. It can then only be reverted."),
  })
  .meta({ id: "Drop" });

export type DropView = z.infer<typeof dropSchema>;

export const dropOperations = {
  previewDrop: {
    description: "Read what dropping a card would take with it.",
    method: "GET",
    path: "/api/cards/:id/drop",
    roles: APPROVERS,
    input: z.strictObject({ id }),
    output: dropSchema,
  },
  dropCard: post(
    "/api/cards/:id/drop",
    APPROVERS,
    "Rebuild the swarm's branch without a card and those that depend on it. The branch is then checked again.",
    z.strictObject({
      id,
      cards: z.array(z.string()).optional().describe("The ids that you were shown. If more would go, you get 409."),
    }),
    swarmResultSchema,
  ),
  undoDrop: post(
    "/api/cards/:id/undo-drop",
    APPROVERS,
    "Bring back the cards of one drop. Their work goes through the merge queue again.",
    z.strictObject({ id }),
    swarmResultSchema,
  ),
  revertCard: post(
    "/api/cards/:id/revert",
    OWNERS,
    "Start a swarm of one card that reverts a merged card's work, with all that rests on it.",
    z.strictObject({ id }),
    swarmResultSchema,
  ),
} satisfies Record<string, Operation>;
