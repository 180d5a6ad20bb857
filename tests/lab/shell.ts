import { ASSETS } from './backoffice.ts';

/** The page that Umbraco's server renders for every backoffice URL. */
export const shell = (base: string, imports: Record<string, string>, bypassAuth: boolean): string => `<!doctype html>
<html lang="en-us">
  <head>
    <meta charset="utf-8">
    <base href="${base}">
    <title>Umbraco</title>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="${ASSETS}/theme.css">
    <style>:root { --umb-header-layout-height: 70px; --umb-footer-layout-height: 70px; --umb-section-sidebar-width: 300px; }</style>
    <script type="importmap">${JSON.stringify({ imports })}</script>
  </head>
  <body class="uui-font uui-text" style="margin: 0; overflow: hidden">
    <script type="module">
      import '${ASSETS}/app.js';
      document.body.append(Object.assign(document.createElement('umb-app'), { bypassAuth: ${bypassAuth}, backofficePath: '${base.slice(0, -1)}' }));
    </script>
  </body>
</html>`;

export const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="#fff"/></svg>';
