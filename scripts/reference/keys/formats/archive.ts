import { ARCHIVE_FORMAT, archiveSchema } from "../../../../lib/board/archive";
import { SIZES } from "../../../../lib/board/limits";
import { bytes } from "../../../../lib/board/prose";
import { SHORTEST } from "../../../../lib/config/secrets";
import { code, table } from "../../markdown";
import { prose } from "../../prose";
import { shapeTable, topic } from "../section";

const FIELDS = shapeTable(archiveSchema, {
  format: `It is always \`"${ARCHIVE_FORMAT}"\`.`,
  version: "Muster refuses a newer version.",
  board: "The board's name.",
  defaults: "For a whole board, its `dir` and `profile`.",
  leftOut: "Each file that is not in the archive, with the reason `too_large` or `missing`.",
  policies: "The profiles, named checks and delegation settings that the swarms froze.",
  swarms: "Each swarm's settings and status, with the lists below. A loose card is a swarm of one.",
});

const SWARM = archiveSchema.shape.swarms.element;

const LISTS = {
  phases: "The phases, in order.",
  cards: "Each card, children included, with its handoff, verifications, comments, feedback, attachments and commits.",
  dependencies: "Which card comes after which.",
  runs: "Each run, with its outcome and measures.",
  batches: "Each call that delegated.",
  usage: "Each model request, with its tokens and cost.",
  holdups: "What cards that were due to start waited for.",
  messages: "The messages of a hybrid swarm.",
  notes: "The notes of a hybrid swarm.",
  events: "The swarm's activity.",
  files: "Briefings, transcripts, artifacts and attachments, as text or base64.",
} satisfies { [Key in keyof typeof SWARM.shape]?: string };

const LIST_TABLE = table(
  ["List in a swarm", "Holds"],
  Object.entries(LISTS).map(([name, holds]) => [code(name), holds]),
);

export const archiveTopic = topic(
  "Archives",
  prose`
    An archive is one document of strict JSON, in which times are milliseconds since 1970. \`Archive\` in
    \`/api/openapi.json\` gives every field.

    ${FIELDS}

    ${LIST_TABLE}

    An archive is never larger than an import may be, which is ${bytes(SIZES.importBytes)}. Files go in smallest first,
    and the export warns of those that did not fit. If the records alone are too large, the export is refused. Export a
    board's swarms one at a time then.

    ### What an archive leaves out

    It has no workspaces, git branches, resumable conversations or permissions that were granted to agents. It has no
    config, saved plans, templates, schedules, experiments or trash.

    It has no token, hash of a token or key, and only the origin of an endpoint's address. The export masks again those
    secrets in the server's variables that have ${SHORTEST.underAnyName} characters or more, which covers what an
    earlier release stored. Muster cannot recognise any other secret in a prompt, a command or a transcript.

    ### Importing an archive

    Only the owner imports, and the archive comes in whole or not at all. A board that does not exist is created, and
    one that exists keeps its settings.

    A finished swarm has the same ids, result, report, timeline and activity as before. It exports as the same document,
    unless files were left out. Events, messages and notes get this home's numbers, and files get its paths. Briefings
    stay word for word.

    | If | Then |
    | - | - |
    | The home already has the swarm | It is skipped and reported, even if the two differ. \`--copy\` imports a copy. |
    | The swarm was running, was paused or needed you | It is paused until \`muster resume\`, and then goes on under the policy that it froze. |
    | It was a draft, done, failed, cancelled or shelved | It stays so. |
    | A run was live | The run is interrupted, as by a crash, and uses no attempt. |
    | Its directory is not on this machine | The import warns. The history reads as before. Restore the path before any card runs again. |
    | Its branch is not in the repository | The import warns. Fetch \`muster/ID\` to see diffs, merge or go on. |
    | A loose card came after a card that is not here | That dependency is dropped, with a warning. |

    A copy has new ids, and the same history and directory, so its spending is counted again. It has no git branch until
    you run the \`git branch\` command that the import prints.

    Imported history fires no webhook, counts against no token's daily budget, and does not feed forecasts. A swarm
    still belongs to its creator by name, so an agent's token with that name controls it.

    ### Commands in an archive

    Without \`--allow-commands\`, Muster refuses an archive that has commands, and lists them. Even a finished swarm
    needs this consent, because it can be retried or run again. These count as commands:

    - A card's \`run\` and \`check\`, and a swarm's \`setup\` and \`check\`.
    - A \`sandbox\` setting on a swarm, a card or a profile.
    - The named checks of the frozen policy.
    - In each frozen profile, whether it was used or not: its command, check or agent program, a \`shell\` or MCP tool,
      a \`proxy\`, and the names in \`env\`.`,
);
