import { inMarkdown, type Passage } from "../../board/prose";
import { type JsonSchema, type OpenApiDocument, type OperationObject, openApiDocument } from "../openapi";
import { aboutAnswerField } from "./answer-fields";
import { partsOf } from "./fields";
import { OBJECTS, WRITTEN_OBJECTS } from "./objects";
import { TOPICS } from "./topics";
import type { RouteName } from "./topics/topic";

export interface Route extends OperationObject {
  method: string;
  path: string;
}

/** The OpenAPI document, with the long descriptions added. */
export function describedDocument(): OpenApiDocument {
  const document = openApiDocument();
  for (const operation of Object.values(document.paths).flatMap(Object.values)) describe(operation);
  for (const [name, schema] of Object.entries(document.components.schemas)) {
    schema.description ??= OBJECTS[name];
    if (!WRITTEN_OBJECTS[name]) describeFields(schema, [name], aboutAnswerField);
  }
  return document;
}

/** Its routes under their topics. */
export function topicsOf({ paths }: OpenApiDocument) {
  const all: Route[] = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method, path })),
  );
  return TOPICS.map(({ title, about = [], routes }) => ({
    title,
    about,
    routes: Object.keys(routes).flatMap((name) => all.filter(({ operationId }) => operationId === name)),
  }));
}

export function detailsOf({ operationId }: OperationObject): Passage[] {
  return topicOf(operationId)?.routes[operationId as RouteName] ?? [];
}

export function schemaIn(
  body: Pick<OperationObject["responses"][string], "content"> | undefined,
): JsonSchema | undefined {
  return Object.values(body?.content ?? {})[0]?.schema;
}

function topicOf(name: string) {
  return TOPICS.find(({ routes }) => name in routes);
}

function describe(operation: OperationObject): void {
  const { operationId, parameters, requestBody, responses } = operation;
  const { fields = {} } = topicOf(operationId) ?? {};
  const about = (path: string[]) => fields[path.join(".")] ?? fields[path.slice(1).join(".")];
  operation.description = inMarkdown(detailsOf(operation)) || undefined;
  for (const parameter of parameters) parameter.description ??= about([operationId, parameter.name]);
  describeFields(schemaIn(requestBody) ?? {}, [operationId], about);
  for (const answer of Object.values(responses))
    describeFields(schemaIn(answer) ?? {}, [operationId], aboutAnswerField);
}

function describeFields(
  schema: JsonSchema,
  path: string[],
  about: (path: string[], field: JsonSchema) => string | undefined,
): void {
  for (const part of partsOf(schema)) describeFields(part, path, about);
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    if (typeof field !== "object") continue;
    field.description ??= about([...path, name], field);
    describeFields(field, [...path, name], about);
  }
}
