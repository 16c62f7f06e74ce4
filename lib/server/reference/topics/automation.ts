import { see } from "../../../board/prose";
import { likeCommand, type Topic } from "./topic";

export const AUTOMATION: Topic[] = [
  {
    title: "Saved plans",
    fields: { name: "The saved plan's name.", board: "Only the plans of this board." },
    routes: {
      savePlan: [likeCommand("plans save")],
      listPlans: [],
      getPlan: [],
      forecastSavedPlan: [],
      startPlan: ["If the plan's `source` has no new issue, you get 409 with `nothingNew`."],
      deletePlan: [],
    },
  },
  {
    title: "Schedules",
    about: ["`muster schedules save` says when a schedule fires, and `muster schedules show` lists the outcomes."],
    fields: {
      name: "The schedule's name.",
      inputs: "The values of the plan's inputs.",
      board: "Only the schedules of this board.",
    },
    routes: {
      saveSchedule: [],
      editSchedule: [],
      listSchedules: [],
      getSchedule: [],
      listFirings: [],
      pauseSchedule: [],
      resumeSchedule: [],
      deleteSchedule: [],
    },
  },
  {
    title: "Webhooks",
    about: [see("config", "A webhook")],
    fields: {
      name: "The webhook's name.",
      webhook: "Only this webhook's deliveries.",
      state: "Only the deliveries in this state.",
    },
    routes: { listWebhooks: [], testWebhook: [], listDeliveries: [] },
  },
];
