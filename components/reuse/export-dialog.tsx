import { Download } from "lucide-react";
import { Faults } from "@/components/create/faults";
import { useSwarmPlan } from "@/components/data/planning";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { CopyBlock } from "@/components/ui/copy-block";
import { Dialog } from "@/components/ui/dialog";
import { download } from "@/components/ui/download";
import type { ReuseProps } from "./reuses";

export function ExportDialog({ swarm, onClose }: ReuseProps) {
  const { data: plan, error } = useSwarmPlan(swarm.id);
  return (
    <Dialog
      wide
      title="Export as a plan"
      onClose={onClose}
      actions={
        <Button
          variant="primary"
          icon={Download}
          disabled={!plan}
          onClick={() => plan && download(swarm.title, "yaml", plan)}
        >
          Download
        </Button>
      }
    >
      <p className="text-soft">
        It has the later edits and added cards, and no delegated ones. <Code>muster run</Code> takes it as it is.
      </p>
      {plan && <CopyBlock what="the plan">{plan}</CopyBlock>}
      <Faults error={error} />
    </Dialog>
  );
}
