import { readFile } from "node:fs/promises";
import type { Server } from "node:http";
import { extname, join } from "node:path";
import type { HttpBindings } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import { isDirectory } from "../system/files";
import { installation } from "../system/installation";

export type App = Hono<{ Bindings: HttpBindings }>;

/** Whatever an agent's output smuggles into a page can load nothing from elsewhere, and send nothing there. */
const CONTENT_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'unsafe-inline'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join("; ");

/** Serves Next's static export. */
export function builtWebApp(): App {
  const root = installation.webApp;
  const app: App = new Hono();
  if (!isDirectory(root))
    return app.get("*", (context) => context.text("The web app is not built. Run `npm start`.", 503));

  app.get("*", (context, next) => {
    const named = context.req.path.startsWith("/_next/static/");
    context.header("Cache-Control", named ? "public, max-age=31536000, immutable" : "no-cache");
    context.header("Content-Security-Policy", CONTENT_POLICY);
    return next();
  });
  app.get("*", serveStatic({ root, rewriteRequestPath: fileOf }));
  return app.get("*", async (context) => context.html(await readFile(join(root, "404.html"), "utf8"), 404));
}

function fileOf(path: string): string {
  return extname(path) ? path : `${path.replace(/\/$/, "") || "/index"}.html`;
}

/** Embeds Next's development server, which reloads the page on each edit. */
export async function liveWebApp(httpServer: Server): Promise<App> {
  const { default: next } = await import("next");
  const server = next({ dev: true, dir: installation.root, httpServer });
  await server.prepare();
  const handle = server.getRequestHandler();
  const app: App = new Hono();
  return app.all("*", async ({ env }) => {
    await handle(env.incoming, env.outgoing);
    return RESPONSE_ALREADY_SENT;
  });
}
