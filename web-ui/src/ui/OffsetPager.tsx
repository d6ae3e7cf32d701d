import { ChevronLeft, ChevronRight } from "lucide-react";
import { Button } from "./Button";
import { number } from "./format";
import { useParameter } from "./useParameter";

/** Where a list of known length is open. `name` tells apart two lists on one page. */
export function useOffset(size: number, name = "offset") {
  const [text, setText] = useParameter(name);
  const offset = /^\d{1,9}$/.test(text) ? Number(text) : 0;
  return { offset, size, move: (to: number) => setText(to > 0 ? String(to) : "") };
}

export function OffsetPager({ offset, size, move, total }: ReturnType<typeof useOffset> & { total: number }) {
  if (offset === 0 && total <= size) return null;
  const end = Math.min(total, offset + size);
  return (
    <div className="row end">
      <span className="muted small">
        {offset < total ? `${number(offset + 1)}–${number(end)} of ${number(total)}` : "The list now ends earlier"}
      </span>
      <Button
        icon={ChevronLeft}
        aria-label="Previous page"
        busy={offset === 0}
        onClick={() => move(Math.min(offset, total) - size)}
      />
      <Button icon={ChevronRight} aria-label="Next page" busy={end === total} onClick={() => move(end)} />
    </div>
  );
}
