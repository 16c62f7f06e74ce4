import { z } from "zod";
import { version } from "../../package.json";
import { eventSchema } from "../board/event";
import { capitalize } from "../board/words";
import { contract, operationNames } from "../contract";
import { FILE, IDEMPOTENCY_HEADER, type Operation, placeOf, READERS } from "../contract/operation";
import { problemSchema } from "../contract/problem";
import { activitySchema, statusSchema } from "../contract/status";
import { EVENTS_PATH } from "../contract/stream";

export type JsonSchema = z.core.JSONSchema.BaseSchema;
export type OpenApiDocument = ReturnType<typeof openApiDocument>;

type Content = Record<string, { schema: JsonSchema }>;

export interface OperationObject {
  operationId: string;
  summary: string;
  description?: string;
  tags: string[];
  security?: [];
  "x-roles": Operation["roles"];
  /** The field of the typed client's input that is sent as the whole body. */
  "x-document"?: string;
  parameters: { name: string; in: string; required: boolean; description?: string; schema: JsonSchema }[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, { description: string; content?: Content }>;
}

const INTRODUCTION =
  "Create swarms of cards, steer them, and read their results. Send `Authorization: Bearer TOKEN`: the owner's is " +
  "in `$MUSTER_HOME/token`, and `muster token` makes others. Bodies are JSON or YAML. In answers, times are " +
  "milliseconds since 1970 and durations are seconds. A refused request changes nothing.";

/** An operation is filed under the first word of its route, unless that word is here. */
const FILED_UNDER: Record<string, string> = {
  phases: "swarms",
  claims: "runs",
  delegation: "delegations",
  needs: "boards",
  me: "tokens",
  health: "server",
  status: "server",
  host: "server",
};

const DOWNLOAD: Content = { "application/octet-stream": { schema: { type: "string", format: "binary" } } };

export function openApiDocument() {
  const schemas = new Schemas();
  const paths: Record<string, Record<string, OperationObject>> = {};
  for (const name of operationNames) {
    const operation: Operation = contract[name];
    const path = operation.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [operation.method.toLowerCase()]: describe(name, operation, schemas) };
  }
  paths[EVENTS_PATH] = { get: describeEventStream(schemas) };
  const tags = new Set(Object.values(paths).flatMap((methods) => Object.values(methods).flatMap((one) => one.tags)));
  return {
    openapi: "3.1.0",
    info: { title: "Muster", version, description: INTRODUCTION, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: "/" }],
    security: [{ bearer: [] }],
    tags: [...tags].map((name) => ({ name })),
    paths,
    components: { schemas: schemas.named, securitySchemes: { bearer: { type: "http", scheme: "bearer" } } },
  };
}

function describe(operationId: string, operation: Operation, schemas: Schemas): OperationObject {
  const { properties = {}, required = [] } = schemas.of(operation.input, "input");
  const fields = Object.entries(properties as Record<string, JsonSchema>).map(([name, schema]) => ({
    name,
    schema,
    place: placeOf(operation, name),
  }));
  const parameters = fields
    .filter(({ place }) => place !== "body" && place !== "document")
    .map(({ name, place, schema: { description, ...schema } }) => ({
      name: place === "header" ? IDEMPOTENCY_HEADER : name,
      in: place,
      required: required.includes(name),
      description,
      schema,
    }));

  const inBody = fields.filter(({ place }) => place === "body");
  const fieldsSchema = {
    type: "object" as const,
    properties: Object.fromEntries(inBody.map(({ name, schema }) => [name, schema])),
    required: inBody.map(({ name }) => name).filter((name) => required.includes(name)),
  };
  const document = operation.document && { schema: schemas.of(operation.document.schema, "input") };
  const json = { "application/json": document ?? { schema: fieldsSchema } };
  const requestBody = {
    required: Boolean(document) || fieldsSchema.required.length > 0,
    content: { ...json, ...(document && { "application/yaml": document }) },
  };

  const content: Content =
    operation.output === FILE ? DOWNLOAD : { "application/json": { schema: schemas.of(operation.output, "output") } };
  return {
    operationId,
    summary: operation.description,
    tags: [tagOf(operation.path)],
    ...(operation.roles === "anyone" && { security: [] }),
    "x-roles": operation.roles,
    "x-document": operation.document?.field,
    parameters,
    ...((document || inBody.length > 0) && { requestBody }),
    responses: {
      [operation.creates ? 201 : 200]: { description: "Done.", content },
      ...(operation.mayBeEmpty && { 204: { description: "There was none." } }),
      default: problem(schemas),
    },
  };
}

function describeEventStream(schemas: Schemas): OperationObject {
  const message = z.union([eventSchema, statusSchema, activitySchema]);
  const content = { "text/event-stream": { schema: schemas.of(message, "output") } };
  const optional = (name: string, place: string, type: "integer" | "string", description: string) => ({
    name,
    in: place,
    required: false,
    description,
    schema: { type },
  });
  return {
    operationId: "streamEvents",
    summary: "Follow events as they are committed, along with live `activity` and `status` messages.",
    tags: [tagOf(EVENTS_PATH)],
    "x-roles": READERS,
    parameters: [
      optional("Last-Event-ID", "header", "integer", "Replay from after this event. 0 replays them all."),
      optional("after", "query", "integer", "The same, as a parameter."),
      optional("swarm", "query", "string", "Only this swarm's events."),
    ],
    responses: { 200: { description: "Server-sent events.", content }, default: problem(schemas) },
  };
}

function tagOf(path: string): string {
  const [, , word = ""] = path.split("/");
  return capitalize(FILED_UNDER[word] ?? word);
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
