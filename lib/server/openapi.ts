import { z } from "zod";
import { version } from "../../package.json";
import { eventSchema } from "../board/event";
import { contract, operationNames } from "../contract";
import { IDEMPOTENCY_HEADER, type Operation, placeOf } from "../contract/operation";
import { problemSchema } from "../contract/problem";
import { EVENTS_PATH } from "../contract/stream";

type JsonSchema = z.core.JSONSchema.BaseSchema;

export function openApiDocument() {
  const schemas = new Schemas();
  const paths: Record<string, Record<string, object>> = { [EVENTS_PATH]: { get: describeEventStream(schemas) } };
  for (const name of operationNames) {
    const operation: Operation = contract[name];
    const path = operation.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [operation.method.toLowerCase()]: describe(name, operation, schemas) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Muster", version, license: { name: "MIT", identifier: "MIT" } },
    security: [{ bearer: [] }],
    paths,
    components: { schemas: schemas.named, securitySchemes: { bearer: { type: "http", scheme: "bearer" } } },
  };
}

function describe(operationId: string, operation: Operation, schemas: Schemas) {
  const { properties = {}, required = [] } = schemas.of(operation.input, "input");
  const fields = Object.entries(properties).map(([name, schema]) => ({ name, schema, in: placeOf(operation, name) }));
  const parameters = fields
    .filter((field) => field.in !== "body" && field.in !== "document")
    .map((field) => ({
      ...field,
      name: field.in === "header" ? IDEMPOTENCY_HEADER : field.name,
      required: required.includes(field.name),
    }));

  const inBody = fields.filter((field) => field.in === "body");
  const fieldsSchema = {
    type: "object",
    properties: Object.fromEntries(inBody.map(({ name, schema }) => [name, schema])),
    required: inBody.map(({ name }) => name).filter((name) => required.includes(name)),
  };
  const document = operation.document && { schema: schemas.of(operation.document.schema, "input") };
  const requestBody = document
    ? { required: true, content: { "application/json": document, "application/yaml": document } }
    : { required: fieldsSchema.required.length > 0, content: { "application/json": { schema: fieldsSchema } } };

  const content = { "application/json": { schema: schemas.of(operation.output, "output") } };
  return {
    operationId,
    summary: operation.description,
    ...(operation.roles === "anyone" && { security: [] }),
    parameters,
    ...((document || inBody.length > 0) && { requestBody }),
    responses: {
      [operation.creates ? 201 : 200]: { description: "Done.", content },
      ...(operation.mayBeEmpty && { 204: { description: "There was none." } }),
      default: problem(schemas),
    },
  };
}

function describeEventStream(schemas: Schemas) {
  const content = { "text/event-stream": { schema: schemas.of(eventSchema, "output") } };
  return {
    operationId: "streamEvents",
    summary: "Follow events as they are committed, along with live `activity` and `status` messages.",
    parameters: [
      {
        name: "Last-Event-ID",
        in: "header",
        schema: { type: "integer" },
        description: "Replay from after this event.",
      },
      { name: "after", in: "query", schema: { type: "integer" }, description: "The same, as a parameter." },
      { name: "swarm", in: "query", schema: { type: "string" }, description: "Only this swarm's events." },
    ],
    responses: { 200: { description: "Server-sent events.", content }, default: problem(schemas) },
  };
}

function problem(schemas: Schemas) {
  const content = { "application/problem+json": { schema: schemas.of(problemSchema, "output") } };
  return { description: "A refusal, or a failure.", content };
}

/** Converts schemas, and gathers those that have a name so that each stands once in the document. */
class Schemas {
  readonly named: Record<string, JsonSchema> = {};

  of(schema: z.ZodType, io: "input" | "output"): JsonSchema {
    // Wrapped, so that a schema which itself has a name comes out as a reference too.
    const json = JSON.stringify(z.toJSONSchema(z.object({ schema }), { io }));
    const { properties, $defs }: JsonSchema = JSON.parse(json.replaceAll('"#/$defs/', '"#/components/schemas/'));
    for (const [name, { id: _, ...definition }] of Object.entries($defs ?? {})) this.named[name] = definition;
    return properties?.schema as JsonSchema;
  }
}
