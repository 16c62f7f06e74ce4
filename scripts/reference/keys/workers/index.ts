import { prose } from "../../prose";
import { sectionsPage } from "../section";
import { builtInTopic } from "./built-in-agent";
import { commandTopic } from "./command";
import { secretTopics } from "./secrets";
import { toolTopics } from "./tools";

export const workerToolsPage = sectionsPage({
  file: "worker-tools.md",
  title: "Worker tools",
  source: "the tools in lib/runners, or scripts/reference/keys/workers",
  intro: prose`
    This page lists the tools that an agent is given, and what a command gets and gives back. Each tool's first lines
    are the description that the model reads. A call that fails does not fail the card: the agent is told why, and how
    to correct the call.`,
  sections: [...toolTopics, builtInTopic, commandTopic, ...secretTopics],
});
