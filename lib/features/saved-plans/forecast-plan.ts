import { asWorked } from "../../board/fan-out";
import type { Handler } from "../../operations/call";
import { planContext } from "../../operations/check-request";
import { choiceIn } from "../../operations/place-choice";
import { requireProfile } from "../../operations/rights";
import { recordsOf } from "../../plan/records";
import { forecastSound } from "../forecast/handlers";
import { planNamed } from "./handlers";
import { SAMPLE_ISSUE, withIssues } from "./source";
import { checkAgain } from "./start-plan";

export const forecastSavedPlan: Handler<"forecastSavedPlan"> = async ({ name, ...asked }, call) => {
  call.config.fresh();
  const { plan, source } = planNamed(name, call);
  const context = { ...planContext(call, { starts: false }), choice: choiceIn(asked, call) };
  // An issue has an address, which asks for a worktree.
  const issue = source && { ...SAMPLE_ISSUE, url: "https://github.com" };
  const sound = checkAgain(name, issue ? withIssues(plan, [issue]) : plan, context);
  const { cards } = recordsOf(sound, "draft", { actor: call.actor, now: call.clock.now() });
  for (const { profile } of cards.flatMap(asWorked)) requireProfile(profile, call);
  const forecast = await forecastSound(sound, { brief: true, draft: true }, call);
  return { ...forecast, atLeast: forecast.atLeast || source !== null };
};
