import { useSearchParams } from "react-router";

/** One piece of a view's state, kept in the URL. Empty means absent. */
export function useParameter(name: string): [string, (value: string) => void] {
  const [parameters, setParameters] = useSearchParams();
  const set = (value: string) => {
    const next = new URLSearchParams(parameters);
    if (value) next.set(name, value);
    else next.delete(name);
    // Flushed at once, or an input that shows the value would lose its caret.
    setParameters(next, { replace: true, preventScrollReset: true, flushSync: true });
  };
  return [parameters.get(name) ?? "", set];
}
