import type { Context } from "hono";
import { html, raw } from "hono/html";
import type { JsonSchema, OpenApiDocument } from "../openapi";
import { describedDocument, detailsOf, type Route, schemaIn, topicsOf } from "./document";
import { choicesOf, type Field, fieldList, fieldsOf, type Markup, passage, prose, typeOf } from "./fields";
import { STYLE } from "./style";

const CONTENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self'; frame-ancestors 'none'";

const EXAMPLE = `curl -H "Authorization: Bearer $MUSTER_TOKEN" -H 'Content-Type: application/yaml' \\
  --data-binary @plan.yaml "$MUSTER_URL/api/swarms?wait=60"`;

/** The OpenAPI document as one page, with no script and nothing fetched from elsewhere. */
export function answerReference(context: Context) {
  context.header("Content-Security-Policy", CONTENT_POLICY);
  return context.html(page(describedDocument()));
}

function page(document: OpenApiDocument): Markup {
  const { info, components } = document;
  const groups = topicsOf(document);
  const routes = groups.flatMap((group) => group.routes);
  const schemas = Object.entries(components.schemas).sort(([a], [b]) => a.localeCompare(b));
  const inputs = new Set(routes.map(({ requestBody }) => schemaIn(requestBody)?.$ref?.split("/").at(-1)));
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${info.title} API</title>
        <link rel="icon" href="/icon.svg">
        <style>${raw(STYLE)}</style>
      </head>
      <body>
        <nav aria-label="Contents">
          <a class="home" href="/"><img src="/icon.svg" alt="" width="22" height="22">${info.title}</a>
          ${groups.map(({ title, routes }) => html`<b>${title}</b>${routes.map((one) => link(one.operationId))}`)}
          <b>Schemas</b>${schemas.map(([name]) => link(name))}
        </nav>
        <main>
          <h1>HTTP API <small>${info.version}</small></h1>
          <p>${prose(info.description)} Every error is a ${link("Problem")}.</p>
          <pre>${EXAMPLE}</pre>
          <p>To generate a client, use <a href="/api/openapi.json">the OpenAPI document</a>.</p>
          ${groups.map(({ title, about, routes }) => html`<h2>${title}</h2>${about.map(passage)}${routes.map(operation)}`)}
          <h2>Schemas</h2>
          ${schemas.map(([name, schema]) => definition(name, schema, inputs.has(name)))}
        </main>
      </body>
    </html>`;
}

function operation(route: Route): Markup {
  const { operationId, method, path, summary, requestBody, responses } = route;
  const parameters = route.parameters.map(
    ({ name, description, schema, required, in: place }): Field => ({
      name,
      schema: { ...schema, description },
      notes: [place, ...(required && place !== "path" ? ["required"] : [])],
    }),
  );
  const answers = Object.entries(responses).filter(([status]) => status !== "default");
  return html`<article id="${operationId}">
    <header>
      <h3><span class="method ${method}">${method}</span> <a href="#${operationId}">${path}</a></h3>
      <span class="roles">${[route["x-roles"]].flat().join(" · ")}</span>
    </header>
    <p>${prose(summary)}</p>
    ${detailsOf(route).map(passage)}
    ${parameters.length > 0 && html`<section><h4>Parameters</h4>${fieldList(parameters, true)}</section>`}
    ${requestBody && part("Body", schemaIn(requestBody), true)}
    ${answers.map(([status, answer]) => part(`Answer ${status}`, schemaIn(answer), false))}
  </article>`;
}

function part(heading: string, schema: JsonSchema | undefined, isInput: boolean): Markup {
  const fields = schema ? fieldsOf(schema, isInput) : [];
  const type = schema && fields.length === 0 && html`<span class="type">${typeOf(schema)}</span>`;
  return html`<section><h4>${heading} ${type}</h4>${fieldList(fields, isInput)}</section>`;
}

function definition(name: string, schema: JsonSchema, isInput: boolean): Markup {
  const choices = choicesOf(schema);
  const parts = choices.map((choice, index) => part(index === 0 ? "Either" : "Or", choice, isInput));
  return html`<article id="${name}">
    <header><h3>${link(name)}</h3></header>
    ${schema.description && html`<p>${prose(schema.description)}</p>`}
    ${choices.length > 0 ? parts : part("Fields", schema, isInput)}
  </article>`;
}

function link(name: string): Markup {
  return html`<a href="#${name}">${name}</a>`;
}
