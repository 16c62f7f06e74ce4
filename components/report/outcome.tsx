import clsx from "clsx";
import { Copy, Download } from "lucide-react";
import { toast } from "sonner";
import { LOOKS } from "@/components/status/looks";
import { sharesOf } from "@/components/status/shares";
import { formatDollars } from "@/components/status/usage";
import { Button } from "@/components/ui/button";
import { saveAs } from "@/components/ui/download";
import { SegmentedBar } from "@/components/ui/progress";
import { Moment } from "@/components/ui/time";
import { TONES } from "@/components/ui/tone";
import { reportMarkdown } from "@/lib/contract/report-markdown";
import { amount, duration } from "@/lib/contract/report-words";
import type { Report } from "@/lib/contract/reports";
import type { CardView } from "@/lib/contract/views";
import { Facts } from "./part";

export function Outcome({ report, cards }: { report: Report; cards: CardView[] }) {
  const { swarm, outcome, needs, results, measures, at } = report;
  const { icon: Icon, tone } = LOOKS[swarm.standing];
  const done = results.filter(({ status, counted }) => counted && status === "done");
  const uncounted = new Set(results.flatMap(({ cardId, counted }) => (counted ? [] : cardId)));
  const verified = done.filter(({ verifiedBy }) => verifiedBy.length > 0);
  return (
    <section aria-label="Outcome" className="space-y-3.5">
      <div className="flex flex-wrap items-start gap-3">
        <span className={clsx("grid size-10 shrink-0 place-items-center rounded-xl bg-current/10", TONES[tone])}>
          <Icon className="size-5" />
        </span>
        <div className="min-w-0 flex-1 basis-64">
          <h2 className="text-pretty font-semibold text-xl tracking-tight">{outcome}</h2>
          <p className="text-faint text-sm">
            {swarm.startedAt !== null && (
              <>
                Started <Moment at={swarm.startedAt} /> ·{" "}
              </>
            )}
            {swarm.settledAt === null ? "As of" : swarm.status === "done" ? "Finished" : "Stopped"}{" "}
            <Moment at={swarm.settledAt ?? at} />
          </p>
        </div>
        <div className="flex gap-1.5">
          <Button icon={Copy} onClick={() => copy(report)}>
            Copy as Markdown
          </Button>
          <Button icon={Download} onClick={() => download(report)}>
            Download
          </Button>
        </div>
      </div>
      <SegmentedBar {...sharesOf(cards.filter(({ id, dropped }) => dropped || !uncounted.has(id)))} />
      <Facts
        facts={[
          ["Needs a person", needs.length > 0 ? amount(needs.length) : "Nothing"],
          ["Verified", `${amount(verified.length)} of ${amount(done.length)} done`],
          ["Time", duration(measures.wallSeconds)],
          ["Cost", measures.usd === null ? "unknown" : formatDollars(measures.usd)],
        ]}
      />
    </section>
  );
}

async function copy(report: Report) {
  try {
    await navigator.clipboard.writeText(reportMarkdown(report));
    toast("The report is on your clipboard.");
  } catch {
    toast.error("This browser keeps its clipboard from the page. Download the report instead.");
  }
}

function download(report: Report) {
  saveAs(`${report.swarm.title.slice(0, 80)} report.md`, new Blob([reportMarkdown(report)], { type: "text/markdown" }));
}
