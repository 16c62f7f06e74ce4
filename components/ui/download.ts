/** Saves text as a file that is named after a title. */
export function download(title: string, extension: string, content: string | Blob): void {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["muster"];
  const link = document.createElement("a");
  link.download = `${words.slice(0, 8).join("-")}.${extension}`;
  link.href = URL.createObjectURL(new Blob([content]));
  link.click();
  URL.revokeObjectURL(link.href);
}
