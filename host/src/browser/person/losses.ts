// What of the person's an action would take with it.
import type { Backoffice } from '../backoffice.ts';
import type { Call, Subject } from '../calls/call.ts';
import { contextAt, lineage } from '../umbraco/dom.ts';
import type { Modal } from '../umbraco/modals.ts';
import { itemIn, type Workspace } from '../umbraco/workspaces.ts';
import type { Loss } from './edits.ts';

function ancestorsOf(workspace: Workspace): unknown[] {
  const context = contextAt<{ getAncestors(): { unique: unknown }[] }>(
    workspace.getHostElement(),
    'UmbAncestorsEntityContext',
  );
  return context?.getAncestors().map(({ unique }) => unique) ?? [];
}

/** Umbraco loads an open item afresh when it is published, moved or rolled back, and leaves it when it is removed. */
export function workspacesHitBy(call: Call, subject: Subject): Workspace[] {
  const { workspaces } = call.backoffice;
  if (!subject.action) return [];
  const { risk } = call.ask('judge', { tool: call.invocation.tool, ...subject });
  if (risk === 'read' || risk === 'write' || call.ask('intent', subject.action) !== 'other') return [];
  const isRemoving = risk === 'restorable' || risk === 'permanent';
  const isTouched = (workspace: Workspace): boolean => {
    const uniques = [itemIn(workspace)?.unique, ...(isRemoving ? ancestorsOf(workspace) : [])];
    return (subject.items ?? []).some(({ unique }) => unique !== null && uniques.includes(unique));
  };
  return workspaces.all.filter(isTouched);
}

export const lossesByAction = (call: Call, subject: Subject): Loss[] =>
  workspacesHitBy(call, subject).flatMap((workspace) => call.backoffice.person.edits.lossesIn(workspace));

export function lossesByClosing({ workspaces, person }: Backoffice, { element }: Modal & { element: Element }): Loss[] {
  const inside = workspaces.all.filter((workspace) => lineage(workspace.getHostElement()).includes(element));
  return [...inside.flatMap((workspace) => person.edits.lossesIn(workspace)), ...person.edits.looseLosses(element)];
}

/** A block's dialog gives up that block. Any other gives up whatever is open. */
export function lossesByDiscarding({ workspaces, person }: Backoffice, dialog?: Modal): Loss[] {
  const openers: unknown[] = [];
  for (let owner = dialog?.context as Owned | undefined; owner && !(owner instanceof Element); owner = owner._host)
    openers.push(owner);
  const { top, all } = workspaces;
  return (top && openers.includes(top) ? [top] : all).flatMap((workspace) => person.edits.lossesIn(workspace));
}

interface Owned {
  _host?: Owned;
}
