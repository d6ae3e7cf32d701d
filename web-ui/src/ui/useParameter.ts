import { useSearchParams } from "react-router";

/** One piece of a view's state, kept in the URL. Empty means absent. */
export function useParameter(name: string): [string, (value: string) => void] {
  const [parameters, setParameters] = useSearchParams();
  const set = (value: string) => {
    const next = new URLSearchParams(parameters);
    if (value) next.set(name, value);
    else next.delete(name);
    setParameters(next, { replace: true, preventScrollReset: true });
  };
  return [parameters.get(name) ?? "", set];
}
