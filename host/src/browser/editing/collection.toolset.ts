import type { Backoffice } from '../backoffice.ts';
import type { Call } from '../calls/call.ts';
import { unlessEmpty, type Result } from '../calls/result.ts';
import type { ToolsetInputs } from '../generated/engine.ts';
import type { Effects } from '../tools/effects.ts';
import type { OwnToolset } from '../toolsets/own.ts';
import { listActions, runBulkAction, runCollectionAction } from './collection/actions.ts';
import { Collection } from './collection/collection.ts';

/** What the agent last selected, or was told is selected. */
const toldSelections = new WeakMap<Backoffice, string[]>();

function collectionTools(collection: Collection): Effects<ToolsetInputs> {
  const selected = (call: Call): Result => {
    toldSelections.set(call.backoffice, collection.selection);
    return {
      selection: collection.selection,
      ...unlessEmpty('bulkActions', listActions(call, collection, 'entityBulkAction')),
    };
  };
  return {
    async umbraco_list_collection_items({ filter, page }, call) {
      await collection.show(call, filter, page);
      return {
        ...collection.describe(call),
        ...selected(call),
        actions: listActions(call, collection, 'collectionAction'),
      };
    },

    async umbraco_select_collection_items({ items }, call) {
      await collection.select(call, items);
      return selected(call);
    },

    async umbraco_run_bulk_action({ action, items, ...answers }, call) {
      const told = toldSelections.get(call.backoffice);
      if (items) await collection.select(call, items);
      else if (told && !call.invocation.isPersons && collection.selection.length > 0)
        collection.requireSelection(call, told);
      toldSelections.set(call.backoffice, collection.selection);
      return runBulkAction(call, collection, action, answers);
    },

    umbraco_run_collection_action: ({ action, option }, call) => runCollectionAction(call, collection, action, option),
  };
}

export const collectionToolset: OwnToolset = {
  type: 'webMcpToolset',
  name: 'Collection',
  tools(backoffice) {
    const collection = Collection.onScreen(backoffice);
    return collection ? collectionTools(collection) : {};
  },
};
