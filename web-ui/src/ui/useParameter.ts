import { useSearchParams } from "react-router";

/** Changes several pieces of a view's state at once. Empty means absent. With `push`, Back undoes the change. */
export function useSetParameters() {
  const [parameters, setParameters] = useSearchParams();
  return (changes: Record<string, string>, { push = false } = {}) => {
    const next = new URLSearchParams(parameters);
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
