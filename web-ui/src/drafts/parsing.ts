import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { http, REFRESH } from "../api/client";
import type { FieldError, ParsedDraft } from "../api/schema";
import { useSettled } from "../ui/useSettled";
import type { EntryId } from "./entries";

/** The server's reading of an entry's YAML or JSON, once typing pauses. The answer says which `text` it is for. */
export function useParsed(id: EntryId, text: string, enabled = true) {
  const settled = useSettled(text);
  return useQuery({
    queryKey: ["parsed draft", id, settled],
    queryFn: async ({ signal }): Promise<ParsedDraft & { text: string }> => {
      const { data } = await http.POST("/api/v1/drafts/{kind}/{name}/parse", {
        params: { path: id },
        headers: { "Content-Type": "application/yaml" },
        body: settled,
        bodySerializer: (body) => body,
        signal,
      });
      return { text: settled, errors: [], ...data };
    },
    enabled,
    placeholderData: keepPreviousData,
    // A waiver or a cap may change what is refused.
    refetchInterval: REFRESH.settings,
    gcTime: 0,
  });
}

/** What saving an entry would be refused for, field by field. */
export function useRefusals(id: EntryId, entry: unknown, edited: boolean): FieldError[] {
  const { data } = useParsed(id, JSON.stringify(entry), edited);
  return edited ? (data?.errors ?? []) : [];
}
