import { onDemand } from "@/components/navigation/on-demand";

export const NewSwarmDialog = onDemand("New swarm", async () => (await import("./swarm/dialog")).NewSwarm);
