import { useParameter } from "./useParameter";

/** A number in the address, such as an id; undefined if it is absent or anything else. */
export function useWholeParameter(name: string): number | undefined {
  const [text] = useParameter(name);
  return /^\d{1,15}$/.test(text) ? Number(text) : undefined;
}
