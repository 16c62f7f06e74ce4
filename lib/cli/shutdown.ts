import type { Server } from "../server/server";

/** Closes the server on a signal. Should the process be killed instead, its helper ends the workers. */
export function closeOnSignal(server: Server): void {
  const close = async () => {
    await server.close();
    process.exit(0);
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, close);
}
