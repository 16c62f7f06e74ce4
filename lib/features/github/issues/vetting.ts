import type { GitHub } from "../client";
import type { Repo } from "../connect";
import type { Issue } from "./list";

/** Something that was done to an issue. */
interface Deed {
  by: { login: string } | null;
  at: number;
}

interface Edits {
  repository: {
    issue: { userContentEdits: { nodes: { editedAt: string; editor: { login: string } | null }[] } | null } | null;
  } | null;
}

const EDITS = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    issue(number: $number) { userContentEdits(first: 100) { nodes { editedAt editor { login } } } }
  }
}`;

/**
 * Says why an issue may not be worked on with nobody watching, if there is a reason. Someone who may write to the repository
 * must have written it, or given it one of `labels`, and nobody else may have changed its text since.
 */
export async function objectionTo(
  issue: Issue,
  labels: string[],
  repo: Repo,
  github: GitHub,
): Promise<string | undefined> {
  const { number } = issue;
  const asked = { ...repo, issue_number: number, per_page: 100 };
  const events = await github.paginate("GET /repos/{owner}/{repo}/issues/{issue_number}/events", asked);
  const deeds = (wanted: (event: (typeof events)[number]) => boolean): Deed[] =>
    events.filter(wanted).map(({ actor, created_at }) => ({ by: actor, at: Date.parse(created_at) }));
  // A label that was removed vouches for nothing, so only the last time that each label was added counts.
  const labellings = labels.flatMap((name) =>
    deeds(
      (event) => event.event === "labeled" && "label" in event && event.label.name.toLowerCase() === name.toLowerCase(),
    ).slice(-1),
  );

  const isByWriter = await github.mayWrite(repo, issue.user);
  let vouchedAt = isByWriter ? Date.parse(issue.created_at) : undefined;
  for (const { by, at } of labellings) if (await github.mayWrite(repo, by)) vouchedAt = Math.max(at, vouchedAt ?? 0);
  if (vouchedAt === undefined) return `nobody with write access wrote it${labels.length > 0 ? " or labelled it" : ""}`;

  const edits = await editsOf(issue, repo, github);
  // Apart from apps, only its author and those who may write can edit an issue's body.
  if (!edits && !isByWriter && Date.parse(issue.updated_at) > vouchedAt)
    return "it has changed since it was labelled. Label it again";
  for (const { by, at } of [...deeds(({ event }) => event === "renamed" || event === "edited"), ...(edits ?? [])]) {
    if (at >= vouchedAt && !(await github.mayWrite(repo, by)))
      return "someone without write access has edited it. Read it, and label it again";
  }
  return undefined;
}

/** Only GraphQL tells who edited a body. */
async function editsOf({ number }: Issue, repo: Repo, github: GitHub): Promise<Deed[] | undefined> {
  const answer = await github.graphql<Edits>(EDITS, { ...repo, number });
  const nodes = answer?.repository?.issue?.userContentEdits?.nodes;
  return nodes?.map(({ editedAt, editor }) => ({ by: editor, at: Date.parse(editedAt) }));
}
