// Umbraco 17.1 counts the cultures that a save left out as saved too, and would then drop their edits without asking.
import { canonical } from '../json.ts';
import type { ContentWorkspace, StoredContent, Variant } from './workspace.ts';

/** Marks the edits in the other cultures as unsaved again. `before` is what was stored before `cultures` were saved. */
export function keepUnsaved(workspace: ContentWorkspace, before: StoredContent | undefined, cultures: string[]): void {
  const now = workspace._data.getPersisted();
  if (!before || !now || workspace.getHasUnpersistedChanges?.()) return;
  const isLeftOut = ({ culture }: Variant): boolean => culture !== null && !cultures.includes(culture);
  const leftOut = ({ variants, values }: StoredContent): string =>
    canonical([variants.filter(isLeftOut).map(({ name }) => name), values.filter(isLeftOut).map(({ value }) => value)]);
  if (leftOut(now) === leftOut(before)) return;
  const restored = <Item extends Variant>(saved: Item[], stored: Item[]): Item[] => [
    ...saved.filter((item) => !isLeftOut(item)),
    ...stored.filter(isLeftOut),
  ];
  workspace._data.setPersisted({
    ...now,
    variants: restored(now.variants, before.variants),
    values: restored(now.values, before.values),
  });
}
