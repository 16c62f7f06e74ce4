import clsx from "clsx";
import { ChevronDown, CloudOff, Hand, LoaderCircle, Repeat } from "lucide-react";
import { lazy, Suspense } from "react";
import type { Look } from "@/components/status/looks";
import { Popover } from "@/components/ui/popover";
import { TONES } from "@/components/ui/tone";
import type { PullRequestView } from "@/lib/board/github";
import { capitalize } from "@/lib/board/words";
import { describeRound, sumOfChecks } from "@/lib/contract/pull-request-words";
import type { SwarmResult } from "@/lib/contract/views";
import { CHECK_LOOKS, lookOf, REVIEW_LOOKS, worstFirst } from "./looks";
import { PushButton } from "./push-button";

const Details = lazy(async () => ({ default: (await import("./details")).Details }));

/** A swarm's pull request in one line, which opens onto the rest. */
export function PullRequestSummary({ swarm }: { swarm: SwarmResult }) {
  const pull = swarm.pullRequest;
  if (!pull) return null;
  const { label, icon: Icon, tone } = lookOf(pull);
  const trigger = (
    <button
      type="button"
      className="flex h-6 pointer-coarse:h-8 min-w-0 items-center gap-2.5 whitespace-nowrap rounded-md border bg-raised px-2 text-sm text-soft shadow-card hover:border-line-strong"
    >
      <span className="flex items-center gap-1.5">
        <Icon className={TONES[tone]} />
        <span className="sr-only">Pull request</span> <span className="font-medium text-ink">#{pull.number}</span>{" "}
        {label}
      </span>
      {signsOf(pull).map(({ label, icon: Icon, tone }, index) => (
        <span
          key={label}
          title={label}
          className={clsx("flex items-center gap-1.5 border-l pl-2.5", index === 0 && "min-w-0")}
        >
          <Icon className={clsx(TONES[tone], Icon === LoaderCircle && "motion-safe:animate-spin")} />
          <span className={index === 0 ? "truncate" : "max-xl:sr-only"}>{label}</span>
        </span>
      ))}
      <ChevronDown className="-ml-1 size-3 text-faint" />
    </button>
  );
  return (
    <div
      className={clsx(
        "flex min-w-0 max-w-full items-center gap-2 lg:-my-0.5",
        pull.state === "open" && "max-sm:grow max-sm:basis-64",
      )}
    >
      <Popover label="Pull request" align="start" forReading trigger={trigger}>
        {() => (
          <Suspense>
            <Details swarm={swarm} pull={pull} />
          </Suspense>
        )}
      </Popover>
      {pull.behind && !pull.fixing && swarm.shelvedAt === null && (
        <PushButton swarmId={swarm.id} title="The swarm has changed since the last push." className="-my-0.5">
          <span className="max-sm:sr-only">Update</span>
        </PushButton>
      )}
    </div>
  );
}

/** The most pressing comes first, since a narrow screen has room for the words of only one. */
function signsOf(pull: PullRequestView): Look[] {
  if (pull.state !== "open") return [];
  const [checks, round] = [sumOfChecks(pull.checks), describeRound(pull)];
  const [review] = worstFirst(pull.reviews, REVIEW_LOOKS);
  const signs: Look[] = [];
  if (pull.held) signs.push({ label: "Held", icon: Hand, tone: "amber" });
  if (pull.problem) signs.push({ label: "Out of touch", icon: CloudOff, tone: "amber" });
  if (checks) signs.push({ ...CHECK_LOOKS[checks.state], label: checks.text });
  if (review) signs.push(REVIEW_LOOKS[review.state]);
  if (round && pull.fixing && !pull.held) signs.push({ label: capitalize(round), icon: LoaderCircle, tone: "blue" });
  else if (round) signs.push({ label: capitalize(round), icon: Repeat, tone: "neutral" });
  return signs;
}
