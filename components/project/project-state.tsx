import { CircleX, type LucideIcon, ShieldAlert, ShieldCheck } from "lucide-react";
import { useMay } from "@/components/data/me";
import { useProjectOfBoard } from "@/components/data/project";
import { useBoard } from "@/components/navigation/use-board";
import { Callout } from "@/components/ui/callout";
import { Code, CodeBlock } from "@/components/ui/code";
import { DialogButton } from "@/components/ui/dialog-button";
import type { Tone } from "@/components/ui/tone";
import type { ProjectView } from "@/lib/contract/projects";
import { TrustDialog } from "./trust-dialog";

const LOOKS: Record<Exclude<ProjectView["status"], "none">, [Tone, LucideIcon, string]> = {
  trusted: ["green", ShieldCheck, "The project file is trusted"],
  untrusted: ["amber", ShieldAlert, "The project file is not trusted yet"],
  changed: ["amber", ShieldAlert, "The project file has changed since it was trusted"],
  removed: ["amber", ShieldAlert, "The project file is gone since it was trusted"],
  faulty: ["red", CircleX, "The project file is faulty"],
};

/** How the project file in the board's directory stands. Only the owner is told. */
export function ProjectState() {
  const board = useBoard().name;
  const { data: project } = useProjectOfBoard(useMay()("getProject") ? board : null);
  if (!project?.root || project.status === "none") return null;
  const { status, root, path, problem } = project;
  const [tone, icon, heading] = LOOKS[status];
  return (
    <Callout tone={tone} icon={icon} heading={heading}>
      {status === "trusted" ? (
        <p>
          Swarms on this board inherit <Code>{path ?? ""}</Code>
        </p>
      ) : (
        <p>
          No swarm starts in <Code>{root}</Code> until {status === "faulty" ? "it is mended" : "you accept that"}.
        </p>
      )}
      {status === "faulty" && <CodeBlock>{problem ?? ""}</CodeBlock>}
      {tone === "amber" && (
        <DialogButton label="Review">
          {(close) => <TrustDialog root={root} label="Trust" onClose={close} />}
        </DialogButton>
      )}
    </Callout>
  );
}
