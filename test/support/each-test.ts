import { beforeEach } from "vitest";
import { removeTempDirs } from "./temp";

// Cleanup runs in reverse, so this runs last. A server may write to a directory that is newer than itself until it stops.
beforeEach(({ onTestFinished }) => onTestFinished(removeTempDirs));
