import { eventsPage } from "./events";
import { KEY_PAGES } from "./keys";
import type { Page } from "./page";

export const PAGES: Page[] = [eventsPage, ...KEY_PAGES];
