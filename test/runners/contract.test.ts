import { describe } from "vitest";
import { holdToContract, KINDS } from "./contract";

describe.each(Object.entries(KINDS))("a %s worker", (_, boardThatRuns) => holdToContract(boardThatRuns));
