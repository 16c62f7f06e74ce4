import { eventsPage } from "./events";
import type { Page } from "./page";

export const PAGES: Page[] = [eventsPage];
