import type { Call } from '../calls/call.ts';
import { getItems } from '../umbraco/server.ts';
import type { Row } from '../umbraco/trees.ts';

/** Corrects a search for what the agent has just made, renamed or trashed. */
export async function catchUp(call: Call, query: string, rows: Row[], wanted?: string): Promise<Row[]> {
  const recent = call.backoffice.recentWrites.all.filter(({ entityType }) => (wanted ?? entityType) === entityType);
  if (recent.length === 0) return rows;
  const lookUps = [...new Set(recent.map(({ entityType }) => entityType))].map(async (entityType) => {
    const uniques = recent.filter((each) => each.entityType === entityType).map(({ unique }) => unique);
    return (await getItems(entityType, uniques)).map(({ id, ...item }) => ({ ...item, entityType, unique: id }) as Row);
  });
  const fresh = (await call.wait(Promise.all(lookUps))).flat();
  const namesOf = ({ name, variants = [] }: Row): string[] =>
    [name, ...variants.map((variant) => variant.name)].filter(Boolean);
  const matching = call.ask('matchNames', { query, names: fresh.map(namesOf) }).map((index) => fresh[index]);
  const isWritten = (row: Row): boolean => recent.some(({ unique }) => unique === row.unique);
  // The index gives what was trashed, with all below it, until it has caught up.
  const current = rows.flatMap((row) => (isWritten(row) ? fresh.filter(({ unique }) => unique === row.unique) : row));
  return [...matching, ...current.filter((row) => !matching.includes(row))].filter((row) => !row.isTrashed);
}
