import type { components } from "@octokit/openapi-types";
import { type Login, REPO, tokenOf } from "./people";

export type Schemas = components["schemas"];

/** Calls a route of the repository, such as "POST issues", as someone. */
export type Ask = <Answer = unknown>(as: Login, route: string, body?: object) => Promise<Answer>;

/** Marks the test's own requests, which are neither counted nor broken. */
export const BY_TEST = "x-by-test";

export function askerOf(url: string): Ask {
  return async (as, route, body) => {
    const [method, path] = route.split(" ");
    const response = await fetch(`${url}/repos/${REPO}/${path}`, {
      method,
      headers: { authorization: `token ${tokenOf(as)}`, "content-type": "application/json", [BY_TEST]: "1" },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${route} as ${as} gave ${response.status}: ${text}`);
    return JSON.parse(text || "null");
  };
}

export function refusal(status: number, message: string, headers: Record<string, string> = {}): Response {
  const body: Schemas["basic-error"] = { message, status: String(status) };
  return Response.json(body, { status, headers });
}

export function invalid(error: NonNullable<Schemas["validation-error"]["errors"]>[number]): Response {
  const body: Schemas["validation-error"] = { message: "Validation Failed", documentation_url: "", errors: [error] };
  return Response.json(body, { status: 422 });
}

/** Changes what a successful answer holds, be it one thing or a list of them. */
export async function amended<Item>(response: Response, amend: (item: Item) => Item | Promise<Item>) {
  if (!response.ok) return response;
  const body: Item | Item[] = await response.json();
  return Response.json(await (Array.isArray(body) ? Promise.all(body.map(amend)) : amend(body)), response);
}
