import { commandsPage } from "./commands";
import { environmentPage } from "./environment";
import { eventsPage } from "./events";
import { KEY_PAGES } from "./keys";
import { mcpToolsPage } from "./mcp-tools";
import type { Page } from "./page";
import { routesPage } from "./routes";

export const PAGES: Page[] = [commandsPage, routesPage, mcpToolsPage, eventsPage, environmentPage, ...KEY_PAGES];
