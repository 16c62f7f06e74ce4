import clsx from "clsx";
import { CloudOff, Eye, Hand } from "lucide-react";
import type { ReactNode } from "react";
import type { Look } from "@/components/status/looks";
import { Callout } from "@/components/ui/callout";
import { ExternalLink } from "@/components/ui/external-link";
import { TONES } from "@/components/ui/tone";
import type { PullRequestView } from "@/lib/board/github";
import { capitalize, list } from "@/lib/board/words";
import { describeRound, whyDraft } from "@/lib/contract/pull-request-words";
import type { SwarmResult } from "@/lib/contract/views";
import { Held } from "./held";
import { CHECK_LOOKS, lookOf, REVIEW_LOOKS, worstFirst } from "./looks";
import { PushButton } from "./push-button";

export function Details({ swarm, pull }: { swarm: SwarmResult; pull: PullRequestView }) {
  const { repo, number, url, branch, base, closes, held, problem } = pull;
  const issues = closes.map((issue) => `#${issue}`);
  return (
    <>
      <div className="space-y-1">
        <Line look={lookOf(pull)}>
          <ExternalLink href={url} className="font-semibold">{`${repo}#${number}`}</ExternalLink>
        </Line>
        <p className="wrap-anywhere pl-5.5 text-faint text-sm">
          From <span className="font-mono">{branch}</span> into <span className="font-mono">{base}</span>.
          {issues.length > 0 && pull.state !== "closed" && ` Closes ${list(issues, 10)}.`}
        </p>
      </div>
      {held && (
        <Callout tone="amber" icon={Hand} heading="Held">
          <Held swarmId={swarm.id} reason={held} />
        </Callout>
      )}
      {problem && (
        <Callout tone="amber" icon={CloudOff} heading="The last look at it failed">
          <p className="text-soft">{problem}</p>
        </Callout>
      )}
      <Lines label="Checks">
        {worstFirst(pull.checks, CHECK_LOOKS).map(({ name, state, url }) => (
          <li key={`${name} ${url}`}>
            <Line look={CHECK_LOOKS[state]}>
              <ExternalLink href={url}>{name}</ExternalLink>
            </Line>
          </li>
        ))}
      </Lines>
      <Lines label="Reviews">
        {worstFirst(pull.reviews, REVIEW_LOOKS).map(({ author, state }) => (
          <li key={author}>
            <Line look={REVIEW_LOOKS[state]}>{author}</Line>
          </li>
        ))}
      </Lines>
      {pull.state === "open" && <Outlook swarm={swarm} pull={pull} />}
    </>
  );
}

/** What Muster does about it next. */
function Outlook({ swarm, pull }: { swarm: SwarmResult; pull: PullRequestView }) {
  const [round, doubt] = [describeRound(pull), whyDraft(swarm)];
  const sentences = [
    round && `${capitalize(round)} ${pull.fixing ? "is under way. Its fixes will be pushed" : "is over"}.`,
    pull.draft && doubt && `It is a draft, because ${doubt}.`,
    !pull.followed && "It is not followed, so this may be out of date.",
    pull.followed && !pull.fixing && !pull.held && "Failed checks and reviews go back to the cards.",
  ];
  return (
    <div className="space-y-2 border-t pt-3">
      <p className="text-sm text-soft">{sentences.filter(Boolean).join(" ")}</p>
      {pull.draft && !doubt && (
        <PushButton swarmId={swarm.id} draft={false} icon={Eye}>
          Mark it ready for review
        </PushButton>
      )}
    </div>
  );
}

function Lines({ label, children }: { label: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <section className="space-y-1.5 border-t pt-3">
      <h3 className="font-medium text-faint text-sm">{label}</h3>
      <ul aria-label={label} className="space-y-1.5">
        {children}
      </ul>
    </section>
  );
}

function Line({ look: { label, icon: Icon, tone }, children }: { look: Look; children: ReactNode }) {
  return (
    <p className="flex items-center gap-2">
      <Icon className={clsx("shrink-0", TONES[tone])} />
      {children}
      <span className="ml-auto shrink-0 text-sm text-soft">{label}</span>
    </p>
  );
}
