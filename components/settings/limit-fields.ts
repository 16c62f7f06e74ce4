import type { FieldSpec } from "@/components/setup/form/fields";
import { DEFAULTS } from "@/lib/board/limits";

export const LIMITS: FieldSpec[] = [
  {
    key: "workers",
    label: "Workers",
    placeholder: String(DEFAULTS.workers),
    hint: "Cards that run at once, across all boards.",
  },
  {
    key: "tools",
    label: "Tool calls",
    placeholder: String(DEFAULTS.tools),
    hint: "Those of the built-in agent that run at once.",
  },
  {
    key: "reviews",
    label: "Waiting reviews",
    placeholder: "No limit",
    hint: "With this many waiting, no card that needs your review starts.",
  },
  {
    key: "freeMemory",
    label: "Memory to keep free",
    placeholder: "A tenth of it",
    hint: "Such as 2GB. No run starts that would leave less. 0 turns it off.",
  },
  {
    key: "freeDisk",
    label: "Disk to keep free",
    placeholder: "1GB",
    hint: "No worktree is made that would leave less. 0 turns it off.",
  },
  {
    key: "requestsPerMinute",
    label: "API requests",
    placeholder: DEFAULTS.requestsPerMinute.toLocaleString("en"),
    hint: "In a minute, by each token but the home’s own.",
  },
].map((field) => ({ ...field, type: "number", wide: true }));

export const DELEGATION: FieldSpec[] = [
  {
    key: "maxDepth",
    label: "Depth",
    type: "number",
    placeholder: String(DEFAULTS.maxDepth),
    hint: "Generations of children. 0 turns delegation off.",
  },
  {
    key: "maxBatch",
    label: "Tasks in one call",
    type: "number",
    placeholder: String(DEFAULTS.maxBatch),
    hint: "The most children that an agent makes at once.",
  },
  {
    key: "maxCards",
    label: "Cards in one swarm",
    type: "number",
    placeholder: String(DEFAULTS.maxCards),
    hint: "Past this many, a parent waits for a person.",
  },
  {
    key: "sequential",
    label: "Children run",
    type: "flag",
    options: { "": "Side by side", true: "One at a time" },
    hint: "Whether the children of one parent may overlap.",
  },
  {
    key: "model",
    label: "Children’s model",
    placeholder: "Their parent’s",
    hint: "For a child that names no profile.",
  },
  {
    key: "fallback",
    label: "Children fall back to",
    type: "list",
    placeholder: "Not set",
    hint: "Models to try in turn, such as “a/large, b/small”, or “none”.",
  },
];

export const RETENTION: FieldSpec[] = [
  { key: "shelve", label: "Shelve after", hint: "Such as 30d. A shelved swarm can be read, and brought back." },
  { key: "logs", label: "Delete logs after", hint: "Transcripts and briefings, of swarms that are done or shelved." },
  { key: "events", label: "Delete events after", hint: "Those about their cards. Reports then lack some waits." },
  {
    key: "workspaces",
    label: "Delete workspaces after",
    hint: "Only those whose work is on a branch or in artifacts.",
  },
].map((field) => ({ ...field, placeholder: "Never", wide: true }));
