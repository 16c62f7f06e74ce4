import { describeQuery, type IssueQuery } from "../../../board/github";
import type { PlannedCard } from "../../../board/plan";
import { capitalize } from "../../../board/words";
import type { Call } from "../../../operations/call";
import type { Transaction } from "../../../store/transaction";
import { assemble } from "../../import-tasks/assemble";
import { readIssues } from "../../import-tasks/formats/github";
import { connect, repoOf } from "../connect";
import { asGhPrints } from "./file";
import { type LinkedIssue, listIssues, withLinks } from "./list";
import { objectionTo } from "./vetting";

/** The issues that a saved plan has not taken yet: those that it may take, and why it may not take the others. */
export interface Intake {
  plan: string;
  query: IssueQuery;
  host: string;
  issues: LinkedIssue[];
  passedOver: string[];
}

/** GitHub does not show a comment, so whoever labelled the issue has not read it. A fenced block shows all that it holds. */
const FENCE_OR_COMMENT = /^(`{3,}|~{3,})[^`\n]*\n[\s\S]*?^\1|<!--[\s\S]*?(?:-->|(?![\s\S]))/gm;

export async function findNewIssues(plan: string, query: IssueQuery, call: Call): Promise<Intake> {
  const github = await connect(call);
  const repo = repoOf(query.github);
  const intake: Intake = { plan, query, host: github.host, issues: [], passedOver: [] };
  const vetted = [];
  for (const issue of await listIssues(github, query)) {
    if (call.store.takenIssues.has(plan, idOf(issue, intake))) continue;
    const objection = await objectionTo(issue, query.label ?? [], repo, github);
    const body = issue.body?.replace(FENCE_OR_COMMENT, (whole, fence) => (fence ? whole : ""));
    if (objection) intake.passedOver.push(`#${issue.number} was not taken: ${objection}.`);
    else vetted.push({ ...issue, body });
  }
  return { ...intake, issues: await withLinks(github, repo, vetted) };
}

/**
 * Chooses within the transaction that starts the swarm, so that two starts at once cannot both have an issue. One that is
 * blocked by an open issue which is not taken with it is left for a later start.
 */
export function chooseIssues(intake: Intake, tx: Transaction) {
  const { plan, query } = intake;
  const chosen = new Map(
    intake.issues
      .filter((issue) => !tx.store.takenIssues.has(plan, idOf(issue, intake)))
      .map((issue) => [issue.id, issue]),
  );
  const notes = [...intake.passedOver];
  const blocked = () => [...chosen.values()].find(({ blockers }) => blockers.some(({ id }) => !chosen.has(id)));
  for (let issue = blocked(); issue; issue = blocked()) {
    chosen.delete(issue.id);
    notes.push(`#${issue.number} was not taken: it is blocked by an issue that is still open.`);
  }
  const issues = [...chosen.values()];
  const { plan: made, warnings } = assemble(readIssues(issues.map(asGhPrints)), []);
  const cards: PlannedCard[] = made.phases?.flatMap((phase) => phase.cards ?? []) ?? [];
  return {
    cards,
    notes:
      cards.length > 0 ? [...notes, ...warnings] : [`${capitalize(`no ${describeQuery(query)}`)} are new.`, ...notes],
    markTaken(swarmId: string): void {
      for (const issue of issues) tx.write.takenIssues.insert({ plan, issue: idOf(issue, intake), swarmId });
    },
  };
}

/** An issue keeps its id when its repository is renamed. */
function idOf({ id }: Pick<LinkedIssue, "id">, { host }: Intake): string {
  return `${host}/${id}`;
}
