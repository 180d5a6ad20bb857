// Where items lie in their trees.
import type { Call } from '../calls/call.ts';
import type { Candidate } from '../generated/engine.ts';
import { MOST_PARENTS_SEARCHED, nameOf, Tree, type Row } from '../umbraco/trees.ts';

/** The rows from the top of a tree down to an item, which is the last. */
export type Path = Row[];

/** Some of the items that were looked for, or all of them. */
export interface Found {
  paths: Path[];
  isWhole: boolean;
}

/** A walk that no path guides reads this many children of one parent. */
const MOST_CHILDREN = 1000;

export const BIN = { name: '#general_recycleBin', unique: null, hasChildren: true } as Row;

export const endOf = (path: Path): Row => path[path.length - 1];

/** In every culture, the one that is shown first. */
export function namesOf({ backoffice }: Call, row: Row): string[] {
  const others = row.variants?.map(({ name }) => name) ?? [];
  return [nameOf(backoffice, row), ...others].filter(Boolean);
}

export const candidateOf = (call: Call, path: Path): Candidate => ({
  // A package's uniques may be numbers.
  unique: endOf(path).unique?.toString() ?? null,
  steps: path.map((row) => namesOf(call, row)),
  isTrashed: path[0] === BIN,
});

/** For a row that a search gave. It fails where the tree does not tell an item's ancestors. */
export async function pathTo(row: Row, trees: Tree[]): Promise<Path> {
  const tree = trees.find(({ entry }) => !entry.isRecycleBin);
  const above = (await tree?.ancestors(row)) ?? [];
  return [...(row.isTrashed ? [BIN] : []), ...above, row];
}

/** Reads a tree level by level from `start`, opening every row or those that `opens` picks, within a limit. */
export async function walk(tree: Tree, start: Path, opens?: (level: Path[]) => Path[]): Promise<Found> {
  const paths: Path[] = [];
  let [parents, allowance, isCut] = [[start], MOST_PARENTS_SEARCHED, false];
  const childrenOf = async (parent: Path): Promise<Path[]> => {
    const children = [];
    for await (const row of tree.rows(parent.at(-1))) {
      if (children.push([...parent, row]) < MOST_CHILDREN || opens) continue;
      isCut = true;
      break;
    }
    return children;
  };
  while (parents.length > 0 && allowance > 0) {
    const opened = parents.splice(0, allowance);
    allowance -= opened.length;
    const level = (await Promise.all(opened.map(childrenOf))).flat();
    paths.push(...level);
    const closed = level.filter((path) => endOf(path).hasChildren);
    parents = [...parents, ...(opens?.(closed) ?? closed)];
  }
  return { paths, isWhole: parents.length === 0 && !isCut };
}

/** The path of each row in words, such as `Home/About/Team`. An item that is in no tree has none. */
export function pathsInWords(call: Call, rows: Row[]): Promise<(string | undefined)[]> {
  const treesOf = (entityType: string): Tree[] =>
    call.ask('sources', { entityType, wanted: '' }).trees.map((entry) => new Tree(call, entry));
  const trees = new Map([...new Set(rows.map((row) => row.entityType))].map((type) => [type, treesOf(type)]));
  const inWords = async (row: Row): Promise<string | undefined> => {
    const own = trees.get(row.entityType) ?? [];
    const path = own.length > 0 ? await pathTo(row, own).catch(() => undefined) : undefined;
    return path?.map((step) => nameOf(call.backoffice, step)).join('/');
  };
  return Promise.all(rows.map(inWords));
}
