/** Signing in from another tab changes the token, so the cookie is fresher than the page. */
export const csrfToken = (onPage) => document.cookie.match(/(?:^|;\s)csrftoken=(\w+)/)?.[1] ?? onPage;
