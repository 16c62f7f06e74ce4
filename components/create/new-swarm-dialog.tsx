import { Dialog } from "@/components/ui/dialog";
import { Faults } from "./faults";
import type { NewSwarmProps } from "./swarm/dialog";
import { useLoaded } from "./use-loaded";

export function NewSwarmDialog(props: NewSwarmProps) {
  const { data: Loaded, error } = useLoaded("new swarm", async () => (await import("./swarm/dialog")).NewSwarm);
  if (Loaded) return <Loaded {...props} />;
  return (
    error && (
      <Dialog title="New swarm" onClose={props.onClose}>
        <Faults error={new Error("This form could not be fetched. See that Muster is running, and reload the page.")} />
      </Dialog>
    )
  );
}
