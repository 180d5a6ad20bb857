// Which action a modal's button belongs to, so that pressing it gets round no rule.
import { CONTROL_TOOLS } from '../calls/control-tools.ts';
import type { Call, Preview, Subject } from '../calls/call.ts';
import { Flow } from '../calls/flow.ts';
import { lineage } from './dom.ts';
import { choiceIn } from './modal-choice.ts';
import { DISCARD_CHANGES, type Modal } from './modals.ts';
import type { Entity, Manifest } from './types.ts';
import { itemIn } from './workspaces.ts';

const OTHER_ACTIONS = ['entityBulkAction', 'collectionAction', 'propertyAction', 'currentUserAction'];

interface Owner {
  manifest?: Manifest;
  args?: Partial<Entity>;
  selection?: string[];
  _host?: Owner;
}

function subjectOf(call: Call, owner: Owner | undefined): Subject | undefined {
  const { type = '', alias } = owner?.manifest ?? {};
  if (!CONTROL_TOOLS[type] && !OTHER_ACTIONS.includes(type)) return undefined;
  const { place, workspaces } = call.backoffice;
  const open = itemIn(workspaces.top);
  const entityType = owner?.args?.entityType ?? place.entityType;
  const uniques = owner?.selection ?? [owner?.args?.unique === undefined ? open?.unique : owner.args.unique];
  return {
    items: uniques.flatMap((unique) =>
      unique === undefined || !entityType
        ? []
        : { entityType, unique, name: unique === open?.unique ? open.name : undefined },
    ),
    ...place,
    tool: CONTROL_TOOLS[type] ?? call.invocation.tool,
    action: alias,
    entityType,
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

/** The press of a button that carries a modal's work out. Other steps only prepare it. */
interface Pressing {
  isDangerous: boolean;
  preview: Preview;
}

/** The flow that a tool opened this modal in. Closing a modal needs no more than this. */
export function flowOf(call: Call, modal: Modal): Flow {
  return [...call.backoffice.flows].find((flow) => flow.modals.has(modal.context)) ?? new Flow(call, { risk: 'read' });
}

/**
 * Returns only if policy lets the call carry a modal's work forward, and gives the flow to do that in. A modal that
 * the person or an address opened is judged as the action that opened it, else as one that writes or destroys.
 */
export async function permitModal(call: Call, modal: Modal, pressing?: Pressing): Promise<Flow> {
  const { backoffice } = call;
  const flow = [...backoffice.flows].find((each) => each.modals.has(modal.context));
  const describe: Preview = async () => ({ modal: modal.alias, ...(await pressing?.preview()) });
  const { tool } = call.invocation;

  if (modal.alias === DISCARD_CHANGES) {
    await call.permit({ risk: 'read' }, describe);
    return flow ?? new Flow(call, { risk: 'read' });
  }
  if (flow && (flow.subject.action ?? flow.subject.tool)) {
    const { granted = [] } = flow.subject;
    // An approval is of one effect, and what is chosen in the modal is part of that.
    const isNewEffect = flow.asksLater || flow.firstChoice !== JSON.stringify(choiceIn(backoffice, modal));
    if (pressing && isNewEffect && (flow.asksLater || granted.includes('ask'))) {
      for (const each of [flow.subject.tool, tool])
        await call.permit({ ...flow.subject, tool: each ?? tool, granted: ['confirm'] }, describe);
    } else {
      await call.permit({ ...flow.subject, tool, granted: flow.asksLater ? ['ask'] : granted }, describe);
    }
    return flow;
  }
  const stack = backoffice.modals.open.map(({ context }) => context as unknown as Owner).reverse();
  const origin = stack.map((context) => opener(call, context)).find(Boolean);
  const subject = origin ?? { ...backoffice.place, risk: pressing?.isDangerous ? 'permanent' : 'write' };
  await call.permit(subject, describe);
  await call.permit({ ...subject, tool }, describe);
  return new Flow(call, subject);
}
