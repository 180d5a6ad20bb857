import type { Call } from '../calls/call.ts';
import { getItems } from '../umbraco/server.ts';
import type { Row } from '../umbraco/trees.ts';
import { namesOf } from './paths.ts';

/** What the agent has just written, as the server holds it now. */
export async function recentRows(call: Call, wanted?: string): Promise<Row[]> {
  const recent = call.backoffice.recentWrites.all.filter(({ entityType }) => (wanted ?? entityType) === entityType);
  const lookUps = [...new Set(recent.map(({ entityType }) => entityType))].map(async (entityType) => {
    const uniques = recent.filter((each) => each.entityType === entityType).map(({ unique }) => unique);
    return (await getItems(entityType, uniques)).map(({ id, ...item }) => ({ ...item, entityType, unique: id }) as Row);
  });
  return (await call.wait(Promise.all(lookUps))).flat();
}

/** Corrects a search for what the agent has just made, renamed or trashed. */
export async function catchUp(call: Call, query: string, rows: Row[], wanted?: string): Promise<Row[]> {
  const recent = call.backoffice.recentWrites.all.filter(({ entityType }) => (wanted ?? entityType) === entityType);
  if (recent.length === 0) return rows;
  const fresh = await recentRows(call, wanted);
  const names = fresh.map((row) => namesOf(call, row));
  const matching = call.ask('matchNames', { query, names }).map((index) => fresh[index]);
  const isWritten = (row: Row): boolean => recent.some(({ unique }) => unique === row.unique);
  // The index gives what was trashed, with all below it, until it has caught up.
  const current = rows.flatMap((row) => (isWritten(row) ? fresh.filter(({ unique }) => unique === row.unique) : row));
  return [...matching, ...current.filter((row) => !matching.includes(row))].filter((row) => !row.isTrashed);
}
