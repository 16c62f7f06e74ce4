import { bareOf, itemsOf, vocabulary } from "./values";

const ORDERS = vocabulary({
  after:
    "after, depends on, depends, depend, depends upon, dependency, dependencies, dependent on, dependent upon, deps, " +
    "blocked by, is blocked by, blocked on, blockers, predecessors, predecessor, prerequisites, prerequisite, " +
    "requires, needs, follows, waiting on, waiting for, waits on, has to be done after, " +
    "depende de, dependencias, bloqueado por, bloqueada por, predecesoras, predecessoras, dépend de, dépendances, " +
    "bloqué par, prédécesseurs, abhängig von, abhängigkeiten, blockiert von, blockiert durch, vorgänger, dipende da, " +
    "dipendenze, predecessori, afhankelijk van, zależy od, poprzedniki, зависит от, зависимости, предшественники, " +
    "依存, 先行タスク, 依赖, 前置任务, 선행 작업",
  blocks:
    "blocks, blocking, blocker of, successors, successor, precedes, before, required for, is required for, " +
    "required by, is required by, is depended on by, dependents, has to be done before, gantt end to start, " +
    "gantt finish start, finish to start, bloquea, bloquea a, bloqueia, sucesoras, bloque, successeurs, blockiert, " +
    "nachfolger, blocca, блокирует",
});

/** Which way a link runs, from words that fit in "this task … that one". */
export function orderOf(words: string): "after" | "blocks" | undefined {
  return ORDERS.get(bareOf(words))?.meaning;
}

/** All that a task lists under "dependencies", "depends_on", "blockedBy" and the like. */
export function dependenciesOf(fields: Record<string, unknown>): unknown[] {
  return Object.entries(fields).flatMap(([field, value]) => (orderOf(field) === "after" ? itemsOf(value) : []));
}
