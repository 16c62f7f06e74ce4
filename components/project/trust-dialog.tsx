import { ShieldCheck, TriangleAlert } from "lucide-react";
import { Faults } from "@/components/create/faults";
import { useProjectAsOpened, useTrustProject } from "@/components/data/project";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Code, CodeBlock, DiffBlock } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { PROJECT_FILE } from "@/lib/board/project-trust";
import type { ProjectView } from "@/lib/contract/projects";

interface TrustDialogProps {
  root: string;
  label: string;
  onClose: (trusted: boolean) => void;
}

export function TrustDialog({ root, label, onClose }: TrustDialogProps) {
  const { data: project, error, refetch } = useProjectAsOpened(root);
  const trust = useTrustProject();
  const digest = project?.digest;

  function accept() {
    if (digest) trust.mutate({ dir: root, digest }, { onSuccess: () => onClose(true), onError: () => refetch() });
  }

  return (
    <Dialog
      wide
      title={`Trust ${project?.status === "untrusted" ? "this" : "the changes to"} ${PROJECT_FILE}?`}
      onClose={() => onClose(false)}
      // It is no submit button, so that the Enter which asked for the start cannot also give the trust.
      actions={
        <Button variant="primary" icon={ShieldCheck} disabled={!digest || trust.isPending} onClick={accept}>
          {label}
        </Button>
      }
    >
      {project && <Review project={project} />}
      <Faults error={trust.error ?? error} />
    </Dialog>
  );
}

function Review({ project: { status, root, problem, changes, grants } }: { project: ProjectView }) {
  if (status === "faulty") return <CodeBlock>{problem ?? ""}</CodeBlock>;
  return (
    <>
      <p className="text-soft">
        Every swarm in <Code>{root ?? ""}</Code>{" "}
        {status === "removed"
          ? "will start without it, because it is gone."
          : "inherits it. Its commands will run on this machine, as you."}
      </p>
      {grants.length > 0 && (
        <Callout tone="amber" icon={TriangleAlert} heading="It also asks for more">
          <ul className="space-y-1 text-sm">
            {grants.map((grant) => (
              <li key={grant}>{grant}</li>
            ))}
          </ul>
        </Callout>
      )}
      {changes.map(({ path, diff }) => (
        <section key={path} aria-label={path} className="space-y-1.5">
          <h3 className="wrap-anywhere font-medium">{path}</h3>
          {diff ? <DiffBlock>{diff}</DiffBlock> : <p className="text-soft">It is empty.</p>}
        </section>
      ))}
    </>
  );
}
