import { z } from "zod";
import { configSchema } from "../board/config";
import { planSchema } from "../board/plan";
import { projectSchema } from "../board/project";
import { refuseName } from "../board/unknown-name";

type JsonSchema = z.core.JSONSchema.BaseSchema;

const SCHEMAS = new Map<string, z.ZodType>([
  ["plan", planSchema],
  ["config", configSchema],
  ["project", projectSchema],
]);

/** For editors. It gives each key in its usual spelling, and draft 7 is what they all understand. */
export function jsonSchemaOf(name: string): JsonSchema {
  const schema = SCHEMAS.get(name);
  if (!schema) refuseName("schema", name, [...SCHEMAS.keys()]);
  const made = z.toJSONSchema(schema, { target: "draft-7", io: "input", override: loosen });
  return {
    title: `Muster ${name}`,
    ...made,
    properties: { $schema: { type: "string", description: "Where an editor finds this schema." }, ...made.properties },
    patternProperties: { "^x-": { description: "Ignored. A place for YAML anchors." } },
  };
}

/** The fields take more than their types say, and an editor must not mark the usual forms as mistakes. */
function loosen({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodTypes; jsonSchema: JsonSchema }): void {
  const { type, items, enum: choices } = jsonSchema;
  if (zodSchema instanceof z.ZodPipe && type === "array" && typeof items === "object") {
    Object.assign(jsonSchema, { type: undefined, items: undefined, anyOf: [{ type, items }, items] });
  } else if (zodSchema instanceof z.ZodPipe && type === "string" && !choices) {
    Object.assign(jsonSchema, { type: ["string", "number", "boolean"] });
  } else if (zodSchema instanceof z.ZodOptional && type && !choices) {
    // A key with nothing after it counts as absent.
    Object.assign(jsonSchema, { type: [type, "null"].flat() });
  }
}
