import { useEffect, useState } from "react";

const TYPING_PAUSE_MILLIS = 200;

/** Follows some text, but only once it has stopped changing. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MILLIS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
