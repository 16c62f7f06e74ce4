import { AUTOMATION } from "./automation";
import { CARDS } from "./cards";
import { CHANGES } from "./changes";
import { CONFIG } from "./config";
import { PLANNING } from "./planning";
import { READING } from "./reading";
import { SERVER } from "./server";
import { SWARMS } from "./swarms";
import type { Topic } from "./topic";
import { WORKERS } from "./workers";

/** They are kept apart from the contract because the web app loads that, and has no use for them. */
export const TOPICS: Topic[] = [
  ...SWARMS,
  ...CARDS,
  ...CHANGES,
  ...READING,
  ...PLANNING,
  ...WORKERS,
  ...AUTOMATION,
  ...CONFIG,
  ...SERVER,
];
