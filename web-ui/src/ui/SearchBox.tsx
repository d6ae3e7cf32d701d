import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { useSettled } from "./useSettled";

type Props = { label: string; value: string; onChange(value: string): void };

/** Searches once typing pauses, since a long list is too slow to draw for every key. */
export function SearchBox({ label, value, onChange }: Props) {
  const [typed, setTyped] = useState(value);
  const settled = useSettled(typed);
  const search = useEffectEvent((text: string) => text !== value && onChange(text));
  const follow = useEffectEvent((text: string) => text !== settled && setTyped(text));
  useEffect(() => void search(settled), [settled]);
  useEffect(() => void follow(value), [value]);
  return (
    <div className="search">
      <Search aria-hidden />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
    </div>
  );
}
