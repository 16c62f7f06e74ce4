import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { type HttpBindings, serve } from "@hono/node-server";
import { Hono } from "hono";
import { accessRoutes } from "./access";
import { Checks } from "./checks";
import { startEmulator } from "./emulator";
import { graphqlRoutes } from "./graphql";
import { Issues } from "./issues";
import { Origin } from "./origin";
import { pullRoutes } from "./pulls";
import { Traffic } from "./traffic";

export type Parts = Awaited<ReturnType<typeof startProxy>>;

/** The emulator behind what it lacks. A bare one gets nothing added, and its requests are only counted. */
export async function startProxy(bare: boolean) {
  const emulator = await startEmulator();
  const origin = new Origin();
  const [traffic, issues, checks] = [new Traffic(), new Issues(emulator), new Checks(emulator, origin)];
  traffic.etags = !bare;

  const app = new Hono<{ Bindings: HttpBindings }>().route("/", checks.logRoutes()).use(traffic.middleware);
  const additions = [
    accessRoutes(emulator),
    issues.routes(),
    pullRoutes(emulator, origin),
    checks.routes(),
    graphqlRoutes(emulator, issues),
  ];
  if (!bare) for (const routes of additions) app.route("/", routes);
  app.all("*", (c) => emulator.forward(c.req.raw));

  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false }) as Server;
  await once(server, "listening");
  const stop = async () => {
    server.close().closeAllConnections();
    await emulator.close();
    origin.remove();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, origin, traffic, issues, checks, stop };
}
