// Light or dark: the system's setting, until the reader chooses.
const THEME_KEY = 'backoffice-map-theme';
const themeButton = document.getElementById('theme');
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** A sandboxed frame has no storage, and a choice then lasts as long as the page. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

let chosenTheme = withStorage((storage) => storage.getItem(THEME_KEY));

function applyTheme() {
  const isDark = chosenTheme ? chosenTheme === 'dark' : prefersDark.matches;
  document.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
  themeButton.setAttribute('aria-pressed', isDark);
}

themeButton.onclick = () => {
  chosenTheme = themeButton.ariaPressed === 'true' ? 'light' : 'dark';
  withStorage((storage) => storage.setItem(THEME_KEY, chosenTheme));
  applyTheme();
};
prefersDark.onchange = applyTheme;
applyTheme();
