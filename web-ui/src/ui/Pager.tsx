import { Button } from "./Button";
import { useParameter } from "./useParameter";

const PAGE_SIZE = 50;

/** The query for one page of a newest-first list. It asks for one more than is shown, to learn if there are older. */
export function usePage() {
  const [before] = useParameter("before");
  return { before: Number(before) || undefined, limit: PAGE_SIZE + 1 };
}

export function shownOf<T>(page: T[]): T[] {
  return page.slice(0, PAGE_SIZE);
}

export function Pager({ page }: { page: { id: number }[] }) {
  const [before, setBefore] = useParameter("before");
  const more = page.length > PAGE_SIZE;
  if (!before && !more) return null;
  return (
    <div className="row end">
      {before && <Button onClick={() => setBefore("")}>Newest</Button>}
      {more && <Button onClick={() => setBefore(String(page[PAGE_SIZE - 1]?.id))}>Older</Button>}
    </div>
  );
}
