import type { Command } from "commander";
import type { Passage } from "../../../board/prose";
import { pathOf } from "../../json-command";
import { AGENTS } from "./agents";
import { AUTOMATION } from "./automation";
import { CONTROL } from "./control";
import { EDITING } from "./editing";
import { EXPERIMENTS } from "./experiments";
import { FORECASTS } from "./forecasts";
import { IMPORTING } from "./importing";
import { PLANNING } from "./planning";
import { PULL_REQUESTS } from "./pull-requests";
import { REPORTS } from "./reports";
import { REVIEWING } from "./reviewing";
import { RUNNING } from "./running";
import { SETUP } from "./setup";
import type { Details } from "./shared";
import { UPKEEP } from "./upkeep";
import { WATCHING } from "./watching";

/** Only `muster help COMMAND` and the reference load these, so they may import a figure from wherever it is enforced. */
export const DETAILS: Details = {
  ...SETUP,
  ...PLANNING,
  ...FORECASTS,
  ...IMPORTING,
  ...EDITING,
  ...EXPERIMENTS,
  ...RUNNING,
  ...WATCHING,
  ...REPORTS,
  ...REVIEWING,
  ...PULL_REQUESTS,
  ...CONTROL,
  ...AGENTS,
  ...AUTOMATION,
  ...UPKEEP,
};

export function detailsOf(command: Command): Passage[] {
  return DETAILS[pathOf(command)] ?? [];
}
