import { useRouter } from "next/navigation";
import { routes } from "./routes";

/** For a dialog that has made a swarm: goes to it, and closes. */
export function useOpenSwarm(onClose: () => void) {
  const router = useRouter();
  return ({ id, view }: { id: string; view?: string }) => {
    router.push(routes.swarm(id, view));
    onClose();
  };
}
