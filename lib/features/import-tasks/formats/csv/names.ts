import type { ColumnRole } from "../../../../board/table-columns";
import { orderOf } from "../../link-types";
import { bareOf, vocabulary } from "../../values";

export interface Meaning {
  role: ColumnRole;
  /** Where two columns could be one thing, the lower wins. */
  rank: number;
}

const NAMES = vocabulary<ColumnRole>({
  title:
    "title, summary, task name, task title, card name, titel, titre, título, titolo, tytuł, resumen, resumo, résumé, " +
    "zusammenfassung, riepilogo, samenvatting, podsumowanie, заголовок, тема, название, 要約, 件名, タイトル, タスク名, " +
    "标题, 概要, 摘要, 任务名称, 제목, 요약, nombre de tarea, nom de la tâche, vorgangsname, task, name, subject, item, " +
    "todo, issue, aufgabe, tâche, tarea, tarefa, attività, taak, zadanie, задача, タスク, 任务, asunto, assunto, sujet, " +
    "betreff, nombre, nom, nome, naam, nazwa",
  key:
    "key, issue key, work item key, clave, clave de incidencia, chave, chave da item, clé, clé de ticket, schlüssel, " +
    "vorgangsschlüssel, chiave, sleutel, klucz, ключ, ключ задачи, ключ проблемы, キー, 課題キー, 问题关键字, 키, 이슈 키, " +
    "id, task id, issue id, work item id, id de la incidencia, id de ticket, vorgangs-id, card id, identifier, ref, " +
    "number, no, nr, #, wbs, número, nummer, номер, 番号, 编号",
  prompt:
    "description, prompt, body, details, task description, card description, notes, note, beschreibung, descripción, " +
    "descrição, descrizione, beschrijving, omschrijving, opis, описание, 説明, 詳細, 描述, 설명, notas, notizen",
  phase:
    "phase, stage, milestone, section, section/column, sprint, iteration, iteration path, cycle name, cycle, fase, " +
    "etapa, hito, marco, jalon, étape, meilenstein, faza, этап, спринт, フェーズ, スプリント, マイルストーン, 阶段, 迭代, 스프린트",
  profile:
    "profile, assignee, assignees, assigned to, owner, agent, responsible, persona asignada, asignado a, responsable, " +
    "responsável, personne assignée, assigné à, bearbeiter, zugewiesene person, verantwortlich, assegnatario, " +
    "исполнитель, 担当者, 经办人, 负责人, 담당자",
  estimate:
    "estimate, estimated, original estimate, time estimate, estimated time, duration, effort, time, dauer, aufwand, " +
    "estimación, estimación original, duración, estimativa, estimation, durée, schätzung, stima, durata, оценка",
  after: "blocked by (dependencies)",
  blocks: "blocking (dependencies)",
  links: "related issues, relations, linked issues, issue links",
  parent:
    "parent, parent key, parent id, parent task, parent issue, subtask of, epic link, parent link, principal, padre, " +
    "tarea padre, pai, übergeordnet, родитель, 親",
  status:
    "status, state, estado, état, statut, stato, zustand, stan, статус, состояние, ステータス, 状態, 状态, 상태, " +
    "status category, done, completed, complete, finished, erledigt",
  priority:
    "priority, prio, prioridad, prioridade, priorité, priorität, prioriteit, priorità, priorytet, приоритет, 優先度, 优先级, 우선순위",
});

/** These name columns, and are as often the type or the status in a row. */
const ALSO_VALUES = new Set(
  "task, item, todo, issue, aufgabe, tâche, tarea, tarefa, attività, taak, zadanie, задача, タスク, 任务, milestone, hito, done, completed, complete, finished, erledigt, no, note"
    .split(", ")
    .map(bareOf),
);

const UNIT = /(?:^|[^a-z])(?:in )?(h|hrs?|hours?|m|mins?|minutes?|d|days?|s|secs?|seconds?)[)\]]?$/i;

/** Jira's "Outward issue link (Blocks)" and "Custom field (Epic Link)", in the languages that it is exported in. */
const BRACKETED = /^([^(]+)\((.+)\)$/;
const INWARD = /inward|entrant|entrada|entrata|eingehend|inkomend|входящ|内向き|向内/i;
const OUTWARD = /outward|saliente|sortant|saída|uscita|ausgehend|uitgaand|исходящ|外向き|向外/i;

export function meaningOf(written: string): Meaning | undefined {
  if (written.length > 100) return undefined;
  const cell = written.normalize("NFKC");
  return named(cell) ?? bracketed(cell) ?? timed(cell);
}

/** Whether a row that holds this word is likely to be a header. */
export function isOnlyAName(cell: string): boolean {
  return meaningOf(cell) !== undefined && !ALSO_VALUES.has(bareOf(cell));
}

/** The unit that a header such as "Estimate (h)" gives its numbers. */
export function unitIn(header: string): string | undefined {
  return UNIT.exec(header.normalize("NFKC"))?.[1];
}

function named(cell: string): Meaning | undefined {
  const known = NAMES.get(bareOf(cell));
  const role = known?.meaning ?? orderOf(cell.replace(/ (ids?|keys?|issues?|tasks?)$/i, ""));
  return role && { role, rank: known?.rank ?? 0 };
}

function bracketed(cell: string): Meaning | undefined {
  const [, opening = "", inner = ""] = BRACKETED.exec(cell) ?? [];
  // As the name of a type of link, "Blocker" is short for "blocks".
  const order = orderOf(inner.replace(/^blocker$/i, "blocks"));
  if (order && OUTWARD.test(opening)) return { role: order, rank: 0 };
  if (order && INWARD.test(opening)) return { role: order === "after" ? "blocks" : "after", rank: 0 };
  if (INWARD.test(opening) || OUTWARD.test(opening)) return undefined;
  const meaning = named(inner);
  return order || meaning?.role === "parent" ? meaning : undefined;
}

function timed(cell: string): Meaning | undefined {
  const meaning = unitIn(cell) ? named(bareOf(cell.replace(UNIT, "")) || "estimate") : undefined;
  return meaning?.role === "estimate" ? meaning : undefined;
}
