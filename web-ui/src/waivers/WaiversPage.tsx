import { Plus, SearchX, Ticket } from "lucide-react";
import { Link } from "react-router";
import { api, REFRESH } from "../api/client";
import type { StoredWaiver } from "../api/schema";
import { FileManaged } from "../drafts/FileManaged";
import { useDenial } from "../session/session";
import { links, routeName } from "../shell/links";
import { CAP_TABS } from "../shell/sections";
import { Choices } from "../ui/Choices";
import { DialogButton } from "../ui/DialogButton";
import { Empty } from "../ui/Empty";
import { Expiry } from "../ui/Expiry";
import { Loaded } from "../ui/Loaded";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { Page } from "../ui/Page";
import { SearchBox } from "../ui/SearchBox";
import { type Column, Table } from "../ui/Table";
import { useParameter, useSetParameters } from "../ui/useParameter";
import { matcher } from "../ui/words";
import { EndWaiver } from "./EndWaiver";
import { WaiverForm } from "./WaiverForm";

const COLUMNS: Column<StoredWaiver>[] = [
  {
    name: "Route, and why",
    cell: ({ entry }) => (
      <>
        <Link className="name" to={links.policy(entry, entry.operation ? { section: entry.operation } : {})}>
          {routeName(entry)}
          {entry.operation && ` · ${entry.operation}`}
        </Link>
        <p className="small">{entry.reason}</p>
      </>
    ),
  },
  { name: "Most retries", cell: ({ entry }) => entry.retries },
  { name: "Expires", cell: ({ entry, expired }) => <Expiry at={entry.expires} expired={expired} /> },
  {
    name: "Name",
    cell: ({ name, lastChange, fileManaged }) => (
      <>
        {name}
        {lastChange && <p className="muted small">by {lastChange.author}</p>}
        {fileManaged && <FileManaged />}
      </>
    ),
  },
  { name: "Actions", kind: "action", cell: (waiver) => <Actions waiver={waiver} /> },
];

function Actions({ waiver }: { waiver: StoredWaiver }) {
  return (
    <div className="row actions">
      <DialogButton
        denied={useDenial("admin")}
        aria-label={`Renew the waiver ${waiver.name}`}
        dialog={(close) => <WaiverForm stored={waiver} onClose={close} />}
      >
        Renew
      </DialogButton>
      <EndWaiver waiver={waiver} />
    </div>
  );
}

/** Those in force first, each group by how near its expiry is. */
function byUrgency(a: StoredWaiver, b: StoredWaiver): number {
  const later = Date.parse(a.entry.expires) - Date.parse(b.entry.expires);
  return Number(a.expired) - Number(b.expired) || (a.expired ? -later : later);
}

export function WaiversPage() {
  const [search] = useParameter("search");
  const [state] = useParameter("state");
  const set = useSetParameters();
  const page = useOffset(50);
  const query = api.useQuery("get", "/api/v1/policies/waivers", {}, { refetchInterval: REFRESH.settings });
  const matches = matcher(search);
  const wanted = ({ name, entry, expired }: StoredWaiver) =>
    (!state || expired === (state === "expired")) &&
    matches([name, entry.caller, entry.target, entry.operation, entry.reason].join(" "));
  return (
    <Page
      title="Waivers"
      about="A waiver lets one route pass its cap for a time. Agents fall back on time, even with the server away."
      tabs={CAP_TABS}
      actions={
        <DialogButton
          look="primary"
          icon={Plus}
          denied={useDenial("admin")}
          dialog={(close) => <WaiverForm onClose={close} />}
        >
          Grant a waiver
        </DialogButton>
      }
    >
      <div className="card">
        <Loaded query={query}>
          {(all) => {
            if (all.length === 0)
              return (
                <Empty icon={Ticket} title="No waivers">
                  Every route keeps to its cap.
                </Empty>
              );
            const found = all.filter(wanted).sort(byUrgency);
            const shown = found.slice(page.offset, page.offset + page.size);
            return (
              <>
                <div className="row apart">
                  <SearchBox
                    label="Search waivers"
                    value={search}
                    onChange={(text) => set({ search: text, offset: "" })}
                  />
                  <Choices
                    label="State"
                    value={state}
                    options={[
                      ["", "All"],
                      ["active", "In force"],
                      ["expired", "Expired"],
                    ]}
                    onChange={(next) => set({ state: next, offset: "" })}
                  />
                </div>
                {shown.length > 0 ? (
                  <Table label="Waivers" columns={COLUMNS} rows={shown} keyOf={({ name }) => name} />
                ) : (
                  <Empty icon={SearchX} title="No waiver matches" />
                )}
                <OffsetPager {...page} total={found.length} />
              </>
            );
          }}
        </Loaded>
      </div>
    </Page>
  );
}
