import { eventTypeSchema } from "../../lib/board/event";
import { code, list } from "./markdown";
import type { Page } from "./page";

export const eventsPage: Page = {
  file: "events.md",
  title: "Events",
  source: "lib/board/event.ts",
  body: () => list(eventTypeSchema.options.map(code)),
};
