import { repositoryName } from "../../board/github";
import { refuseInput } from "../../board/refusal";
import type { InputOf } from "../../contract";
import { findSwarmId } from "../find";
import { explainToken } from "../github-token";
import { describeCloses, describeDraft } from "../inspect/pull-request";
import { type OutputOptions, print } from "../output";
import { Link } from "../run/link";
import { printable, warn } from "../terminal";
import { withNotice } from "./notice";

type PrOptions = OutputOptions & Omit<InputOf<"openPullRequest">, "id">;

export async function pr(name: string, { json, ...options }: PrOptions): Promise<void> {
  const fault = repositoryName.optional().safeParse(options.repo).error?.issues[0];
  if (fault) refuseInput(`--repo ${fault.message}.`);
  const link = await Link.open();
  const id = await link.persist((client) => findSwarmId(client, name), 3);
  const request = link.persist((client) => client.openPullRequest({ id, ...options }), 3).catch(explainToken);
  const pull = await withNotice(!json && "Pushing the branch, and writing to GitHub.", request);
  const { created, repo, number, branch, base, url } = pull;
  const lines = [
    `${created ? "Opened" : "Updated"} ${repo}#${number}, from ${branch} into ${base}.`,
    describeCloses(pull),
    describeDraft(pull, await link.persist((client) => client.getSwarm({ id, brief: true }), 3)),
    url,
  ];
  print({ json }, pull, printable(lines.filter(Boolean).join("\n")));
  warn(pull.warnings);
  if (!pull.followed)
    warn(["Its checks and reviews are followed only while `muster serve` runs. Start it to have them followed."]);
  else if (!json) console.error(`Muster follows its checks and reviews. \`muster show ${id}\` has them.`);
}
