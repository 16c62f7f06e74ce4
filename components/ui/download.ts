/** Saves text as a file that is named after a title. */
export function download(title: string, extension: string, content: string | Blob): void {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["muster"];
  saveAs(`${words.slice(0, 8).join("-")}.${extension}`, new Blob([content]));
}

export function saveAs(name: string, file: Blob): void {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(file) });
  link.click();
  URL.revokeObjectURL(link.href);
}
