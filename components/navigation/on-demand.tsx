import type { ComponentType } from "react";
import { Dialog } from "@/components/ui/dialog";
import { useLoaded } from "@/components/ui/use-loaded";
import type { OverlayProps } from "./overlays";

/** A dialog that is fetched when it is first opened, and so is no part of the first load. */
export function onDemand<Props extends OverlayProps>(title: string, load: () => Promise<ComponentType<Props>>) {
  return function OnDemand(props: Props) {
    const { data: Loaded, error } = useLoaded(title, load);
    if (Loaded) return <Loaded {...props} />;
    return (
      error && (
        <Dialog title={title} onClose={props.onClose}>
          <p role="alert" className="text-red">
            This could not be fetched. See that Muster is running, and reload the page.
          </p>
        </Dialog>
      )
    );
  };
}
