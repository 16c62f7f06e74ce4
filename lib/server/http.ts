import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type Actor, DISPATCHER } from "../board/event";
import { SIZES } from "../board/limits";
import { Refusal } from "../board/refusal";
import { requireModestJson } from "../config/document/bulk";
import { jsonSchemaOf } from "../config/json-schema";
import { contract, operationNames } from "../contract";
import { APPROVERS, type Operation } from "../contract/operation";
import { toProblem } from "../contract/problem";
import { EVENTS_PATH } from "../contract/stream";
import { PROXY_PATH } from "../gateway/proxy/routes";
import type { Call } from "../operations/call";
import { forbid, isNarrowed, whenRevoked, withScope } from "../operations/rights";
import { Signal } from "../system/signal";
import { Access } from "./access";
import { type Answer, noteAnswers } from "./answers";
import { jobCalling } from "./calling-job";
import { answerEventStream } from "./event-stream";
import type { Metrics } from "./metrics";
import { answerOperation } from "./operation-route";
import { requireRole } from "./perform";
import type { Runtime } from "./runtime";
import type { App } from "./web-app";

interface Http {
  app: App;
  /** Ends the waits and streams that are open, each with its answer so far. */
  endWaits(): void;
}

export function createHttp(runtime: Runtime, ownerToken: string, webApp: App): Http {
  const app: App = new Hono();
  const access = new Access(runtime, ownerToken);
  const open = new Set<AbortController>();
  const answered = new Signal<Answer>();
  let metrics: Promise<Metrics> | undefined;

  function callOf({ env }: Context<{ Bindings: HttpBindings }>, actor: Actor): Call {
    const controller = new AbortController();
    open.add(controller);
    const call = withScope({ ...runtime, actor, signal: controller.signal });
    const stopWatching = (call.scope || actor.role === "run") && whenRevoked(call, () => controller.abort());
    env.outgoing.once("close", () => {
      if (stopWatching) stopWatching();
      open.delete(controller);
      controller.abort();
    });
    return call;
  }

  app.use(noteAnswers(runtime, answered), access.refuseStrangers, (context, next) => {
    context.header("X-Content-Type-Options", "nosniff");
    context.header("Referrer-Policy", "no-referrer");
    context.header("Cache-Control", "no-store");
    return next();
  });
  const limit = bodyLimit({ maxSize: SIZES.requestBytes, onError: refuseSize });
  // A file of tasks travels in base64, which is a third longer.
  const importLimit = bodyLimit({ maxSize: 1.4 * SIZES.importBytes, onError: refuseSize });
  /** A body of no stated length is read here, up to the limit. */
  const measure = (context: Context) =>
    (context.req.path.startsWith(contract.importPlan.path) ? importLimit : limit)(context, async () => {});

  for (const name of operationNames) {
    const { method, path, roles, outlivesRun, unrationed }: Operation = contract[name];
    app.on(method, path, async (context) => {
      const actor = roles === "anyone" ? DISPATCHER : access.admit(context, { outlivesRun, unrationed });
      const call = callOf(context, actor);
      requireRole(roles, actor.role);
      if (method === "POST") await measure(context);
      return answerOperation(name, context, call);
    });
  }
  app.get(EVENTS_PATH, (context) =>
    answerEventStream(context, callOf(context, access.admit(context)), runtime.dispatcher.supervisor.activity),
  );
  app.get("/api/openapi.json", async (context) =>
    context.json((await import("./reference/document")).describedDocument()),
  );
  app.get("/api/schemas/:file", (context) =>
    context.json(jsonSchemaOf(context.req.param("file").replace(/\.json$/, ""))),
  );
  app.get("/api/docs", async (context) => (await import("./reference/page")).answerReference(context));
  app.all("/api/*", ({ req }) => {
    throw new Refusal("not_found", `There is no route ${req.method} ${req.path}. /api/docs lists them all.`);
  });

  app.get("/metrics", async (context) => {
    const { actor, scope } = callOf(context, access.admit(context));
    requireRole(APPROVERS, actor.role);
    if (isNarrowed(scope)) forbid("Metrics cover every board and profile. Use a token that is not narrowed.");
    metrics ??= import("./metrics").then(({ startMetrics }) => startMetrics(runtime, answered));
    const { read, contentType } = await metrics;
    return context.body(await read(), 200, { "Content-Type": contentType });
  });

  app.all("/mcp", async (context) => {
    const call = callOf(context, access.admit(context));
    if (context.req.method === "POST") {
      await measure(context);
      requireModestJson(await context.req.raw.clone().text());
    }
    return (await import("./mcp-route")).answerMcp(context.req.raw, call, runtime);
  });
  app.post(`${PROXY_PATH}/*`, async (context) => {
    jobCalling(context.req.raw.headers, runtime);
    await measure(context);
    return (await import("./proxy-route")).answerProxy(context, runtime);
  });

  app.post("/sign-out", access.signOut);
  app.get("*", access.signIn);
  app.route("/", webApp);
  app.onError((error, context) => answerProblem(runtime.store.explain(error), context));
  return {
    app,
    endWaits() {
      for (const controller of open) controller.abort();
    },
  };
}

function refuseSize(): never {
  throw new Refusal("too_large", `The request is over ${SIZES.requestBytes / 1024 / 1024} MB. Send less at a time.`);
}

function answerProblem(error: Error, context: Context): Response {
  const problem = toProblem(error);
  if (problem.status === 500 && error.name !== "AbortError") console.error(error);
  if (problem.status === 401) context.header("WWW-Authenticate", "Bearer");
  const headers = { "Content-Type": "application/problem+json" };
  return context.body(JSON.stringify(problem), problem.status as ContentfulStatusCode, headers);
}
