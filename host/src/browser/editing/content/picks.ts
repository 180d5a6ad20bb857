import type { Call } from '../../calls/call.ts';
import type { Change, Content, Edit, Edited } from '../../generated/engine.ts';
import { uniqueByName } from '../../search/by-name.ts';

/** Has the engine check an edit, and looks up the items that its pickers' values name. Nothing is written. */
export async function rehearse(
  call: Call,
  change: Change,
  content: Content,
  edit: Edit,
): Promise<Edited & Pick<Content, 'named'>> {
  const edited = call.ask('changeContent', { change, content, edit });
  if (!edited.unknown) return edited;
  const lookUps = edited.unknown.map(async (item) => ({
    ...item,
    unique: await uniqueByName(call, item.entityType, item.name, { under: item.under }),
  }));
  const named = await Promise.all(lookUps);
  return { ...call.ask('changeContent', { change, content: { ...content, named }, edit }), named };
}
