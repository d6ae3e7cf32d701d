import { useEffect, useEffectEvent, useState } from "react";
import { useSettled } from "./useSettled";

/** The text of a field that stands for a value kept elsewhere, which it changes once typing pauses. */
export function useTyped(value: string, onChange: (value: string) => void) {
  const [typed, setTyped] = useState(value);
  const settled = useSettled(typed);
  const pass = useEffectEvent((text: string) => text !== value && onChange(text));
  const follow = useEffectEvent((text: string) => text !== settled && setTyped(text));
  useEffect(() => void pass(settled), [settled]);
  useEffect(() => void follow(value), [value]);
  return [typed, setTyped] as const;
}
