/** The name, with the first number that makes it differ from the others. Case makes no difference. */
export function uniqueName(name: string, others: string[]): string {
  const taken = new Set(others.map((other) => other.toLowerCase()));
  let candidate = name;
  for (let number = 1; taken.has(candidate.toLowerCase()); number++) {
    candidate = `${name.replace(/ \(\d+\)$/, '')} (${number})`;
  }
  return candidate;
}

export const byName = (a: { name: string }, b: { name: string }): number => a.name.localeCompare(b.name, 'en');

export const contains = (name: string, part: string | null): boolean =>
  name.toLowerCase().includes(part?.toLowerCase() ?? '');

export const slug = (name: string): string => (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-');
