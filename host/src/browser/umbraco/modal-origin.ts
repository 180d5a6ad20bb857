// Which action a modal's button belongs to, so that pressing it gets round no rule.
import { CONTROL_TOOLS } from '../calls/control-tools.ts';
import type { Call, Subject } from '../calls/call.ts';
import { Flow } from '../calls/flow.ts';
import type { Result } from '../calls/result.ts';
import { lineage } from './dom.ts';
import { DISCARD_CHANGES, type Modal } from './modals.ts';
import type { Entity, Manifest } from './types.ts';

const OTHER_ACTIONS = ['entityBulkAction', 'collectionAction', 'propertyAction', 'currentUserAction'];

interface Owner {
  manifest?: Manifest;
  args?: Partial<Entity>;
  _host?: Owner;
}

function subjectOf(call: Call, owner: Owner | undefined): Subject | undefined {
  const { type = '', alias } = owner?.manifest ?? {};
  if (!CONTROL_TOOLS[type] && !OTHER_ACTIONS.includes(type)) return undefined;
  const { place } = call.backoffice;
  return {
    ...place,
    tool: CONTROL_TOOLS[type] ?? call.invocation.tool,
    action: alias,
    entityType: owner?.args?.entityType ?? place.entityType,
  };
}

/** Follows the controllers that opened a modal up to an action's api. */
function opener(call: Call, owner: Owner | undefined): Subject | undefined {
  return owner && (subjectOf(call, owner) ?? (owner instanceof Element ? undefined : opener(call, owner._host)));
}

/** The action that draws an element: a workspace action in a modal's footer, or an entry of the list of create options. */
export function actionDrawing(call: Call, modal: Modal, element: Element): Subject | undefined {
  const { _apiControllers: options } = modal.element as { _apiControllers?: { api: Owner }[] };
  const option =
    element.localName === 'umb-ref-item'
      ? options?.[[...(element.parentElement?.children ?? [])].indexOf(element)]
      : undefined;
  return [option?.api, ...(lineage(element) as Owner[])].map((owner) => subjectOf(call, owner)).find(Boolean);
}

/** The flow that a tool opened this modal in. Closing a modal needs no more than this. */
export function flowOf(call: Call, modal: Modal): Flow {
  return [...call.backoffice.flows].find((flow) => flow.modals.has(modal.context)) ?? new Flow(call, {});
}

/**
 * Returns only if policy lets the call carry a modal's work forward, and gives the flow to do that in. A modal that
 * the person or an address opened is judged as the action that opened it, else as one that writes or destroys.
 */
export async function permitModal(call: Call, modal: Modal, { isDangerous = false, preview = {} } = {}): Promise<Flow> {
  const { backoffice } = call;
  const flow = [...backoffice.flows].find((each) => each.modals.has(modal.context));
  const describe = (): Result => ({ modal: modal.alias, ...preview });
  const { tool } = call.invocation;

  if (modal.alias === DISCARD_CHANGES) {
    await call.permit({ risk: 'read' }, describe);
    return flow ?? new Flow(call, { risk: 'read' });
  }
  if (flow?.subject.action ?? flow?.subject.tool) {
    await call.permit({ ...flow?.subject, tool }, describe);
    return flowOf(call, modal);
  }
  const stack = backoffice.modals.open.map(({ context }) => context as unknown as Owner).reverse();
  const origin = stack.map((context) => opener(call, context)).find(Boolean);
  const subject = origin ?? { ...backoffice.place, risk: isDangerous ? 'permanent' : 'write' };
  await call.permit(subject, describe);
  await call.permit({ ...subject, tool }, describe);
  return new Flow(call, subject);
}
