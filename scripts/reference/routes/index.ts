import { describedDocument, topicsOf } from "../../../lib/server/reference/document";
import { heading, linkTo, table } from "../markdown";
import type { Page } from "../page";
import { passages, ROUTES } from "../prose";
import { CONVENTIONS, conventions } from "./conventions";
import { metrics } from "./metrics";
import { objects } from "./objects";
import { routeSection } from "./route";

export const routesPage: Page = {
  file: ROUTES,
  title: "HTTP API",
  source: "lib/contract and lib/server/reference",
  body() {
    const document = describedDocument();
    const topics = topicsOf(document);
    const { schemas } = document.components;
    const links = (titles: string[]) => titles.map((title) => linkTo(title)).join(", ");
    return [
      "The web app and the command line use this API and nothing else. A running server has this reference at `/api/docs`, and an OpenAPI 3.1 document at `/api/openapi.json`.",
      table(
        ["Section", "Contents"],
        [
          [linkTo("Conventions"), links(CONVENTIONS)],
          ...topics.map(({ title, routes }) => [linkTo(title), links(routes.map(({ operationId }) => operationId))]),
          [linkTo("Metrics"), "What `GET /metrics` gives Prometheus"],
          [linkTo("Objects"), "The fields of the answers"],
        ],
      ),
      conventions(),
      topics.map(({ title, about, routes }) => [
        heading(2, title),
        passages(about, ROUTES),
        routes.map((route) => routeSection(route, schemas)),
      ]),
      metrics(),
      objects(schemas),
    ];
  },
};
