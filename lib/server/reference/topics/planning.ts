import { figure } from "../../../board/prose";
import { MOST_CARDS_IN_PLACE } from "../../../features/forecast/timing";
import { likeCommand, type Topic } from "./topic";

const CWD = "The directory to work in when neither the plan nor its board names one.";

export const PLANNING: Topic[] = [
  {
    title: "Templates and the planner",
    fields: {
      name: "The template's name.",
      description: "What the template is for. Default: the swarm's title.",
      goal: "What the swarm is for.",
      board: "The board to put the draft on.",
    },
    routes: {
      startPlanning: [likeCommand("draft")],
      getPlanning: [],
      listTemplates: ["Only the owner sees the saved ones."],
      fillTemplate: [likeCommand("new")],
      saveTemplate: [likeCommand("templates save")],
      deleteTemplate: [],
      getSwarmPlan: [],
      previewReuse: [],
      rerunSwarm: [likeCommand("rerun")],
    },
  },
  {
    title: "Forecasts",
    about: [
      `\`muster plan\` explains the figures and the advice. A forecast of more than ${figure(MOST_CARDS_IN_PLACE.advised)} cards, or a brief one of more than ${figure(MOST_CARDS_IN_PLACE.brief)}, runs in a thread so that the server goes on starting cards. Such forecasts run one at a time.`,
    ],
    fields: {
      board: "The board for a plan that names none.",
      base: "The directory that a relative `dir` starts from. Default: the board's.",
      cwd: CWD,
      edits: "The `edits` of one piece of advice.",
    },
    routes: { forecastPlan: [], rewritePlan: [], getForecast: [], applyAdvice: [] },
  },
  {
    title: "Importing and exporting",
    about: ["See `muster import` and `muster export`."],
    fields: {
      title: "The draft's title. Default: the title in the file, or the file's name.",
      board: "The board to put the draft on.",
      name: "The board's name.",
    },
    routes: {
      importPlan: [
        "With no `path`, a file is known by its name, and must also share half its tasks with the earlier import to update that draft.",
      ],
      previewImport: [],
      previewColumns: [],
      fetchIssues: [],
      exportSwarm: ["A token that is limited to some profiles may not export."],
      exportBoard: [],
      importArchive: ["In the event stream, the import begins with `board.imported`."],
    },
  },
  {
    title: "Experiments",
    about: [likeCommand("compare")],
    routes: {
      startExperiment: [],
      listExperiments: [],
      getExperiment: [],
      exportExperiment: [],
      pauseExperiment: [],
      resumeExperiment: [],
      cancelExperiment: [],
      rerunExperiment: [],
      deleteExperiment: [],
    },
  },
];
