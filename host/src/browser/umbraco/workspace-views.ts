import type { Call } from '../calls/call.ts';
import { queryAll } from './dom.ts';
import { watchPermitted } from './extensions.ts';
import { toHref } from './hrefs.ts';
import { Stage } from './stage.ts';
import type { Workspace } from './workspaces.ts';

export interface View {
  alias: string;
  label: string;
  /** A lone view has no tab, and so no address of its own. */
  href?: string;
}

/** Where a workspace's views and buttons are evaluated. */
export function editorOf(workspace: Workspace): Element {
  const element = workspace.getHostElement();
  return queryAll(element, 'umb-workspace-editor').at(0) ?? element;
}

export async function workspaceViews(call: Call, workspace: Workspace): Promise<View[]> {
  const editor = editorOf(workspace);
  const stage = Stage.under(editor);
  call.defer(() => stage.dismantle());
  const permitted = watchPermitted(call.backoffice, stage, { type: 'workspaceView' });
  await call.settle();
  const tabs = queryAll<HTMLElement & { href?: string }>(editor, '[data-mark^="workspace:view-link:"]');
  return permitted().map(({ manifest }) => {
    const href = tabs.find((tab) => tab.dataset.mark === `workspace:view-link:${manifest.alias}`)?.href;
    return { alias: manifest.alias, label: call.backoffice.labelOf(manifest), href: href && toHref(href) };
  });
}
