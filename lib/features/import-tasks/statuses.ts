import { bareOf, vocabulary, wordOf } from "./values";

const PROGRESS = vocabulary({
  done:
    "done, closed, complete, completed, finished, resolved, fixed, shipped, true, yes, y, x, " +
    "finalizada, finalizado, hecho, hecha, listo, terminado, terminada, completado, completada, cerrado, cerrada, " +
    "resuelto, resuelta, sí, concluído, concluída, feito, fechado, resolvido, sim, terminé, terminée, terminé(e), fait, " +
    "fini, fermé, fermée, résolu, résolue, oui, erledigt, fertig, geschlossen, abgeschlossen, gelöst, ja, fatto, " +
    "completato, completata, chiuso, chiusa, risolto, gereed, klaar, voltooid, gesloten, klar, gotowe, zrobione, " +
    "zamknięte, готово, выполнено, закрыт, закрыта, решено, да, 完了, 完成, 已完成, 已关闭, 완료",
  gone:
    "tombstone, deleted, removed, canceled, cancelled, archived, duplicate, rejected, won't do, won't fix, " +
    "cancelado, cancelada, rechazado, rechazada, annulé, annulée, rejeté, abgebrochen, storniert, abgelehnt, " +
    "annullato, annullata, geannuleerd, anulowane, отменено, отменена, 中止, キャンセル, 已取消, 취소",
  unstarted:
    "open, pending, to do, ready, new, backlog, not started, draft, queued, false, no, n, " +
    "por hacer, tareas por hacer, pendiente, abierto, abierta, a fazer, pendente, tarefas pendentes, aberto, à faire, " +
    "ouvert, offen, zu erledigen, neu, da fare, da completare, aperto, te doen, do zrobienia, к выполнению, открыт, " +
    "未着手, 未対応, 待办, 해야 할 일",
});

/** How far a task has got, if its status is a word that is known. */
export function progressOf(status: string | undefined): "done" | "gone" | "unstarted" | undefined {
  const word = wordOf(status);
  if (/^(1|100 ?%|[✓✔✅☑]\ufe0f?)$/u.test(word)) return "done";
  return /^(0 ?%?)?$/.test(word) ? "unstarted" : PROGRESS.get(bareOf(word))?.meaning;
}
