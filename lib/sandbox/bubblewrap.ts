import type { PlacedLayer } from "./layers";

/**
 * With processes of its own, it sees no other's environment, and none of its own outlives it. It is not told to die with
 * its parent, which would turn the SIGTERM that ends a run into SIGKILL.
 */
const APART = ["--unshare-user-try", "--unshare-pid", "--unshare-ipc", "--unshare-cgroup-try", "--cap-drop", "ALL"];
const GROUND = ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"];

/** `blankFor` gives the file that stands in for a hidden one. */
export function bubblewrapOptions(
  layers: PlacedLayer[],
  { ownNetwork, blankFor }: { ownNetwork: boolean; blankFor(path: string): string },
): string[] {
  const mounts = layers.flatMap(({ path, access, source, isDirectory }) => {
    if (source || access === "write") return ["--bind", source ?? path, path];
    if (access === "read") return ["--ro-bind-try", path, path];
    return isDirectory ? ["--tmpfs", path] : ["--ro-bind", blankFor(path), path];
  });
  // These stay writable until the layers within them have their places.
  const sealed = layers.filter(({ access, source, isDirectory }) =>
    access === "hidden" ? isDirectory : source && access === "read",
  );
  return [
    ...APART,
    ...(ownNetwork ? ["--unshare-net"] : []),
    ...GROUND,
    ...mounts,
    ...sealed.flatMap(({ path }) => ["--remount-ro", path]),
    "--",
  ];
}
