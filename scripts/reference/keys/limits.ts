import { COMMENT_CHARACTERS, COMMENTS_PER_AUTHOR } from "../../../lib/board/comment";
import { EXPERIMENT_SIZES } from "../../../lib/board/experiment";
import { MOST_CANDIDATES } from "../../../lib/board/fan-out";
import { MOST_ROUNDS } from "../../../lib/board/github";
import { BOUNDS, SIZES } from "../../../lib/board/limits";
import { MESSAGING } from "../../../lib/board/message";
import { IMPORT_SIZES } from "../../../lib/board/profile-import";
import { bytes, figure, seconds } from "../../../lib/board/prose";
import { MOST_FAULTS } from "../../../lib/board/refusal";
import { INPUT_SIZES } from "../../../lib/board/saved-plan";
import { TRASH_DAYS } from "../../../lib/board/trash";
import { HUGE_JSON } from "../../../lib/config/document/source";
import { LONGEST_PAGE } from "../../../lib/contract/inputs";
import { ITEM_BYTES, RESULTS_BYTES } from "../../../lib/dispatcher/fan-out/items";
import { MOST_ISSUES } from "../../../lib/features/github/issues/list";
import { MOST_CARDS_PER_PHASE, MOST_PHASES } from "../../../lib/features/planner/planner-card";
import { INPUT_CHARACTERS } from "../../../lib/runners/command/command-runner";
import { MOST_CHARACTERS } from "../../../lib/runners/script";
import { MOST_STDOUT } from "../../../lib/system/processes/run-process";
import { KEPT_TAIL_CHARACTERS } from "../../../lib/system/transcript-file";
import { table } from "../markdown";
import { prose } from "../prose";
import { sectionsPage, topic } from "./section";

type Row = [what: string, limit: string, past: string];

const limits = (title: string, rows: Row[], note?: string) =>
  topic(title, table(["What", "Limit", "Past it"], rows), note);

const characters = (most: number) => `${figure(most)} characters`;

const requests = limits(
  "Requests",
  [
    [
      "A request's body",
      bytes(SIZES.requestBytes),
      "413, as soon as the length is known. No body is read before its token is accepted.",
    ],
    ["Lists and objects in JSON", figure(SIZES.jsonContainers), "413, before it is parsed."],
    ["The depth of JSON", figure(SIZES.jsonDepth), "413, before it is parsed."],
    ["YAML", bytes(SIZES.yamlCharacters), "413, before it is parsed. Write it as JSON."],
    ["Values, marks and lines in YAML", figure(SIZES.yamlTokens), "413, before it is parsed."],
    ["YAML with its aliases written out", bytes(SIZES.yamlCharacters), "400, before they are written out."],
    ["Faults that are reported at once", figure(MOST_FAULTS), "The report says that there are more."],
    ["JSON whose faults are given by line", bytes(HUGE_JSON), "The faults are given by path."],
    ["A page of a list", `${figure(LONGEST_PAGE)} entries`, "400."],
    ["One wait", seconds(BOUNDS.waitSeconds), "The answer says how things stand."],
    ["A backup's download", bytes(SIZES.backupDownloadBytes), "413. Copy the file from the server's machine."],
  ],
  "YAML near its limit takes much more memory to parse than JSON does, so send large plans as JSON.",
);

const plans = limits("Plans and cards", [
  ["Cards in a swarm", figure(SIZES.cardsPerSwarm), "413."],
  ["Phases in a swarm", figure(SIZES.phasesPerSwarm), "413 for a plan, and 409 for one more phase."],
  ["A key or a name", characters(SIZES.keyCharacters), "400."],
  ["A title, a path or a glob", characters(SIZES.titleCharacters), "400."],
  ["A card's `url`", characters(SIZES.urlCharacters), "400."],
  ["Entries in `owns` or `protect`", figure(SIZES.globsPerCard), "400."],
  ["Candidates of `bestOf`", figure(MOST_CANDIDATES), "400."],
  ["The name of a saved plan, a schedule or an input", characters(INPUT_SIZES.nameCharacters), "400."],
  ["Inputs of a saved plan", figure(INPUT_SIZES.perPlan), "400."],
  ["The values of those inputs together", characters(INPUT_SIZES.charactersInAll), "400."],
  ["A planner's draft", `${MOST_PHASES} phases of ${MOST_CARDS_PER_PHASE} cards`, "The planner's attempt fails."],
  ["Attachments on a card", figure(SIZES.attachmentsPerCard), "The next is refused."],
  ["An attachment", bytes(SIZES.attachmentBytes), "It is refused."],
  ["A file's name", characters(SIZES.fileNameCharacters), "400."],
  ["A comment", characters(COMMENT_CHARACTERS), "It is refused. An import cuts it short."],
  ["Comments on a card by one author", figure(COMMENTS_PER_AUTHOR), "The next is refused."],
  ["Time in the trash", `${TRASH_DAYS} days`, "The entry is erased."],
]);

const TOO_MUCH = "A command's attempt fails. Any other worker is refused, and may hand off less.";

const runs = limits("Runs and their results", [
  ["A handoff", bytes(SIZES.handoffBytes), TOO_MUCH],
  ["The depth of a handoff's data", figure(SIZES.dataDepth), "The same."],
  [
    "A handoff's artifacts",
    `${figure(SIZES.artifactsPerHandoff)} files, ${bytes(SIZES.artifactBytes)} in all`,
    "The same.",
  ],
  ["A summary from standard output", characters(MOST_STDOUT), "The middle is left out."],
  ["Inputs on standard input", characters(INPUT_CHARACTERS), "The longest are cut. `MUSTER_BRIEFING` has them whole."],
  ["A run's transcript", bytes(SIZES.transcriptBytes), `Only the last ${characters(KEPT_TAIL_CHARACTERS)} are added.`],
  ["A check's log", characters(MOST_CHARACTERS), "The middle is left out."],
  ["An item of `each`", bytes(ITEM_BYTES), "The card fails."],
  [
    "The results of a card's items together",
    bytes(RESULTS_BYTES),
    "The card fails. Mark it done to go on without them.",
  ],
  [
    "One file's patch within a diff",
    bytes(SIZES.fileDiffBytes),
    "The file is listed without its patch. Ask for it by its path.",
  ],
  [
    "A whole diff, or one file that is asked for by its path",
    bytes(SIZES.diffBytes),
    "The largest patches are left out, or the one patch is cut.",
  ],
]);

const endings = limits(
  "What makes everything end",
  [
    ["Runs of a card that are lost", figure(BOUNDS.interruptions), "The card asks a person."],
    ["Deferrals with no known end", seconds(BOUNDS.deferralSeconds), "The card asks a person."],
    ["The pause before another attempt", seconds(BOUNDS.longestPauseSeconds), "It grows no longer."],
    ["Conflicts of a card", figure(BOUNDS.conflicts), "The card is blocked."],
    ["Cards of a profile that fail alike in a row", figure(BOUNDS.failuresAlike), "The profile rests."],
    [
      "An agent program's wait for a permission",
      seconds(BOUNDS.permissionHoldSeconds),
      "The program is ended, and resumes with the answer.",
    ],
    ["Rounds of work on a pull request", figure(MOST_ROUNDS), "The pull request is held for a person."],
  ],
  "The board always shows that one of these has been reached. A retry starts a card's counts again.",
);

const REFUSED = "It is refused.";

const messages = limits(
  "Messages",
  [
    ["A message or a note", characters(MESSAGING.characters), REFUSED],
    ["Messages from one card to another", figure(MESSAGING.roundsPerPair), REFUSED],
    ["Messages from one card", figure(MESSAGING.sentPerCard), REFUSED],
    ["Messages to one card", figure(MESSAGING.receivedPerCard), REFUSED],
    ["One wait for a message", seconds(MESSAGING.longestWait), REFUSED],
    ["A run's waits together", seconds(MESSAGING.waitingPerRun), "The run waits no more."],
    ["Notes from one author", figure(MESSAGING.notesPerAuthor), REFUSED],
    ["Notes in a swarm", figure(MESSAGING.notesPerSwarm), "Only people may add more."],
  ],
  "A card that reaches a bound is told to carry on with what it has. A retry starts its counts of sent messages again.",
);

const imports = limits("Imports", [
  ["A file of tasks, or an archive", bytes(SIZES.importBytes), REFUSED],
  ["Tasks in a file", figure(SIZES.cardsPerSwarm), REFUSED],
  ["Phases in a file", figure(SIZES.phasesPerSwarm), REFUSED],
  ["Dependencies in a file", figure(SIZES.importedDependencies), REFUSED],
  ["Comments on a task", figure(COMMENTS_PER_AUTHOR), "The card keeps the latest."],
  ["GitHub issues that match", figure(MOST_ISSUES), REFUSED],
  ["Files in an import of profiles", figure(IMPORT_SIZES.files), REFUSED],
  ["One of those files", bytes(IMPORT_SIZES.fileCharacters), REFUSED],
  ["Those files together", bytes(IMPORT_SIZES.totalCharacters), REFUSED],
]);

const experiments = limits("Experiments", [
  ["Trials of a variant on a task", figure(EXPERIMENT_SIZES.trials), REFUSED],
  ["Tasks", figure(EXPERIMENT_SIZES.tasks), REFUSED],
  ["Variants", figure(EXPERIMENT_SIZES.variants), REFUSED],
  ["Files in a task's `dir`", figure(EXPERIMENT_SIZES.sourceFiles), REFUSED],
  ["A task's `judge`", bytes(EXPERIMENT_SIZES.judgeBytes), REFUSED],
]);

export const limitsPage = sectionsPage({
  file: "limits.md",
  title: "Limits",
  source: "lib/board/limits.ts or scripts/reference/keys/limits.ts",
  intro: prose`
    These limits are fixed. Those that you can change are keys of [the config](config.md#limits-on-the-server) or of [a
    plan](plan.md#a-cards-bounds), and each [tool](worker-tools.md) lists its own. A number such as 413 is the status
    that the API answers with. A kilobyte is 1,024 bytes.`,
  sections: [requests, plans, runs, endings, messages, imports, experiments],
});
