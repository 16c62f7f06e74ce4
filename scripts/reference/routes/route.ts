import { z } from "zod";
import { plannedCardSchema } from "../../../lib/board/card-keys";
import { planSchema } from "../../../lib/board/plan";
import type { JsonSchema } from "../../../lib/server/openapi";
import { detailsOf, type Route, schemaIn } from "../../../lib/server/reference/document";
import type { Field } from "../../../lib/server/reference/fields";
import { fieldsIn, fieldTable } from "../fields";
import { type Block, code, codeList, heading, linkTo } from "../markdown";
import { linked, passages, ROUTES } from "../prose";
import { nameOf, typeInWords } from "../type-words";
import { COMMON, isAmong } from "./common";
import { inheritance } from "./objects";

type Schemas = Record<string, JsonSchema>;

const fieldsOfZod = (schema: z.ZodType) => fieldsIn(z.toJSONSchema(schema, { io: "input" }), true);

/** The page of plans describes these, so a route only names those that it takes. */
const PLAN_KEYS = [planSchema, planSchema.shape.phases.unwrap().element, plannedCardSchema].flatMap(fieldsOfZod);

export function routeSection(route: Route, schemas: Schemas): Block {
  const { operationId, method, path, summary } = route;
  const roles = [route["x-roles"]].flat().join(", ");
  return [
    heading(3, operationId),
    `${code(`${method.toUpperCase()} ${path}`)} · ${roles}`,
    linked(summary, ROUTES),
    passages(detailsOf(route), ROUTES),
    inputs(route),
    answer(route, schemas),
  ];
}

function inputs(route: Route): Block {
  const parameters = route.parameters.map(({ name, in: place, required, description, schema }) => ({
    place,
    field: { name, schema: { ...schema, description }, notes: required && place !== "path" ? ["Required."] : [] },
  }));
  const body = schemaIn(route.requestBody);
  const document = route["x-document"];
  const inBody = body && !document ? fieldsIn(body, true) : [];
  const all = [...parameters, ...inBody.map((field) => ({ place: "body", field }))];

  const isCommon = (field: Field) => isAmong(COMMON, field);
  const keys = inBody.filter((field) => !isCommon(field) && isAmong(PLAN_KEYS, field));
  const own = all.filter(({ field }) => !isCommon(field) && !keys.includes(field));
  // Where a field goes is plain from the method, but for these.
  const placed = own.map(({ place, field }) => ({
    ...field,
    notes: [...(place === "header" ? ["A header."] : []), ...field.notes],
  }));
  const common = all.filter(({ place, field }) => isCommon(field) && place !== "path").map(({ field }) => field);
  const sentences = [
    document && `The body is ${documentOf(document, body)}, so the other fields go in the query.`,
    keys.length > 0 &&
      `It takes these [keys of a plan](plan.md): ${namesOf(keys.filter(({ name }) => !name.includes(".")))}.`,
    common.length > 0 &&
      `It takes the ${linkTo("Common fields", common.length > 1 ? "common fields" : "common field")} ${namesOf(common)}.`,
  ];
  return [fieldTable(placed, ROUTES), sentences.filter(Boolean).join(" ")];
}

function documentOf(field: string, body: JsonSchema = {}): string {
  if (nameOf(body)) return `one ${typeInWords(body)}`;
  return `the ${field}, with the keys ${namesOf(Object.keys(body.properties ?? {}).map((name) => ({ name })))}`;
}

const namesOf = (fields: { name: string }[]): string => codeList(fields.map(({ name }) => name));

function answer({ responses }: Route, schemas: Schemas): Block {
  const [status, response] = Object.entries(responses)[0] ?? [];
  const schema = schemaIn(response) ?? {};
  const opening = `**Answer** (${status}):`;
  if (schema.format === "binary") return `${opening} the file.`;
  const fields = fieldsIn(schema, false);
  if (fields.length === 0) return `${opening} ${schema.properties ? "an empty object" : typeInWords(schema)}.`;
  const { sentence, rest } = inheritance(fields, schemas);
  if (!sentence && rest.every((field) => !field.schema.description && !field.name.includes(".")))
    return `${opening} ${rest.map((field) => `${code(field.name)} (${typeInWords(field.schema)})`).join(", ")}.`;
  return [`${opening} ${sentence}`.trim(), fieldTable(rest, ROUTES)];
}
