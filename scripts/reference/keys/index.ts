import { configPage } from "./config";
import { formatsPage } from "./formats";
import { limitsPage } from "./limits";
import { planPage } from "./plan";
import { projectPage } from "./project";
import { providersPage } from "./providers";
import { workerToolsPage } from "./workers";

export const KEY_PAGES = [planPage, configPage, projectPage, providersPage, workerToolsPage, formatsPage, limitsPage];
