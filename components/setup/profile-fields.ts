import { PERMISSIONS, PROGRAMS } from "@/components/profiles/settings";
import type { Profile } from "@/lib/board/profile";
import type { FieldSpec } from "./form/fields";

const TOOLS = { read: "Read files", write: "Write files", shell: "Run commands", delegate: "Delegate" };

const description: FieldSpec = { key: "description", label: "Description", wide: true };
const fallback: FieldSpec = {
  key: "fallback",
  label: "Falls back to",
  type: "list",
  hint: "Models in order, with commas between, or “none”.",
};
const prompt: FieldSpec = {
  key: "prompt",
  label: "Prompt",
  type: "prose",
  wide: true,
  placeholder: "Who it is, and how it works",
};
const promptFile: FieldSpec = {
  key: "promptFile",
  label: "File with its prompt",
  wide: true,
  hint: "In place of the prompt above. A relative path starts at the config.",
};
const CHILDREN_RUN = { false: "Side by side, while the parent goes on", true: "One at a time, while it waits" };
const budget: FieldSpec[] = [
  { key: "budget.tokens", label: "Tokens for each card", type: "number" },
  { key: "budget.usd", label: "Dollars for each card", type: "number" },
];
const ofProcesses: FieldSpec[] = [
  { key: "env", label: "Variables that it gets", type: "list", hint: "Their names, with commas between." },
  { key: "proxy", label: "Proxy" },
  { key: "queue", label: "Queue", hint: "Its cards then run on the machines that serve it." },
  { key: "stall", label: "Longest silence", type: "number", hint: "A run that is silent for longer is stopped." },
];
const ofAll: FieldSpec[] = [
  { key: "workers", label: "Cards at once", type: "number" },
  { key: "attempts", label: "Attempts", type: "number" },
  { key: "timeout", label: "Time limit", type: "number", hint: "Such as 90s, 10m or 1.5h." },
  { key: "check", label: "Check", hint: "A command that a handoff must pass." },
  { key: "delegates", label: "Delegates to", type: "list", hint: "Profiles, with commas between, or “none”." },
  {
    key: "delegation.sequential",
    label: "Its children run",
    type: "flag",
    options: { "": "As the defaults say", ...CHILDREN_RUN },
  },
  { key: "constraints", label: "Constraints", type: "prose", wide: true },
];

interface FormContext {
  endpoints: string[];
  /** Those that it has now, which may include MCP servers. */
  tools: string[];
}

/** The fields that most profiles of a kind set, and those that few do. */
export function profileFields(
  kind: Profile["kind"],
  { endpoints, tools }: FormContext,
): Record<"main" | "more", FieldSpec[]> {
  switch (kind) {
    case "model": {
      const hint = endpoints.length > 0 ? `Endpoints: ${endpoints.join(", ")}.` : "Add an endpoint first.";
      const servers = tools.filter((tool) => !Object.hasOwn(TOOLS, tool)).map((tool) => [tool, `Use ${tool}`]);
      const options = { ...TOOLS, ...Object.fromEntries(servers) };
      return {
        main: [
          { key: "model", label: "Model", placeholder: "endpoint/model", hint },
          fallback,
          {
            key: "tools",
            label: "Tools",
            type: "ticks",
            options,
            wide: true,
            hint: "Commands run in a sandbox, which hides your credentials.",
          },
          description,
          prompt,
        ],
        more: [promptFile, ...budget, { key: "maxTurns", label: "Turns", type: "number" }, ...ofProcesses, ...ofAll],
      };
    }
    case "acp":
      return {
        main: [
          { key: "agent", label: "Program", options: { ...PROGRAMS, "": "Another program" } },
          { key: "permissions", label: "Permissions", options: { "": "As the defaults say", ...PERMISSIONS } },
          {
            key: "acp",
            label: "Program and its arguments",
            type: "lines",
            wide: true,
            hint: "One on each line. Leave it empty to start a listed program in the usual way.",
          },
          { key: "model", label: "Model", placeholder: "The program’s own choice" },
          fallback,
          description,
          prompt,
        ],
        more: [promptFile, ...budget, ...ofProcesses, ...ofAll],
      };
    case "command":
      return {
        main: [{ key: "command", label: "Command", type: "code", required: true, wide: true }, description],
        more: [...ofProcesses, ...ofAll],
      };
    case "external":
      return {
        main: [description],
        more: [
          { key: "lease", label: "Lease", type: "number", hint: "The longest silence between a worker’s heartbeats." },
          ...ofAll,
        ],
      };
  }
}
