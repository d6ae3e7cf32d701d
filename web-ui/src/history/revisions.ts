import { Bird, FileCode, Pencil, Undo2 } from "lucide-react";
import { api } from "../api/client";
import type { Source } from "../api/schema";
import { type EntryId, REVISED_KINDS } from "../drafts/entries";
import type { Look } from "../ui/Badge";
import { useParameter } from "../ui/useParameter";

export const SOURCE_LOOKS = {
  file: { label: "File", icon: FileCode, tone: "info" },
  edit: { label: "Edit", icon: Pencil, tone: "neutral" },
  rollback: { label: "Rollback", icon: Undo2, tone: "warning" },
  canary: { label: "Canary", icon: Bird, tone: "good" },
} satisfies Record<Source, Look>;

/** The kind, and perhaps the one entry, that the address narrows a view to. */
export function useEntryFilter(): { kind?: EntryId["kind"]; entry?: EntryId } {
  const [asked] = useParameter("kind");
  const [name] = useParameter("name");
  const kind = REVISED_KINDS.find((each) => each === asked);
  return { kind, entry: kind && name ? { kind, name } : undefined };
}

export function useLatestRevision(): number | undefined {
  return api.useQuery("get", "/api/v1/revisions", { params: { query: { limit: 1 } } }).data?.[0]?.revision.number;
}

/** Revisions never change, and a diff can be costly, so it is not asked for again and again. */
export function diffQuery(from: number, to: number, entry?: EntryId) {
  const query = { from, to, ...entry };
  return api.queryOptions(
    "get",
    "/api/v1/diff",
    { params: { query } },
    { refetchInterval: false, refetchOnWindowFocus: false, staleTime: 5000 },
  );
}
