import type { Importer } from "../importer";
import { backlog } from "./backlog";
import { beads } from "./beads";
import { csv } from "./csv";
import { githubIssues } from "./github";
import { hermes } from "./hermes";
import { checklist, specKit } from "./markdown";
import { musterPlan } from "./muster";
import { taskMaster } from "./task-master";

/** The first that recognises a file reads it. Checklists are last, because any other format may quote one. */
export const IMPORTERS: Importer[] = [
  hermes,
  backlog,
  taskMaster,
  githubIssues,
  beads,
  musterPlan,
  csv,
  specKit,
  checklist,
];
