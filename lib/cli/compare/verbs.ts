import { EXIT } from "../exit";
import { type OutputOptions, perform } from "../output";
import { howToUndo } from "../trash/hint";
import { resume } from "./compare";
import { describeProgress } from "./describe";
import { experimentInstead } from "./find";

type ExperimentVerb = "pause" | "resume" | "cancel" | "delete";

/** Takes over from a command that has found no swarm or card of that name. Returns the exit code. */
export async function onExperiment(
  verb: ExperimentVerb,
  name: string,
  error: unknown,
  options: OutputOptions,
): Promise<number> {
  const id = await experimentInstead(name, error);
  if (verb === "resume") return resume(id, options);
  await perform(options, async (client) => {
    if (verb === "delete") {
      const result = await client.deleteExperiment({ id });
      return { result, sentence: `Deleted the experiment "${result.title}". ${howToUndo(id)}` };
    }
    const result = await (verb === "pause" ? client.pauseExperiment({ id }) : client.cancelExperiment({ id }));
    return { result, sentence: `The experiment "${result.title}" is ${describeProgress(result)}.` };
  });
  return EXIT.done;
}
