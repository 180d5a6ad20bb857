import { crash } from './refusals.ts';

export interface Page<Item> {
  total: number;
  items: Item[];
}

const range = (query: URLSearchParams): [skip: number, take: number] => [
  Number(query.get('skip') ?? 0),
  Number(query.get('take') ?? 100),
];

/** For the lists that take any `skip` and `take`. */
export function page<Item>(items: Item[], query: URLSearchParams): Page<Item> {
  const [skip, take] = range(query);
  return { total: items.length, items: items.slice(skip, skip + take) };
}

/** For the lists that the server reads by page number: `skip` must be a multiple of `take`. Only trees take 0. */
export function numberedPage<Item>(items: Item[], query: URLSearchParams, { canCount = false } = {}): Page<Item> {
  const [skip, take] = range(query);
  if (skip < 0 || take < 0 || (take === 0 ? !canCount : skip % take !== 0)) crash();
  return page(items, query);
}

export const mapPage = <Item>({ total, items }: Page<Item>, change: (item: Item) => object): Page<object> => ({
  total,
  items: items.map(change),
});
