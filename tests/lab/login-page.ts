import { MANAGEMENT_API } from './api/route.ts';

/** A stand-in for Umbraco's login app, which its npm package lacks. It has the same elements, ids and words. */
export const LOGIN_PAGE = `<!doctype html>
<html lang="en-us">
  <head><meta charset="utf-8"><title>Umbraco</title><link rel="icon" href="data:,"></head>
  <body>
    <umb-auth>
      <umb-login-page>
        <form id="umb-login-form">
          <label>E-mail <input id="username-input" name="username"></label>
          <label>Password <input id="password-input" name="password" type="password"></label>
          <uui-button id="umb-login-button"><button>Login</button></uui-button>
        </form>
        <span class="text-error"></span>
      </umb-login-page>
    </umb-auth>
    <script>
      document.forms[0].addEventListener('submit', async (event) => {
        event.preventDefault();
        const { ok, status } = await fetch('${MANAGEMENT_API}security/back-office/login', {
          method: 'POST',
          headers: { 'Content-Type': 'application/json' },
          body: JSON.stringify(Object.fromEntries(new FormData(event.target))),
        });
        if (ok) location.href = new URLSearchParams(location.search).get('ReturnUrl') ?? '.';
        else document.querySelector('.text-error').textContent = status === 403
          ? 'Your account has been locked out. Please try again later.'
          : "Oops! We couldn't log you in. Please check your credentials and try again.";
      });
    </script>
  </body>
</html>`;
