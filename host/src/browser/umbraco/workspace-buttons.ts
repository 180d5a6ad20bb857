import type { Backoffice } from '../backoffice.ts';
import { buttonsIn, press, type Button } from './buttons.ts';
import { lineage, queryAll } from './dom.ts';
import type { ActionApi, Manifest } from './types.ts';
import type { Workspace } from './workspaces.ts';

interface ActionElement extends Element {
  manifest?: Manifest;
  api?: ActionApi;
}

export interface WorkspaceButton {
  /** Its manifest's alias. One that is drawn with no manifest has an id made from its label. */
  id: string;
  label: string;
  manifest?: Manifest;
  disabled: boolean;
  href(): Promise<string | undefined>;
  /** Does what a click does, and settles when the action does. */
  run(): unknown;
}

const ownerOf = (button: Element): ActionElement | undefined =>
  (lineage(button) as ActionElement[]).find(({ manifest }) => manifest?.type === 'workspaceAction');

export const footerButtons = (workspace: Workspace): Button[] =>
  footerParts(workspace.getHostElement()).flatMap((part) => buttonsIn(part));

/** The buttons in a workspace's footer, then the items of their menus. Split view draws them all twice. */
export function workspaceButtons(backoffice: Backoffice, workspace: Workspace): WorkspaceButton[] {
  const footers = footerParts(workspace.getHostElement());
  const buttons = footerButtons(workspace).map(({ id, label, element }): WorkspaceButton => {
    const owner = ownerOf(element);
    return {
      id: owner?.manifest?.alias ?? id,
      label,
      manifest: owner?.manifest,
      disabled: Boolean(element.disabled),
      href: () => Promise.resolve(element.href),
      run: () => pressAndFollow(element),
    };
  });

  const menus = footers.flatMap((part) =>
    queryAll<Element & { items: { manifest: Manifest; api?: ActionApi }[] }>(part, 'umb-workspace-action-menu'),
  );
  const items = menus
    .flatMap((menu) => menu.items)
    .map(({ manifest, api }): WorkspaceButton => ({
      id: manifest.alias,
      label: backoffice.labelOf(manifest),
      manifest,
      disabled: false,
      href: async () => api?.getHref?.(),
      run: () => api?.execute(),
    }));
  return [...buttons, ...items].filter(({ id }, index, all) => all.findIndex((other) => other.id === id) === index);
}

/** Whatever is drawn in the `actions` slot of a footer, wherever it was written. */
function footerParts(workspace: Element): Element[] {
  const slots = queryAll(workspace, 'umb-footer-layout').flatMap(
    (footer) => footer.shadowRoot?.querySelector<HTMLSlotElement>('slot[name=actions]') ?? [],
  );
  return slots.flatMap((slot) => slot.assignedElements({ flatten: true }));
}

/** The button's handler swallows the action's failure, so the action's own promise is picked up on its way. */
export function pressAndFollow(button: Element): unknown {
  const api = ownerOf(button)?.api;
  if (!api) return press(button);
  const own = Object.getOwnPropertyDescriptor(api, 'execute');
  const execute = api.execute.bind(api);
  let work: unknown;
  api.execute = () => (work = execute());
  try {
    press(button);
  } finally {
    if (own) Object.defineProperty(api, 'execute', own);
    else Reflect.deleteProperty(api, 'execute');
  }
  return work;
}
