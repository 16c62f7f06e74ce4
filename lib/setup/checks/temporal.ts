import { messageOf } from "../../board/refusal";
import { Courier } from "../../fleet/temporal/courier";
import type { Machine } from "../../runners/environment";
import { type Finding, fine, problem } from "./finding";

export async function checkTemporal({ config, home, env }: Machine): Promise<Finding> {
  const settings = config().temporal;
  if (!settings) return problem('The config names no Temporal server. Add "temporal: { address: HOST:PORT }".');
  const courier = new Courier(home, env);
  try {
    await courier.probe(settings);
    return fine(`Temporal answers at ${settings.address}.`);
  } catch (error) {
    return problem(messageOf(error));
  } finally {
    courier.close();
  }
}
