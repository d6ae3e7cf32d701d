import { Search } from "lucide-react";
import { useTyped } from "./useTyped";

type Props = { label: string; value: string; onChange(value: string): void };

/** Searches once typing pauses, since a long list is too slow to draw for every key. */
export function SearchBox({ label, value, onChange }: Props) {
  const [typed, setTyped] = useTyped(value, onChange);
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
