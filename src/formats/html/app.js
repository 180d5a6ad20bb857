// Connects the page's controls to the state, and draws.
/* global data, state, places, el, tinted, judgementOf, isListed, areaView, searchView, findingsView, detailsView */
const [main, details, search, viewer, theme, areas] = ['main', 'details', 'search', 'viewer', 'theme', 'areas'].map((id) =>
  document.getElementById(id),
);

function select(item, button) {
  state.selected = item;
  main.querySelector('[aria-pressed="true"]')?.setAttribute('aria-pressed', false);
  button.setAttribute('aria-pressed', true);
  details.replaceChildren(...detailsView(item));
  history.replaceState(null, '', `#${encodeURIComponent(data.extensions[item.of].alias)}`);
}

function areaButton(view, title, count, section) {
  const verdict = section ? judgementOf(section).verdict : '';
  const onclick = () => {
    search.value = '';
    update({ view, query: '' });
    main.scrollTop = 0;
    main.focus();
  };
  const button = el(
    'button',
    { type: 'button', 'aria-current': view === state.view && !state.query, 'data-verdict': verdict, onclick },
    section && el('i', { class: `dot ${verdict}`, role: 'img', 'aria-label': verdict }),
    el('span', { class: 'label' }, title),
    el('span', { class: 'count' }, String(count)),
  );
  return section ? tinted(button, data.extensions[section.of].origin.package) : button;
}

function update(changes) {
  Object.assign(state, changes);
  const counts = data.areas.map(() => 0);
  for (const [item, { view }] of places) counts[view] += isListed(item);
  areas.replaceChildren(
    el('div', {}, data.areas.map(({ title, section }, view) => areaButton(view, title, counts[view], section))),
    areaButton('findings', 'Findings', data.findings.length),
  );
  const area = data.areas[state.view];
  main.replaceChildren(el('div', {}, state.query ? searchView(select) : area ? areaView(area, select) : findingsView(select)));
  details.replaceChildren(...detailsView(state.selected));
}

/** Opens at the alias in the address, else where the packages begin. */
function openAtStart() {
  const items = [...places.keys()];
  const selected = items.find((item) => `#${encodeURIComponent(data.extensions[item.of].alias)}` === location.hash);
  const owned = items.filter((item) => data.packages.includes(data.extensions[item.of].origin.package));
  const first = selected ?? owned.find((item) => !places.get(item).card) ?? owned[0];
  update({ selected, view: places.get(first)?.view ?? 0 });
  main.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: 'nearest' });
}

function packageToggle(name) {
  const onchange = ({ target }) => {
    state.mutedPackages[target.checked ? 'delete' : 'add'](name);
    update();
  };
  const label = data.packages.includes(name) ? name : 'Umbraco';
  return tinted(el('label', {}, el('input', { type: 'checkbox', checked: '', onchange }), label), name);
}

function setDark(isDark) {
  document.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
  theme.setAttribute('aria-pressed', isDark);
}

function onKey(event) {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  const focused = document.activeElement;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === '/' && focused !== search) {
    search.select();
    search.focus();
  } else if (focused === search ? ['ArrowDown', 'Enter'].includes(event.key) : step && main.contains(focused)) {
    const buttons = [...main.querySelectorAll('.item')];
    const next = buttons[Math.max(0, buttons.indexOf(focused) + (step ?? 1))];
    next?.focus();
    next?.click();
  } else return;
  event.preventDefault();
}

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
prefersDark.onchange = () => setDark(prefersDark.matches);
theme.onclick = () => setDark(theme.ariaPressed !== 'true');
search.oninput = () => update({ query: search.value.trim() });
viewer.onchange = () => update({ viewer: viewer.selectedIndex });
addEventListener('keydown', onKey);
addEventListener('hashchange', openAtStart);

document.getElementById('umbraco').textContent = `Backoffice map · ${data.umbraco}`;
for (const name of data.viewers) viewer.append(el('option', {}, name));
for (const name of new Set(data.extensions.map(({ origin }) => origin.package)))
  document.getElementById('packages').append(packageToggle(name));
setDark(prefersDark.matches);
openAtStart();
