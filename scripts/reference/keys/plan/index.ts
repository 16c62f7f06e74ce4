import { prose } from "../../prose";
import { sectionsPage } from "../section";
import { cardSections } from "./card";
import { checkTopics } from "./checks";
import { experimentSections } from "./experiment";
import { gitTopic } from "./git";
import { phaseSection } from "./phase";
import { savedSections } from "./saved";
import { swarmSections } from "./swarm";
import { syntaxTopic } from "./syntax";

export const planPage = sectionsPage({
  file: "plan.md",
  title: "Plan keys",
  source: "lib/board/plan.ts, lib/board/card-keys.ts or scripts/reference/keys/plan",
  intro: prose`
    A plan is a YAML or JSON document that describes a swarm. Muster checks the whole plan before it stores any of it,
    and reports all the faults together, each with its line.

    \`\`\`yaml
    title: Release
    dir: .
    phases:
      - name: Check
        cards:
          - { key: build, run: npm run build }
          - { key: test, run: npm test, after: [build], attempts: 2 }
      - name: Ship
        approve: true
        cards:
          - { key: publish, run: npm publish, timeout: 5m }
    \`\`\`

    A duration is a number of seconds, or text such as \`90s\`, \`10m\` or \`1h 30m\`. Every key is optional unless it
    is marked as required.`,
  sections: [
    ...swarmSections,
    phaseSection,
    ...cardSections,
    ...savedSections,
    ...experimentSections,
    ...checkTopics,
    gitTopic,
    syntaxTopic,
  ],
});
