import { Hono } from "hono";
import type { Emulator } from "./emulator";
import type { Issues } from "./issues";
import { OWNER, READ_ONLY_TOKEN } from "./people";
import type { Schemas } from "./rest";
import { tokenIn } from "./traffic";

const DRAFT_AFTER = { convertPullRequestToDraft: true, markPullRequestReadyForReview: false };

/** The three things that only GraphQL offers. It finds them by name, and parses no query. Errors come with a 200. */
export function graphqlRoutes(emulator: Emulator, issues: Issues) {
  return new Hono().post("/graphql", async (c) => {
    const { query, variables = {} } = await c.req.json<{ query: string; variables?: Record<string, unknown> }>();
    const fail = (type: string, message: string) => c.json({ data: null, errors: [{ type, message }] });
    const isNamed = ({ node_id }: { node_id: string }) => JSON.stringify(variables).includes(`"${node_id}"`);

    for (const [mutation, draft] of Object.entries(DRAFT_AFTER)) {
      if (!query.includes(mutation)) continue;
      if (tokenIn(c.req.raw) === READ_ONLY_TOKEN) return fail("FORBIDDEN", "Resource not accessible by this token");
      const pull = (await emulator.ask<Schemas["pull-request"][]>(OWNER, "GET pulls?per_page=100")).find(isNamed);
      if (!pull) return fail("NOT_FOUND", "Could not resolve to a node.");
      await emulator.ask(OWNER, `PATCH pulls/${pull.number}`, { draft });
      return c.json({ data: { [mutation]: { clientMutationId: null, pullRequest: { isDraft: draft } } } });
    }

    if (!query.includes("userContentEdits")) return fail("UNKNOWN", "The test server does not know this query.");
    const all = await emulator.ask<Schemas["issue"][]>(OWNER, "GET issues?state=all&per_page=100");
    const found = all.find((issue) => isNamed(issue) || Object.values(variables).includes(issue.number));
    if (!found) return fail("NOT_FOUND", "Could not resolve to an Issue.");
    const edits = issues.edits.get(found.number) ?? [];
    const [, end, count] = /userContentEdits\((first|last): *(\d+)/.exec(query) ?? [];
    if (!end) return fail("MISSING_PAGINATION_BOUNDARIES", "You must provide a `first` or `last` value.");
    const nodes = end === "first" ? edits.slice(0, Number(count)) : edits.slice(-Number(count));
    const issue = { userContentEdits: { totalCount: edits.length, nodes } };
    return c.json({ data: /\bnode\(/.test(query) ? { node: issue } : { repository: { issue } } });
  });
}
