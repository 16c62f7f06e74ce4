import type { z } from "zod";
import { boardOperations } from "./boards";
import { cardOperations } from "./cards";
import { swarmOperations } from "./swarms";

export const contract = { ...swarmOperations, ...cardOperations, ...boardOperations };

export type OperationName = keyof typeof contract;
export type InputOf<Name extends OperationName> = z.output<(typeof contract)[Name]["input"]>;
export type OutputOf<Name extends OperationName> = z.output<(typeof contract)[Name]["output"]>;

export const operationNames = Object.keys(contract) as OperationName[];
