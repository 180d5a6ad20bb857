import { createHash } from 'node:crypto';

/** A stable GUID for a readable key, so that tests and recordings can name the same item. */
export function id(key: string): string {
  const hex = createHash('sha256').update(key).digest('hex');
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

export interface Reference {
  id: string;
}

export const reference = (key: string): Reference => ({ id: id(key) });
