import { messageOf } from "../../../board/refusal";
import { Sender } from "../../../fleet/temporal/sender";
import type { RunnerHost } from "../../../runners/environment";
import { type Finding, fine, problem } from "./finding";

export async function checkTemporal({ config, home, env }: RunnerHost): Promise<Finding> {
  const settings = config().temporal;
  if (!settings) return problem('The config names no Temporal server. Add "temporal: { address: HOST:PORT }".');
  const sender = new Sender(home, env);
  try {
    await sender.probe(settings);
    return fine(`Temporal answers at ${settings.address}.`);
  } catch (error) {
    return problem(messageOf(error));
  } finally {
    sender.close();
  }
}
