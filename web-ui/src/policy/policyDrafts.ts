import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { http, REFRESH } from "../api/client";
import type { SectionPreview, ServiceEntry, Settings } from "../api/schema";
import { applyEdits, type Path, SECTION } from "../drafts/edits";
import { readStored, type Stored } from "../drafts/entries";
import { type Draft, useDraft } from "../drafts/useDraft";
import { useSettled } from "../ui/useSettled";

/** `section` is the part of the entry that is on show. */
export function useServiceDraft(name: string, stored: Stored<ServiceEntry>, section: Path) {
  const draft = useDraft({
    kind: "service",
    name,
    stored,
    read: () => readStored("service", name),
    write: (body, query) => http.PUT("/api/v1/policies/services/{name}", { params: { path: { name }, query }, body }),
  });
  return usePreview("services", draft, section);
}

export function useTemplateDraft(name: string, stored: Stored<Settings>) {
  const draft = useDraft({
    kind: "template",
    name,
    stored,
    read: () => readStored("template", name),
    write: (body, query) => http.PUT("/api/v1/policies/templates/{name}", { params: { path: { name }, query }, body }),
  });
  return usePreview("templates", draft, []);
}

/** Has the server try out a draft as it is typed. */
export function usePreview<E>(kind: "services" | "templates" | "layers", draft: Draft<E>, section: Path) {
  const { name } = draft.id;
  // The server previews only the sections that the entry has.
  const tried = useSettled(JSON.stringify(applyEdits(draft.entry, [{ path: section, text: "", value: SECTION }])));
  const { data: preview } = useQuery({
    queryKey: ["preview", kind, name, tried],
    queryFn: async ({ signal }) => {
      const request = { params: { path: { name } }, body: JSON.parse(tried), signal };
      return (await http.POST(`/api/v1/policies/${kind}/{name}/preview`, request)).data;
    },
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH.settings,
    gcTime: 0,
  });
  const shown: SectionPreview = preview?.sections[section.join(".")] ?? {};
  return { draft, preview: shown };
}
