import { tmpdir } from "node:os";
import { startTemporal } from "../../scripts/support/temporal-server.js";

/** One server does for all the tests that leave it running. Each has a queue of its own. */
export async function setup(project) {
  const temporal = await startTemporal({ home: tmpdir() });
  project.provide("temporalAddress", temporal.address);
  return temporal.kill;
}
