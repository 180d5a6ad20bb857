export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** JSON in which the order of members does not count, and neither does `ignored`. */
export const canonical = (value: unknown, ignored?: string): string =>
  JSON.stringify(value ?? null, (name, member: unknown) => {
    if (name === ignored) return undefined;
    return isRecord(member) ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1))) : member;
  });
