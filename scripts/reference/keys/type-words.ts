import { z } from "zod";
import { duration, size } from "../../../lib/board/fields";
import { figure } from "./figures";
import { names } from "./prose";

export type JsonSchema = z.core.JSONSchema.BaseSchema;

/** A duration and a size are both a number or text to JSON Schema, so they are marked with a format of their own. */
export function jsonSchemaOfField(field: z.core.$ZodType): JsonSchema {
  return z.toJSONSchema(field, {
    io: "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      if (zodSchema instanceof z.ZodPipe && zodSchema.in === duration.in) jsonSchema.format = "duration";
      if (zodSchema instanceof z.ZodPipe && zodSchema.in === size.in) jsonSchema.format = "size";
    },
  });
}

/** The type of a value and its bounds, as in "whole number, 1 or more". */
export function typeInWords(schema: JsonSchema): string {
  const { type, format, anyOf, enum: choices, const: only } = schema;
  if (format === "duration" || format === "size") return format;
  if (format === "uri") return `web address${longest(schema)}`;
  if (choices || only !== undefined) return names((choices ?? [only]).map(String), "or");
  if (anyOf) return anyOf.map(typeInWords).join(", or ");
  if (Array.isArray(type)) return type.map((each) => typeInWords({ ...schema, type: each })).join(" or ");
  switch (type) {
    case "string":
      return `string${longest(schema)}`;
    case "integer":
      return `whole number${least(schema)}`;
    case "number":
      return `number${least(schema)}`;
    case "boolean":
      return "boolean";
    case "array":
      return listInWords(schema);
    case "object":
      return "mapping";
    case "null":
      return "null";
    default:
      return schema.$ref ? "mapping" : "any value";
  }
}

function listInWords({ items, minItems, maxItems }: JsonSchema): string {
  const item = typeof items === "object" && !Array.isArray(items) ? items : {};
  const length = maxItems ? `${minItems ?? 0} to ${figure(maxItems)} ` : "";
  if (item.type === "object" || item.$ref) return `list of ${length}mappings`;
  return item.type === "string" && !item.enum ? `list of ${length}strings` : `list of ${typeInWords(item)}`;
}

const longest = ({ maxLength }: JsonSchema) => (maxLength ? ` of up to ${figure(maxLength)} characters` : "");

const least = ({ minimum }: JsonSchema) =>
  minimum === undefined || minimum === Number.MIN_SAFE_INTEGER ? "" : `, ${minimum} or more`;
