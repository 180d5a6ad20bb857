/** Reports each step that one of Umbraco's nested routers takes. */
export function watchRouting(onStep: (ended: Promise<void>) => void): void {
  const steps = new Map<unknown, () => void>();
  const end = (step: unknown): void => {
    steps.get(step)?.();
    steps.delete(step);
  };

  window.addEventListener('navigationstart', ({ detail }) =>
    onStep(new Promise((resolve) => steps.set(detail, resolve))),
  );
  window.addEventListener('navigationend', ({ detail }) => end(detail));
  // A redirect never announces its end, but every change of address ends all steps before it.
  window.addEventListener('willchangestate', () => [...steps.keys()].forEach(end));
}
