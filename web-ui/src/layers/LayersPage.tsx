import { Link } from "react-router";
import { api, REFRESH } from "../api/client";
import type { Layer, StoredLayer } from "../api/schema";
import { differences } from "../drafts/edits";
import { LAYERS } from "../services/LayerBadge";
import { links } from "../shell/links";
import { CAP_TABS } from "../shell/sections";
import { capitalised, retriesAndAttempts } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";
import { GOVERNS } from "./layers";

const ORDER = Object.keys(GOVERNS);

const COLUMNS: Column<StoredLayer>[] = [
  {
    name: "Layer",
    cell: ({ name }) => {
      const { icon: Icon } = LAYERS[name as Layer];
      return (
        <>
          <Icon aria-hidden />{" "}
          <Link className="name" to={links.layer(name)}>
            {capitalised(name)}
          </Link>
          <p className="muted small">{GOVERNS[name as Layer]}</p>
        </>
      );
    },
  },
  {
    name: "Cap",
    cell: ({ cap, entry }) => (
      <>
        <strong>{retriesAndAttempts(cap)}</strong>
        <p className="muted small">{entry.cap == null ? "Built in" : "Set by an admin"}</p>
      </>
    ),
  },
  {
    name: "Defaults",
    cell: ({ entry: { defaults } }) =>
      defaults ? (
        differences({}, defaults).map(({ path, after }) => (
          <p key={path.join()}>
            <code>
              {path.join(".")}: {after}
            </code>
          </p>
        ))
      ) : (
        <span className="muted">Built in</span>
      ),
  },
  {
    name: "Last changed",
    cell: ({ lastChange }) =>
      lastChange ? (
        <>
          <Time at={lastChange.time} />
          <p className="muted small">by {lastChange.author}</p>
        </>
      ) : (
        <span className="muted">Never</span>
      ),
  },
];

export function LayersPage() {
  const query = api.useQuery("get", "/api/v1/policies/layers", {}, { refetchInterval: REFRESH.settings });
  return (
    <Page
      title="Layers"
      about="The first layer that fits a route caps its retries, and gives it defaults. A service's layer is in its settings."
      tabs={CAP_TABS}
    >
      <div className="card">
        <Loaded query={query}>
          {(layers) => (
            <Table
              label="Layers"
              columns={COLUMNS}
              rows={layers.toSorted((a, b) => ORDER.indexOf(a.name) - ORDER.indexOf(b.name))}
              keyOf={({ name }) => name}
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}
