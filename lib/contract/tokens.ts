import { z } from "zod";
import { budgetSchema } from "../board/budget";
import { actorSchema } from "../board/event";
import { flag, listOf, name, oneOf } from "../board/fields";
import { SIZES } from "../board/limits";
import { TOKEN_ROLES } from "../board/token";
import type { Operation } from "./operation";
import { budgetViewSchema } from "./views";

const scopeSchema = z.object({
  boards: z.array(z.string()).nullable().describe("Null is every board."),
  profiles: z.array(z.string()).nullable().describe("Null is every profile."),
  dailyBudget: budgetViewSchema.nullable().describe("With what its swarms have spent since midnight UTC."),
});

const tokenViewSchema = z
  .object({
    name: z.string(),
    role: z.enum(TOKEN_ROLES),
    ...scopeSchema.shape,
    status: z.enum(["active", "unopened", "expired", "revoked"]).describe("Only a link is unopened, or expires."),
    linkExpiresAt: z.number().nullable(),
    createdAt: z.number(),
    revokedAt: z.number().nullable(),
  })
  .meta({ id: "Token" });

export type TokenView = z.infer<typeof tokenViewSchema>;

const names = listOf(name(SIZES.keyCharacters)).refine(({ length }) => length > 0, "must name at least one");

export const tokenOperations = {
  createToken: {
    description: "Create a token, or a sign-in link. Its secret is shown only in this answer.",
    method: "POST",
    path: "/api/tokens",
    roles: ["owner"],
    input: z.strictObject({
      name: name(SIZES.keyCharacters)
        .refine((value) => /[\p{L}\p{N}]/u.test(value), "must have a letter or a digit")
        .describe("Events name their actor by it. It can never be used for another token."),
      role: oneOf(...TOKEN_ROLES),
      boards: names.optional().describe("The only boards that it sees and uses."),
      profiles: names.optional().describe("The only profiles that it sees and uses."),
      dailyBudget: budgetSchema.optional().describe("The most that its swarms may spend on models in a day (UTC)."),
      link: flag.optional().describe("Make a link that signs one browser in, within the hour."),
    }),
    output: tokenViewSchema.extend({
      token: z.string().describe("The secret. That of a link works only in the link."),
      link: z.string().nullable().describe("Relative to the server, unless the config has a `publicUrl`."),
    }),
    creates: true,
  },
  listTokens: {
    description: "List the tokens, oldest first, without their secrets.",
    method: "GET",
    path: "/api/tokens",
    roles: ["owner"],
    input: z.strictObject({}),
    output: z.object({ tokens: z.array(tokenViewSchema) }),
  },
  revokeToken: {
    description: "Revoke a token, and end its open streams and waits. Its swarms carry on.",
    method: "POST",
    path: "/api/tokens/:name/revoke",
    roles: ["owner"],
    input: z.strictObject({ name: z.string() }),
    output: tokenViewSchema,
  },
  getMe: {
    description: "Learn whose token this is, and what it may do.",
    method: "GET",
    path: "/api/me",
    roles: [...TOKEN_ROLES, "run"],
    input: z.strictObject({}),
    output: z.object({
      actor: actorSchema,
      scope: scopeSchema,
      operations: z.array(z.string()).describe("The names of the operations that its role may call."),
    }),
  },
} satisfies Record<string, Operation>;
