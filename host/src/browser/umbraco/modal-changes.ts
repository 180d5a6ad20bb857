import type { Result } from '../calls/result.ts';

/** A list no longer than this is given again. */
const SHORT = 8;
/** A modal's own buttons come last, after whatever it lists. */
const OWN_BUTTONS = 3;

/** A modal's description without those entries of its long lists that are as they were before a step. */
export function withoutRepeats(now: Result, before: Result[]): Result {
  const earlier = before.find(({ key }) => key === now.key);
  if (!earlier) return now;
  const shorter = { ...now };
  for (const [name, own] of Object.entries({ buttons: OWN_BUTTONS, items: 0 })) {
    const entries = (now[name] ?? []) as Result[];
    if (entries.length <= SHORT) continue;
    const known = ((earlier[name] ?? []) as Result[]).map((entry) => JSON.stringify(entry));
    const isNews = (entry: Result, index: number): boolean =>
      index >= entries.length - own || Boolean(entry.selected) || !known.includes(JSON.stringify(entry));
    const news = entries.filter(isNews);
    shorter[name] = news;
    if (news.length < entries.length) shorter.unchanged = Number(shorter.unchanged ?? 0) + entries.length - news.length;
  }
  return shorter;
}
