import { createEmulator } from "emulate";
import { LOGINS, OWNER, READ_ONLY_TOKEN, REPO, ROLES, tokenOf } from "./people";
import { askerOf } from "./rest";

export type Emulator = Awaited<ReturnType<typeof startEmulator>>;

/** The `emulate` package on loopback, with the users and their one repository. */
export async function startEmulator() {
  const emulator = await createEmulator({
    service: "github",
    port: 0,
    seed: {
      tokens: Object.fromEntries(LOGINS.map((login) => [tokenOf(login), { login, scopes: ["repo"] }])),
      github: { users: LOGINS.map((login) => ({ login })), repos: [{ owner: OWNER, name: REPO.split("/")[1] }] },
    },
  });
  const url = `http://127.0.0.1:${new URL(emulator.url).port}`;
  const ask = askerOf(url);
  for (const login of LOGINS) {
    const role = ROLES[login];
    if (role === undefined || role === "admin") continue;
    const permission = { write: "push", triage: "triage", read: "pull" }[role];
    await ask(OWNER, `PUT collaborators/${login}`, { permission });
  }

  const addressed = (text: string, request: Request) =>
    text.replaceAll(emulator.url, url).replaceAll(url, new URL(request.url).origin);

  return {
    ask,
    close: () => emulator.close(),

    /** Answers with what was asked of the emulator. As in `forward`, its addresses then point at the proxy. */
    answer: (request: Request, body: object) => Response.json(JSON.parse(addressed(JSON.stringify(body), request))),

    /** Passes a request on, with another body if one is given. */
    async forward(request: Request, body?: object): Promise<Response> {
      const { pathname, search } = new URL(request.url);
      const authorization = request.headers.get("authorization")?.replace(READ_ONLY_TOKEN, tokenOf(OWNER));
      const response = await fetch(url + pathname + search, {
        method: request.method,
        headers: { "content-type": "application/json", ...(authorization && { authorization }) },
        body: body ? JSON.stringify(body) : (await request.text()) || undefined,
      });
      const kept = [...response.headers].filter(([name]) => /^(content-type|link|x-ratelimit-.*)$/.test(name));
      const headers = kept.map(([name, value]): [string, string] => [name, addressed(value, request)]);
      return new Response(addressed(await response.text(), request) || null, { status: response.status, headers });
    },
  };
}
