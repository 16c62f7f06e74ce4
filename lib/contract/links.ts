import { z } from "zod";
import { COMMENT_CHARACTERS } from "../board/comment";
import { nonBlank } from "../board/fields";
import { cardVerb } from "./cards";
import { id } from "./inputs";
import { CREATORS, type Operation, READERS } from "./operation";
import { cardDetailSchema } from "./views";

/** Attaching things to a card: a prerequisite, or a comment. */
export const linkOperations = {
  linkCard: cardVerb("link", CREATORS, "Make a card that has not started wait for another, and receive its handoff.", {
    after: id.describe("The id of the card that must be done first."),
  }),
  commentCard: {
    description:
      "Comment on a card, which for an agent must be its own. Its next run is told, with your name; a live run is not interrupted.",
    method: "POST",
    path: "/api/cards/:id/comments",
    roles: READERS,
    input: z.strictObject({
      id,
      text: nonBlank(COMMENT_CHARACTERS),
    }),
    output: cardDetailSchema,
    creates: true,
  },
} satisfies Record<string, Operation>;
