// Connects the page's controls to the address, and draws what the address says.
/* global data, state, places, el, tinted, extensionOf, judgementOf, isListed, addressOf, stateAt */
/* global areaView, searchView, findingsView, noticesView, detailsView */
const [main, details, search, viewer, areas, packages] = ['main', 'details', 'search', 'viewer', 'areas', 'packages'].map(
  (id) => document.getElementById(id),
);
const FINDINGS = data.areas.length;
/** As in map.css: the details then take room from the items. */
const isNarrow = matchMedia('(max-width: 60rem)');

/** What the lists were last drawn for. A new selection leaves them, and so the focus, in place. */
let drawnFor;
/** Whether the last step was a letter in the search. A whole search is one step in the history. */
let isTyping = false;

const itemButtons = () => [...main.querySelectorAll('.item')];
const selectedButton = () => itemButtons().find((button) => button.item === state.selected);

function go(changes, { replace = false } = {}) {
  const before = addressOf();
  Object.assign(state, { notices: [] }, changes);
  history[replace || addressOf() === before ? 'replaceState' : 'pushState'](null, '', addressOf());
  isTyping = false;
  draw();
}

function select(item, button, options) {
  go({ selected: item }, options);
  // Dropping a notice draws the list again.
  const current = button.isConnected ? button : selectedButton();
  current?.focus({ preventScroll: true });
  current?.scrollIntoView({ block: 'nearest' });
}

function openView(view) {
  go({ view, query: '', selected: isNarrow.matches ? undefined : state.selected });
  main.scrollTop = 0;
  main.focus();
}

function closeDetails() {
  const button = selectedButton();
  go({ selected: undefined });
  (button?.isConnected ? button : main).focus();
}

function areaButton(view, title, count, section) {
  const verdict = section ? judgementOf(section).verdict : '';
  const isCurrent = view === state.view && !state.query.trim();
  const button = el(
    'button',
    { type: 'button', 'aria-current': isCurrent, 'data-verdict': verdict, onclick: () => openView(view) },
    section && el('i', { class: `dot ${verdict}`, role: 'img', 'aria-label': verdict }),
    el('span', { class: 'label' }, title),
    el('span', { class: 'count' }, String(count)),
  );
  return section ? tinted(button, extensionOf(section).origin.package) : button;
}

function drawLists() {
  const counts = data.areas.map(() => 0);
  for (const [item, { view }] of places) counts[view] += isListed(item);
  areas.replaceChildren(
    ...data.areas.map(({ title, section }, view) => areaButton(view, title, counts[view], section)),
    areaButton(FINDINGS, 'Findings', data.findings.length),
  );
  areas.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  const area = data.areas[state.view];
  const view = state.query.trim() ? searchView(select) : area ? areaView(area, select) : findingsView(select);
  main.replaceChildren(el('div', {}, noticesView(() => openView(FINDINGS)), view));
}

function draw() {
  if (search.value !== state.query) search.value = state.query;
  viewer.selectedIndex = state.viewer;
  for (const box of packages.elements) box.checked = !state.mutedPackages.includes(box.value);

  const wanted = JSON.stringify({ ...state, selected: undefined });
  if (wanted !== drawnFor) drawLists();
  drawnFor = wanted;
  for (const button of itemButtons()) button.setAttribute('aria-pressed', button.item === state.selected);
  document.body.classList.toggle('has-selection', Boolean(state.selected));
  details.replaceChildren(...detailsView(state.selected, closeDetails));
  details.scrollTop = 0;
}

function followAddress() {
  const hadFocus = main.contains(document.activeElement);
  Object.assign(state, stateAt(location.hash));
  isTyping = false;
  draw();
  const button = selectedButton();
  if (hadFocus) (button ?? main).focus({ preventScroll: true });
  if (button && !state.notices.length) button.scrollIntoView({ block: 'nearest' });
  else main.scrollTop = 0;
}

function packageToggle(name) {
  const onchange = () => go({ mutedPackages: [...packages.elements].filter((x) => !x.checked).map((x) => x.value) });
  const box = el('input', { type: 'checkbox', value: name, autocomplete: 'off', onchange });
  return tinted(el('label', {}, box, data.packages.includes(name) ? name : 'Umbraco'), name);
}

function selectNext(step, { repeat }) {
  const buttons = itemButtons();
  const next = buttons[Math.max(0, buttons.indexOf(document.activeElement) + step)];
  if (next) select(next.item, next, { replace: repeat });
}

/** What a key does where the focus is, if anything. */
function actionOf(event) {
  const [{ key }, focused] = [event, document.activeElement];
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[key];
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return undefined;
  if (focused === search) return ['ArrowDown', 'Enter'].includes(key) && (() => selectNext(1, event));
  if (key === '/') return () => (search.focus(), search.select());
  if (focused === viewer) return undefined;
  if (key.toLowerCase() === 'd') return () => details.focus();
  if (key === 'Escape' && details.contains(focused) && !isNarrow.matches) return () => (selectedButton() ?? main).focus();
  if (key === 'Escape') return state.selected && closeDetails;
  return step && main.contains(focused) && (() => selectNext(step, event));
}

addEventListener('keydown', (event) => {
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener('popstate', followAddress);
search.oninput = () => {
  go({ query: search.value, selected: isNarrow.matches ? undefined : state.selected }, { replace: isTyping });
  isTyping = true;
  main.scrollTop = 0;
};
viewer.onchange = () => go({ viewer: viewer.selectedIndex });

const subtitle = document.getElementById('umbraco');
subtitle.textContent = subtitle.title = `Backoffice map · ${data.umbraco}`;
for (const name of data.viewers) viewer.append(el('option', {}, name));
for (const name of new Set(data.extensions.map(({ origin }) => origin.package))) packages.append(packageToggle(name));
followAddress();
