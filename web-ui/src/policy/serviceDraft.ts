import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { http, queries, REFRESH } from "../api/client";
import { statusOf } from "../api/problem";
import type { SectionPreview, ServiceEntry } from "../api/schema";
import { applyEdits, type Path, SECTION } from "../drafts/edits";
import { type Stored, useDraft } from "../drafts/useDraft";
import { useSettled } from "../ui/useSettled";

function storedService(name: string) {
  return {
    queryKey: ["service entry", name],
    queryFn: async (): Promise<Stored<ServiceEntry>> => {
      // A service known only from traffic has no entry until its first save.
      const unwritten = { revision: 0, entry: {} };
      try {
        return (await http.GET("/api/v1/policies/services/{name}", { params: { path: { name } } })).data ?? unwritten;
      } catch (error) {
        if (statusOf(error) === 404) return unwritten;
        throw error;
      }
    },
  };
}

export function useStoredService(name: string) {
  return useQuery({ ...storedService(name), refetchInterval: REFRESH.settings });
}

/** A draft of a service's entry, which the server tries out as it is typed. `section` is the part on show. */
export function useServiceDraft(name: string, stored: Stored<ServiceEntry>, section: Path) {
  const draft = useDraft({
    stored,
    read: () => queries.fetchQuery(storedService(name)),
    write: (body, query) => http.PUT("/api/v1/policies/services/{name}", { params: { path: { name }, query }, body }),
  });
  // The server previews only the sections that the entry has.
  const tried = useSettled(JSON.stringify(applyEdits(draft.entry, [{ path: section, text: "", value: SECTION }])));
  const { data: preview } = useQuery({
    queryKey: ["service preview", name, tried],
    queryFn: async ({ signal }) => {
      const request = { params: { path: { name } }, body: JSON.parse(tried), signal };
      return (await http.POST("/api/v1/policies/services/{name}/preview", request)).data;
    },
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH.settings,
    gcTime: 0,
  });
  const shown: SectionPreview = preview?.sections[section.join(".")] ?? {};
  return { draft: { ...draft, errors: [...(preview?.errors ?? []), ...draft.errors] }, preview: shown };
}
