// Holds the command's answers against what the backoffice listed.
import type { Lists, Shown } from './browser/dom.ts';

interface Judged {
  alias: string;
  verdict: 'shown' | 'hidden' | 'undecided';
  needs?: string[];
}
/** One answer of `controls --hidden` or `landmarks --hidden`, or an item of one that holds lists. */
export type Answer = Partial<Record<string, (Judged & Answer)[]>>;

export interface Comparison {
  disagreements: string[];
  verdicts: Record<Judged['verdict'], number>;
}

/** With every fact given, only the content of a package's own element may be undecided. */
export function compare(ours: Answer, theirs: Lists, { hasEveryFact = true } = {}): Comparison {
  const result: Comparison = { disagreements: [], verdicts: { shown: 0, hidden: 0, undecided: 0 } };

  function compareList(path: string, judged: (Judged & Answer)[], listed: Shown[]): void {
    const disagree = (what: string) => result.disagreements.push(`${path}: ${what}`);
    const byAlias = new Map(listed.map((item) => [item.alias, item]));
    for (const item of judged) {
      const real = byAlias.get(item.alias);
      result.verdicts[item.verdict]++;
      if (item.verdict === 'undecided') {
        if (hasEveryFact && `${item.needs}` !== '[code]') disagree(`${item.alias} is undecided for ${item.needs}`);
      } else if ((item.verdict === 'shown') !== Boolean(real)) {
        disagree(`${item.alias} is ${item.verdict} for us, but not in Umbraco`);
      }
      for (const [name, within] of Object.entries(real?.lists ?? {}))
        compareList(`${path} > ${item.alias} > ${name}`, item[name] ?? [], within);
    }
    for (const { alias } of listed)
      if (!judged.some((item) => item.alias === alias)) disagree(`${alias} shows in Umbraco, and we do not list it`);

    // Umbraco's order among equal weights is that in which their code happened to load.
    const weights = (items: { alias: string }[]) =>
      items.filter(({ alias }) => byAlias.has(alias)).map(({ alias }) => Number(byAlias.get(alias)!.weight ?? 0));
    const known = listed.filter(({ alias }) => judged.some((item) => item.alias === alias));
    if (`${weights(judged)}` !== `${weights(known)}`) disagree(`our order has the weights ${weights(judged)}`);
  }

  for (const [name, listed] of Object.entries(theirs)) compareList(name, ours[name] ?? [], listed);
  return result;
}
