import { refuse, refuseInput } from "../../../board/refusal";
import { count } from "../../../board/words";
import type { InputOf } from "../../../contract";
import type { Call, Handler } from "../../../operations/call";
import { onceChecked, workOf } from "../../../operations/merge-swarm";
import { pullRequestView } from "../../../operations/swarm-view";
import { found } from "../../../store/found";
import { fetchBranch } from "../../../workspaces/git/push";
import type { GitHub } from "../client";
import { connect } from "../connect";
import { noteEnd, readPull } from "./end";
import { type Destination, destinationOf, publish } from "./publish";
import { amend, inTurn } from "./record";
import { findTarget, REMOTE } from "./target";

type Place = Awaited<ReturnType<typeof onceChecked>>;

export const openPullRequest: Handler<"openPullRequest"> = async (request, call) => {
  const { id, draft } = request;
  call.config.fresh();
  const place = await onceChecked(id, call);
  const { swarm, repository, git } = place;
  if (swarm.shelvedAt !== null)
    refuse(`The swarm "${swarm.title}" is shelved. Bring it back first: muster unshelve ${id}`);
  await workOf(swarm, repository, git, call);
  const github = await connect(call);
  return inTurn(id, call, async () => {
    const { saved, created } = await publish(
      id,
      await chooseDestination(request, place, github, call),
      draft,
      github,
      call,
    );
    // A person who asks has seen why it was held, and wants it to go on.
    if (saved.held !== null) await amend(saved, { held: null, rounds: saved.round ? 1 : 0 }, call);
    const view = found(pullRequestView(swarm, call) ?? undefined, "pull request", id);
    return { ...view, created, warnings: created ? await warnOfUnpushed(saved.base, place) : [] };
  });
};

/** Its pull request, if that is still open. One that was closed without being merged makes way for another. */
async function chooseDestination(
  request: InputOf<"openPullRequest">,
  place: Place,
  github: GitHub,
  call: Call,
): Promise<Destination> {
  const { repo, base } = request;
  const known = call.store.pullRequests.find(request.id);
  const pull = known && (await readPull(known, github));
  if (known && pull?.state === "open") {
    if ((repo ?? known.repo).toLowerCase() !== known.repo.toLowerCase() || (base ?? pull.base.ref) !== pull.base.ref)
      refuseInput(
        `The swarm has ${known.url} already, into ${pull.base.ref}. Close that first, or leave the place out.`,
      );
    return destinationOf({ ...known, base: pull.base.ref }, pull);
  }
  if (known?.state === "open" && pull) await noteEnd(known, pull, call);
  if (pull?.merged) refuse(`${pull.html_url} has been merged. Start a new swarm for further work.`);
  return { target: await findTarget({ repo: repo ?? known?.repo, base }, place, github, call.store) };
}

async function warnOfUnpushed(base: string, { repository, git }: Place): Promise<string[]> {
  const tip = await fetchBranch(git, REMOTE, base).catch(() => undefined);
  const start = repository.updatedTo ?? repository.commit;
  const commits = tip ? Number(await git.run(["rev-list", "--count", `${tip}..${start}`])) : 0;
  return commits > 0
    ? [`It also has ${count(commits, "commit")} of yours that ${REMOTE}/${base} lacks, on which the swarm began.`]
    : [];
}
