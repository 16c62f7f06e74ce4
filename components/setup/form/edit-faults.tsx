import { FileClock } from "lucide-react";
import { Faults, reveal } from "@/components/create/faults";
import { Callout } from "@/components/ui/callout";
import { Refusal } from "@/lib/board/refusal";

interface EditFaultsProps {
  edit: { error: Error | null; overtaken: boolean };
  /** The entry in the form. The whole config is checked, so a fault may lie in another, which is then named. */
  name?: string;
}

export function EditFaults({ edit: { error, overtaken }, name }: EditFaultsProps) {
  if (overtaken) {
    return (
      <Callout ref={reveal} role="alert" tone="amber" icon={FileClock} heading="The config changed meanwhile">
        Nothing was saved. Try again to make only your own change, to the file as it is now.
      </Callout>
    );
  }
  if (!(error instanceof Refusal)) return <Faults error={error} />;
  const faults = error.faults.map(({ path, message }) => {
    const elsewhere = path.length > 1 && path[0] !== "limits" && path[0] !== "delegation" && path[1] !== name;
    return { path, message: elsewhere ? `In ${path.slice(0, 2).join(" › ")}: ${message}` : message };
  });
  return <Faults error={new Refusal(error.code, error.message, faults)} />;
}
