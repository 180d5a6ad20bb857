// The Rollback dialog. Its versions are plain rows, and it opens with the published one selected.
import { nextCall, refusal } from '../calls/result.ts';
import { visibleText } from './dom.ts';
import type { PickerItem } from './picker-items.ts';

interface RollbackElement extends Element {
  _versions?: { id: string; date: string; isCurrentlyPublishedVersion: boolean }[];
  _selectedVersion?: { id: string; name: string; date: string; properties: { alias: string; value: unknown }[] };
}

interface Rollback {
  items: PickerItem[];
  /** What rolling back would restore. */
  selected?: { unique: string; date: string; name: string; values: Record<string, unknown> };
}

/** The dialogs in which a tool has chosen a version. */
const answered = new WeakSet<Element>();

export function rollbackIn(modal: RollbackElement): Rollback | undefined {
  const { _versions: versions, _selectedVersion: version } = modal;
  if (!versions || !modal.localName.endsWith('rollback-modal')) return undefined;
  const rows = [...(modal.shadowRoot?.querySelectorAll<HTMLElement>('.rollback-item') ?? [])];
  return {
    items: rows.slice(0, versions.length).map((row, index) => ({
      unique: versions[index].id,
      name: visibleText(row, ({ localName }) => localName === 'uui-button'),
      selected: versions[index].id === version?.id,
      set(isSelected) {
        if (!isSelected) return;
        answered.add(modal);
        row.click();
      },
    })),
    selected: version && {
      unique: version.id,
      date: version.date,
      name: version.name,
      values: Object.fromEntries(version.properties.map(({ alias, value }) => [alias, value])),
    },
  };
}

/** Rolling back to the version that the dialog opened with only throws the draft away, so it has to be asked for. */
export function requireChosenVersion(element: RollbackElement): void {
  const unique = rollbackIn(element)?.selected?.unique;
  const isPreselected = element._versions?.some((each) => each.id === unique && each.isCurrentlyPublishedVersion);
  if (!isPreselected || answered.has(element)) return;
  throw refusal(
    'invalid-input',
    "No version has been chosen. Select one of the modal's items with umbraco_select_picker_item; the published one too, if the draft is to go back to that.",
    nextCall('umbraco_list_modals'),
  );
}
