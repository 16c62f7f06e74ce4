import { EXPERIMENT_BOARD, EXPERIMENT_SIZES, experimentSchema } from "../../../../lib/board/experiment";
import { bytes, figure, percent } from "../../../../lib/board/prose";
import { ALPHA } from "../../../../lib/features/experiments/statistics/intervals";
import { FEWEST_TRIALS } from "../../../../lib/features/experiments/statistics/verdict";
import { BUILT_IN_TEMPLATES } from "../../../../lib/features/templates/templates";
import { codeList } from "../../markdown";
import { prose } from "../../prose";
import { keySection } from "../section";

const experiment = keySection({
  title: "An experiment",
  intro: prose`
    An experiment is the file that \`muster compare\` takes. It is a document of its own, and its keys stand at its top
    level.

    \`\`\`yaml
    measure: time
    profile: coder
    tasks:
      - { goal: Add CSV export., dir: ../app, setup: npm ci, judge: hidden-tests, check: npm test }
    variants:
      - { name: single }
      - { name: team, template: orchestrator }
    \`\`\`

    Trials run one at a time, in rounds, and a different variant goes first in each round. Each trial is a swarm on the
    board \`${EXPERIMENT_BOARD}\`, with a fresh workspace that is kept under \`experiments\` in the home. The profiles
    are frozen at the start.`,
  prefix: "experiment: ",
  schema: experimentSchema,
  keys: {
    title: { default: "the variants' names" },
    measure: {
      details: prose`
        Each figure is a mean over all trials, failures included, with a ${percent(1 - ALPHA)} interval. That is
        Wilson's interval for success, and Student's over the rounds' means for the rest. Against the single agent,
        overhead is (turns − its turns) / its turns, and efficiency is success / (turns / its turns).

        The verdict compares each variant with the single agent, or else with the first variant. It uses Newcombe's or
        Welch's interval, with Bonferroni's correction. It comes only when every trial is in, and needs at least
        ${FEWEST_TRIALS} trials of each variant. "No detectable difference" does not mean that there is none, because a
        few trials show only large differences.`,
    },
    varies: {
      details: prose`
        Muster warns when the variants differ in anything else. Without this key, it warns when they differ in more than
        one thing. \`profile\` covers \`model\`, \`tools\`, \`prompt\` and \`limits\`, and \`sequential\` covers
        \`workers\`. \`shape\` is the phases and cards with their settings, and covers \`topology\`.

        Muster also warns when any of these happened:

        - Limits or endpoints changed between trials, or a fallback was used.
        - Trials timed out, stopped for a person, or were thrown away because somebody had a hand in them.
        - No trial passed, or the winner succeeded less often.
        - The profiles of an unfinished experiment are out of date.`,
    },
    trials: { type: `whole number from 1 to ${EXPERIMENT_SIZES.trials}` },
    profile: {},
    budget: { details: "It has the same keys as [a plan's `budget`](#budget), and is the same for every variant." },
    timeout: { details: "A trial that times out or stops for a person is cancelled, and is judged as it stands." },
    cancellation: {
      details:
        "These trials are round 0, and count towards no figure. A cancellation is clean if it leaves no process behind.",
    },
    tasks: {},
    variants: {},
  },
});

const task = keySection({
  title: "An experiment's task",
  prefix: "tasks[].",
  schema: experimentSchema.shape.tasks.element,
  keys: {
    name: { default: "`task-1`, `task-2` and so on" },
    goal: {},
    items: {
      details:
        "A template that takes items makes a card for each. Any other variant gets them as a list below the goal.",
    },
    dir: {
      details: prose`
        Muster copies the folder once, at the start, without \`.git\` and without what git ignores. The experiment does
        not start if git cannot say what it ignores, or if the folder has more than
        ${figure(EXPERIMENT_SIZES.sourceFiles)} files.

        \`muster compare\` also leaves out the experiment's own file, whose checks could give the answer away.`,
    },
    setup: { details: "If it fails, the experiment stops." },
    check: { details: "Exit code 0 is a success, whatever the swarm said of itself." },
    judge: {
      details: prose`
        Put all that the check relies on here, because agents can edit everything else in the workspace. The folder
        holds at most ${bytes(EXPERIMENT_SIZES.judgeBytes)}. A link in it is read as the file or folder that it leads
        to. The folder may lie inside \`dir\`, and is then left out of the copy.`,
    },
  },
});

const variant = keySection({
  title: "An experiment's variant",
  prefix: "variants[].",
  schema: experimentSchema.shape.variants.element,
  keys: {
    name: {},
    template: {
      details: `It is a template that you saved, or one of ${codeList(
        BUILT_IN_TEMPLATES.map(({ name }) => name),
        "or",
      )}.`,
    },
    plan: {
      details:
        "The plan's own `goal`, `dir`, `board` and `budget` give way to the experiment's. It cannot have `approve` or `review: true`, because nobody is there during a trial.",
    },
    profile: { default: "its plan's, or else the experiment's" },
    model: {},
    sequential: {},
    topology: {},
    workers: {},
    workspace: {
      default: "`dir`, unless its plan asks for worktrees",
      details: prose`
        Each worktree gets a copy of the ignored files that \`setup\` left, and the copying is part of the trial's time.
        If git cannot merge a trial's worktrees for the judge, the experiment stops and says why.

        A profile with a \`queue\` needs \`worktree\`, and a URL in \`temporal.gitRemote\`, so that the judge sees the
        files.`,
    },
  },
});

export const experimentSections = [experiment, task, variant];
