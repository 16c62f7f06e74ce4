export { SwarmPage as default } from "@/components/swarm/swarm-page";
