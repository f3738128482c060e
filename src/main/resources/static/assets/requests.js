const { root, csrf } = document.body.dataset;

export const consoleUrl = (path) => root + path;

// Not randomUUID, which browsers offer only over HTTPS.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** Resolves to a successful response, or rejects with a problem as the API gives them. */
export async function call(url, { headers, ...request } = {}) {
  const response = await fetch(url, { ...request, headers: { 'X-CSRF-Token': csrf, ...headers } }).catch(() => null);
  if (response?.ok) return response;
  if (response?.status === 401) location.assign(consoleUrl(`/login?next=${encodeURIComponent(location.pathname + location.search)}`));
  throw (await response?.json().catch(() => null)) ?? { detail: 'Holdfast did not answer. It is safe to try again.' };
}
