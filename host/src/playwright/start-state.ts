/** Runs in the page, so it can use nothing outside itself. Gives nothing while the backoffice may still start. */
export function startState(): 'ready' | 'signed-out' | undefined {
  if (window.__backofficeFixture?.host) return 'ready';
  const roots: ParentNode[] = [document];
  for (const root of roots) {
    for (const { localName, shadowRoot } of root.querySelectorAll('*')) {
      if (shadowRoot && localName !== 'umb-backoffice') roots.push(shadowRoot);
    }
  }
  const find = <Found extends Element>(selector: string): Found[] =>
    roots.flatMap((root) => [...root.querySelectorAll<Found>(selector)]);

  // The server's login form, or the choice of providers that a site with several shows in its place.
  if (find('umb-auth, #umb-login-form, umb-app-auth-modal, umb-app-auth').length === 0) return undefined;
  // A test that has just filled in the form is on its way, unless the form has refused it.
  const isFilledIn = find<HTMLInputElement>('input:not([type=hidden], [type=checkbox])').some(({ value }) => value);
  const isRefused = find('.text-error').some(({ textContent }) => textContent.trim());
  return !isFilledIn || isRefused ? 'signed-out' : undefined;
}
