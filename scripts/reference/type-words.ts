import { z } from "zod";
import { duration, size } from "../../lib/board/fields";
import { figure } from "../../lib/board/prose";
import type { JsonSchema } from "../../lib/server/openapi";
import { choicesOf, partsOf } from "../../lib/server/reference/fields";
import { codeList, linkTo } from "./markdown";

export const objectHeading = (name: string): string => `${name} object`;

/** The name of the object of the API that this schema stands for, if it does. */
export const nameOf = ({ $ref = "" }: JsonSchema): string | undefined => $ref.split("#/components/schemas/")[1];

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

/** The type of a value and its bounds, as in "whole number, 1 or more". Past `mostValues`, its values are not named. */
export function typeInWords(schema: JsonSchema, mostValues = Number.POSITIVE_INFINITY): string {
  const { type, format } = schema;
  const name = nameOf(schema);
  if (name) return linkTo(objectHeading(name), name);
  if (format === "duration" || format === "size") return format;
  if (format === "uri") return `web address${longest(schema)}`;
  const values = valuesOf(schema);
  if (values.length > 0 && values.length <= mostValues) return codeList(values, "or");
  const choices = Array.isArray(type) ? type.map((each) => ({ ...schema, type: each })) : choicesOf(schema);
  if (choices.length > 0) return either(choices.map((choice) => typeInWords(choice, mostValues)));
  switch (type) {
    case "string":
      return `string${longest(schema)}`;
    case "integer":
      return `whole number${range(schema)}`;
    case "number":
      return `number${range(schema)}`;
    case "array":
      return listInWords(schema, mostValues);
    case "object":
      return "mapping";
    default:
      return type?.toString() ?? (schema.$ref ? "mapping" : "any value");
  }
}

/** The only values that a schema allows, if it lists them. */
export function valuesOf({ const: only, enum: values = [] }: JsonSchema): string[] {
  return (only === undefined ? values : [only]).map(String);
}

function either(types: string[]): string {
  return [...new Set(types)].join(types.some((type) => /,| or | of /.test(type)) ? ", or " : " or ");
}

function listInWords(schema: JsonSchema, mostValues: number): string {
  const { minItems = 0, maxItems } = schema;
  const [item = {}] = partsOf(schema);
  const length = maxItems ? `${minItems} to ${figure(maxItems)} ` : "";
  const words = item.type === "string" && !item.enum ? "string" : typeInWords(item, mostValues);
  return `list of ${length}${words.replace(/^(string|mapping|number|whole number)$/, "$1s")}`;
}

const longest = ({ maxLength }: JsonSchema) => (maxLength ? ` of up to ${figure(maxLength)} characters` : "");

/** Zod gives every whole number the bounds of a safe integer, which tell a reader nothing. */
function range({ minimum = Number.MIN_SAFE_INTEGER, maximum = Number.MAX_SAFE_INTEGER }: JsonSchema): string {
  if (minimum === Number.MIN_SAFE_INTEGER) return "";
  return maximum === Number.MAX_SAFE_INTEGER ? `, ${minimum} or more` : ` from ${minimum} to ${figure(maximum)}`;
}
