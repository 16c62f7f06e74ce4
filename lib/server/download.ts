import type { Context } from "hono";

/** An agent may have written the file, and this origin holds the owner's cookie, so a browser must never show it. */
export function answerDownload(
  file: Pick<File, "name" | "size"> & { stream(): ReadableStream },
  context: Context,
): Response {
  const plain = file.name.replace(/[^\w .-]/g, "_");
  const exact = encodeURIComponent(file.name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return context.body(file.stream(), 200, {
    "Content-Type": "application/octet-stream",
    "Content-Length": String(file.size),
    "Content-Disposition": `attachment; filename="${plain}"; filename*=UTF-8''${exact}`,
    "Content-Security-Policy": "sandbox; default-src 'none'",
  });
}
