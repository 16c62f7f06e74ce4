import { Hono } from "hono";
import type { Emulator } from "./emulator";
import { type Login, loginOf, mayWrite, OWNER, READ_ONLY_TOKEN, REPO, ROLES } from "./people";
import { refusal, type Schemas } from "./rest";
import { tokenIn } from "./traffic";

/** The emulator takes any token, lets anyone write, and has its own words for permissions. */
export function accessRoutes(emulator: Emulator) {
  return new Hono()
    .use(async (c, next) => {
      const token = tokenIn(c.req.raw);
      if (!loginOf(token)) return refusal(401, token ? "Bad credentials" : "Requires authentication");
      if (token === READ_ONLY_TOKEN && c.req.method !== "GET" && c.req.path !== "/graphql")
        return refusal(403, "Resource not accessible by personal access token");
      return next();
    })
    .get(`/repos/${REPO}/collaborators/:login/permission`, async (c) => {
      if (!mayWrite(callerOf(c.req.raw))) return refusal(403, "Must have push access to view collaborator permission.");
      const login = c.req.param("login");
      if (!(login in ROLES)) return refusal(404, `${login} is not a user`);
      // Anyone may read a public repository, and `permission` counts triage as reading.
      const role = ROLES[login as Login] ?? "read";
      const { user } = await emulator.ask<Permission>(OWNER, `GET collaborators/${OWNER}/permission`);
      const permission = role === "triage" ? "read" : role;
      return c.json({ permission, role_name: role, user: user && { ...user, login } } satisfies Permission);
    });
}

type Permission = Schemas["repository-collaborator-permission"];

/** Who sends a request that has been let in. */
export const callerOf = (request: Request): Login => loginOf(tokenIn(request)) ?? OWNER;
