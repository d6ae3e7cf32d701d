import { useQuery } from "@tanstack/react-query";
import { http, queries, REFRESH } from "../api/client";
import { statusOf } from "../api/problem";
import type { Entry, Kind, Plan, Revision, ServiceEntry, Settings } from "../api/schema";
import { denialOf, session } from "../session/session";

export type EntryId = { kind: Kind; name: string };

export type Stored<E> = {
  revision: number;
  lastChange?: Revision | null;
  fileManaged?: boolean;
  builtIn?: boolean;
  entry: E;
};

/** The kinds of entry that revisions hold. */
export const REVISED_KINDS = ["service", "template", "layer", "waiver", "alert"] as const satisfies Kind[];

export type RevisedKind = (typeof REVISED_KINDS)[number];

/** Why the user may not change one of these entries; undefined if they may change all. */
export function useEntryDenial(...entries: EntryId[]): string | undefined {
  const { identity } = session.useValue();
  const denials = entries.map(({ kind, name }) => {
    const needsAdmin = kind === "layer" || kind === "waiver" || kind === "receiver";
    // No service is named "", so a token that is limited to services is denied whatever they share.
    return denialOf(identity, needsAdmin ? "admin" : "editor", kind === "service" ? name : "");
  });
  return denials.find(Boolean);
}

type Entries = { service: ServiceEntry; template: Settings };

/** A service known only from traffic, or a new template, is empty and at revision 0 until its first save. */
function storedEntry<K extends keyof Entries>(kind: K, name: string) {
  return {
    queryKey: ["stored entry", kind, name],
    queryFn: async (): Promise<Stored<Entries[K]>> => {
      const unwritten = { revision: 0, entry: {} };
      const path = `/api/v1/policies/${kind as keyof Entries}s/{name}` as const;
      try {
        return (await http.GET(path, { params: { path: { name } } })).data ?? unwritten;
      } catch (error) {
        if (statusOf(error) === 404) return unwritten;
        throw error;
      }
    },
  };
}

export function useStored<K extends keyof Entries>(kind: K, name: string) {
  return useQuery({ ...storedEntry(kind, name), refetchInterval: REFRESH.settings });
}

export function readStored<K extends keyof Entries>(kind: K, name: string) {
  return queries.fetchQuery(storedEntry(kind, name));
}

/** The plan of saving an entry whole. */
export async function planOf({ kind, name }: EntryId, entry: unknown): Promise<Plan> {
  const request = { params: { path: { kind, name } }, body: entry as Entry };
  const { data } = await http.POST("/api/v1/drafts/{kind}/{name}/plan", request);
  if (!data) throw new Error("The plan is empty.");
  return data;
}
