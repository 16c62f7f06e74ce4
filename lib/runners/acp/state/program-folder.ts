import { randomUUID } from "node:crypto";
import { lstatSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

/** Where a program keeps its state. A confined worker may have left a link at any path in it, and none is followed. */
export class ProgramFolder {
  constructor(readonly root: string) {}

  /** Makes each step of the way a real folder, and gives the whole path. */
  open(folder: string): string {
    let path = this.root;
    for (const name of ["", ...folder.split(sep)]) {
      path = join(path, name);
      if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) continue;
      rmSync(path, { force: true });
      mkdirSync(path, { recursive: true, mode: 0o700 });
    }
    return path;
  }

  /** The file is never seen half written. */
  write(name: string, content: string | Buffer, mode = 0o600): void {
    const draft = join(this.open(dirname(name)), randomUUID());
    const path = join(this.root, name);
    writeFileSync(draft, content, { flag: "wx", mode });
    if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) this.remove(name);
    renameSync(draft, path);
  }

  link(name: string, target: string): void {
    this.remove(name);
    symlinkSync(target, join(this.root, name));
  }

  remove(name: string): void {
    this.open(dirname(name));
    rmSync(join(this.root, name), { recursive: true, force: true });
  }
}
