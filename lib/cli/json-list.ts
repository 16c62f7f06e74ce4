/**
 * Prints a list that is still growing as one JSON document, with an item on each line. A signal ends the list
 * properly, since Ctrl-C is how following usually stops.
 */
export function openJsonList(): { add(item: unknown): void; close(): void } {
  let separator = "\n";
  const close = () => void process.stdout.write("\n]\n");
  const leave = () => process.stdout.write("\n]\n", () => process.exit(0));
  process.once("SIGINT", leave).once("SIGTERM", leave);
  process.stdout.write("[");
  return {
    add(item) {
      process.stdout.write(separator + JSON.stringify(item));
      separator = ",\n";
    },
    close,
  };
}
