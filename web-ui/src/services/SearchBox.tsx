import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { useSettled } from "../ui/useSettled";

/** Searches once typing pauses, since a long list is too slow to draw for every key. */
export function SearchBox({ value, onChange }: { value: string; onChange(value: string): void }) {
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
        aria-label="Search services and routes"
        placeholder="Search"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
    </div>
  );
}
