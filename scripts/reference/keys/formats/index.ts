import { prose } from "../../prose";
import { sectionsPage } from "../section";
import { archiveTopic } from "./archive";
import { backupTopic } from "./backup";
import { exportTopic } from "./exports";
import { profileTopic } from "./profiles";
import { taskTopics } from "./tasks";

export const formatsPage = sectionsPage({
  file: "formats.md",
  title: "File formats",
  source: "the importers in lib/features/import-tasks/formats, or scripts/reference/keys/formats",
  intro: prose`
    \`muster import\` tells a file's kind from its content. Tasks become a draft swarm, subagents and a Hermes config
    become profiles, and an archive becomes swarms with their history. Nothing runs until you start it.
    [Limits](limits.md#imports) has the largest sizes.

    Muster reads text as UTF-8, as UTF-16 if it has a byte-order mark, and otherwise as Windows-1252, with any line
    ending. It does not detect other encodings, so name one, as in \`--encoding shift_jis\`. It refuses a workbook, a
    document or a PDF, and says what to save it as.`,
  sections: [...taskTopics, profileTopic, exportTopic, archiveTopic, backupTopic],
});
