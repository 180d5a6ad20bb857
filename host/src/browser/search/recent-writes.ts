import type { Call, Subject } from '../calls/call.ts';

/** A real server's index was seen to take 45 seconds. */
const LAG_MS = 120_000;
const MOST_REMEMBERED = 40;
/** Searches for other types ask the database. */
const INDEXED = ['document', 'media', 'member', 'element'];

export interface Written {
  entityType: string;
  unique: string;
  at: number;
  isNew: boolean;
}

/** What the agent has written so lately that the server's search index may not know. */
export class RecentWrites {
  #written: Written[] = [];

  get all(): Written[] {
    return (this.#written = this.#written.filter(({ at }) => performance.now() - at < LAG_MS));
  }

  /** Notes the items that a call's last step has changed or made. */
  note(call: Call, { entityType = '', items = [] }: Subject): void {
    const writes = call.ownRequests.filter(({ isWrite }) => isWrite);
    const type = INDEXED.find((name) => name === entityType.replace(/(-recycle-bin)?-root$/, ''));
    if (!type || writes.length === 0) return;
    for (const unique of [...items.map((item) => item.unique), ...writes.map(({ created }) => created)]) {
      if (!unique) continue;
      const others = this.all.filter((each) => each.unique !== unique).slice(1 - MOST_REMEMBERED);
      const isNew =
        writes.some(({ created }) => created === unique) ||
        this.#written.some((each) => each.unique === unique && each.isNew);
      this.#written = [...others, { entityType: type, unique, at: performance.now(), isNew }];
    }
  }
}
