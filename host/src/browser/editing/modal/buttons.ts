import { nextCall, refusal } from '../../calls/result.ts';
import { buttonsIn, type Button } from '../../umbraco/buttons.ts';
import { lineage } from '../../umbraco/dom.ts';

/** The primary button among a modal's actions. Submitting any other way would skip the work in its handler. */
export function mainButton(modal: Element): Button {
  const primary = buttonsIn(modal).filter(({ element }) => element.look === 'primary' && element.id !== 'cancel');
  const inFooter = primary.filter(({ element }) => lineage(element).some(({ slot }) => slot === 'actions'));
  const actions = inFooter.length > 0 ? inFooter : primary;
  // Public Access has one that removes the protection beside the one that saves it.
  const harmless = actions.filter(({ element }) => element.color !== 'warning' && element.color !== 'danger');
  const candidates = harmless.length > 0 ? harmless : actions;
  if (candidates.length === 1) return candidates[0];
  const error = `The modal has ${candidates.length > 1 ? 'several main buttons' : 'no main button'}. Click one by its label.`;
  throw refusal(candidates.length > 1 ? 'ambiguous' : 'not-found', error, nextCall('umbraco_list_modals'));
}
