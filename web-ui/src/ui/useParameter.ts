import { useLocation, useSearchParams } from "react-router";

/** Changes several pieces of a view's state at once. Empty means absent. With `push`, Back undoes the change. */
export function useSetParameters() {
  const [, setParameters] = useSearchParams();
  const { pathname } = useLocation();
  return (changes: Record<string, string>, { push = false } = {}) => {
    // From the address itself, which may be ahead of what was last drawn.
    const { pathname: shown, searchParams: next } = new URL(location.hash.slice(1), location.origin);
    // A change that comes late, such as after a pause in typing, must not call back someone who has left.
    if (shown !== pathname) return;
    for (const [name, value] of Object.entries(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setParameters(next, { replace: !push, preventScrollReset: true });
  };
}

/** One piece of a view's state, kept in the URL. */
export function useParameter(name: string): [string, (value: string) => void] {
  const [parameters] = useSearchParams();
  const set = useSetParameters();
  return [parameters.get(name) ?? "", (value) => set({ [name]: value })];
}

/** A piece of state that is one of a table's keys; undefined if the URL has none of them. */
export function useChoice<K extends string>(name: string, among: Record<K, unknown>): K | undefined {
  const [value] = useParameter(name);
  return Object.hasOwn(among, value) ? (value as K) : undefined;
}
