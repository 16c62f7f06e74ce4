import { prose } from "../../prose";
import { sectionsPage } from "../section";
import { endpointSections } from "./endpoints";
import { limitSections } from "./limits";
import { profileSections } from "./profiles";
import { sandboxSections } from "./sandbox";
import { temporalSections } from "./temporal";
import { topSection } from "./top";
import { webhookSections } from "./webhooks";
import { workSections } from "./work";

export const configPage = sectionsPage({
  file: "config.md",
  title: "Config keys",
  source: "lib/board/config.ts or scripts/reference/keys/config",
  intro: prose`
    The config is \`config.yaml\` in Muster's home. It is [read as a plan is](plan.md#how-files-are-read). A \`*\` in a
    key's path stands for a name that you choose.

    \`\`\`yaml
    limits: { workers: 8 }
    endpoints:
      local: { url: "http://127.0.0.1:8080/v1", requests: 1, free: true }
    defaults:
      model: local/qwen
    profiles:
      writer: { description: Drafts and edits documents., tools: [read, write] }
      coder: { agent: claude, workers: 2 }
      linter: { command: npm run lint }
    \`\`\`

    An edit applies without a restart. If an edit is faulty, the last good config stays in force, and the board and each
    new swarm say what is wrong and on which line. A key that has no effect gets a warning.`,
  sections: [
    topSection,
    ...profileSections,
    ...endpointSections,
    ...workSections,
    ...sandboxSections,
    ...limitSections,
    ...webhookSections,
    ...temporalSections,
  ],
});
