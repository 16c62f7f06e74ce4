import { open } from "node:fs/promises";
import { type Answer, PIECE_BYTES } from "./orders";

export async function readPiece(path: string, offset: number): Promise<Answer<"read">> {
  const file = await open(path);
  try {
    const { size, mode } = await file.stat();
    const piece = Buffer.alloc(Math.max(0, Math.min(PIECE_BYTES, size - offset)));
    await file.read({ buffer: piece, position: offset });
    return { base64: piece.toString("base64"), more: offset + PIECE_BYTES < size, executable: (mode & 0o100) !== 0 };
  } finally {
    await file.close();
  }
}
