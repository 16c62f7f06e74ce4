import { z } from "zod";
import { cardKeys } from "../board/card-keys";
import { planSchema } from "../board/plan";
import { WORKSPACES } from "../board/swarm";
import { OWNERS_PLAN_KEYS } from "../operations/owner-only";

type JsonSchema = z.core.JSONSchema.BaseSchema;

const OWNERS_CARD_KEYS = cardKeys.flatMap(([key, { ownerOnly }]) => (ownerOnly ? key : []));

/** A tool's input as JSON Schema. Fields that only the owner may set are offered only to the owner. */
export function schemaOf(input: z.ZodObject, forOwner: boolean) {
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: "input",
    override({ zodSchema, jsonSchema }) {
      // Zod spells out the range of every integer, which tells a model nothing.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      const { properties } = jsonSchema;
      if (forOwner || !properties) return;
      if (zodSchema === planSchema) narrowPlan(properties);
      else if ("run" in properties && "prompt" in properties) narrowCard(properties);
    },
  });
  return { ...(schema as Record<string, unknown>), type: "object" as const };
}

function narrowPlan(properties: NonNullable<JsonSchema["properties"]>): void {
  for (const key of [...OWNERS_PLAN_KEYS, "dir"]) delete properties[key];
  Object.assign(properties.workspace ?? {}, { enum: WORKSPACES.filter((workspace) => workspace !== "dir") });
  const sequential = { const: true, description: "Children run one at a time, while their parent waits." };
  Object.assign(properties.delegation ?? {}, { properties: { sequential } });
}

function narrowCard(properties: NonNullable<JsonSchema["properties"]>): void {
  for (const key of OWNERS_CARD_KEYS) delete properties[key];
  Object.assign(properties.check ?? {}, { description: "The name of a check that its work must pass." });
}
