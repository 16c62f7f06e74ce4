import { OutOfDate } from "../../board/out-of-date";
import type { InputOf } from "../../contract";
import type { SwarmResult } from "../../contract/views";
import { connect } from "../connect";
import { EXIT } from "../exit";
import { findSwarmId } from "../find";
import { type OutputOptions, print } from "../output";
import { workNotTaken } from "../run/result";
import { printable } from "../terminal";
import { withNotice } from "./notice";

type MergeOptions = OutputOptions & Omit<InputOf<"mergeSwarm">, "id">;

export async function merge(name: string, { json, ...options }: MergeOptions): Promise<number> {
  const { client } = await connect();
  const id = await findSwarmId(client, name);
  const isChecked = options.check !== false && !options.push;
  const notice = isChecked && !json && "Checking what would be merged. This can take minutes.";
  try {
    const result = await withNotice(notice, client.mergeSwarm({ id, ...options }));
    print({ json }, result, printable(describe(result, options)));
    return EXIT.done;
  } catch (error) {
    if (!(error instanceof OutOfDate)) throw error;
    console.error(printable(error.message).trimEnd());
    // Only a failed check has output. A conflict cannot be merged all the same.
    if (error.facts.output !== null) console.error("\nTo merge it all the same, add --no-check.");
    return EXIT.failed;
  }
}

function describe({ git }: SwarmResult, { push, into }: MergeOptions): string {
  const deed = push
    ? `Pushed ${git?.branch} to ${push}.`
    : `Merged ${git?.branch} into ${git?.merged?.into ?? into ?? git?.into}.`;
  const said = [deed, git && workNotTaken(git)].filter(Boolean).join(" ");
  return git?.merged?.url ? `${said}\n${git.merged.url}` : said;
}
