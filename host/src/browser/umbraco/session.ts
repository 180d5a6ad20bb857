import { contextAt } from './dom.ts';
import type { Subscribable } from './types.ts';

interface UserContext {
  currentUser: Subscribable<{ unique: string; userGroupUniques?: string[] } | undefined>;
}

/** Tells when another user has signed in through Umbraco's dialog, which does not load the page again. */
export function onUserChange(element: Element, listener: () => unknown): void {
  let known: string | undefined;
  contextAt<UserContext>(element, 'UmbCurrentUserContext')?.currentUser.subscribe((user) => {
    const before = known;
    if (user) known = JSON.stringify([user.unique, user.userGroupUniques]);
    if (before !== undefined && known !== before) listener();
  });
}
