import { UmbTableSortedEvent, type UmbTableElement } from '@umbraco-cms/backoffice/components';
import type { Call } from '../../calls/call.ts';
import { refusal, type Result } from '../../calls/result.ts';
import { press } from '../../umbraco/buttons.ts';
import { queryAll, visibleText } from '../../umbraco/dom.ts';

/** Does what dragging each row into place does. */
export async function sortRows(call: Call, modal: Element, order: string[]): Promise<Result> {
  // A position counts among all the children, so every page is loaded.
  for (let more; (more = queryAll(modal, '#loadMoreButton').at(0)); await call.settle()) {
    call.checkServer();
    press(more);
  }
  const table = queryAll<UmbTableElement>(modal, 'umb-table').find(({ sortable }) => sortable);
  if (!table) throw refusal('not-found', 'This modal has no rows to sort.');

  const rows = queryAll(table, 'uui-table-row');
  const nameIn = (row: Element): string =>
    queryAll(row, 'uui-table-cell')
      .map((cell) => visibleText(cell))
      .find(Boolean) ?? '';
  const choices = table.items.map(({ id }, index) => ({ id, label: rows[index] ? nameIn(rows[index]) : id }));
  const first = order.map((wanted) => call.ask('choose', { what: 'row', wanted, choices }));
  if (new Set(first).size < first.length) throw refusal('invalid-input', '`order` names a row twice.');

  const indexes = [...new Set([...first, ...choices.keys()])];
  const { items } = table;
  table.items = indexes.map((index) => items[index]);
  for (const { id } of items) table.dispatchEvent(new UmbTableSortedEvent({ itemId: id }));
  await call.settle();
  if (table.items.some(({ id }, index) => id !== choices[indexes[index]].id))
    throw refusal('failed', 'The modal did not keep the order.');
  return { completed: false, order: indexes.map((index) => choices[index].label) };
}
