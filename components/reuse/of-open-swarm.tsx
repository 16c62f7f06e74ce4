import type { ComponentType } from "react";
import { useSwarm } from "@/components/data/swarms";
import type { OverlayProps } from "@/components/navigation/overlays";
import { useParam } from "@/components/navigation/params";
import type { ReuseProps } from "./reuses";

/** Makes an overlay of a dialog about a swarm, so that it outlives the menu or the figure that opened it. */
export function ofOpenSwarm(Dialog: ComponentType<ReuseProps>) {
  return function Overlay({ onClose }: OverlayProps) {
    const swarm = useSwarm(useParam("id")).data;
    return swarm && <Dialog swarm={swarm} onClose={onClose} />;
  };
}
