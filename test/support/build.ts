import { builds } from "../../scripts/support/builds.js";

/** The command line and the helper process run from the bundle. */
export const setup = builds.server;
