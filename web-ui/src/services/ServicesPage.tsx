import "./services.css";
import { Plus, SearchX } from "lucide-react";
import { Link } from "react-router";
import { AgentsBadge } from "../agents/Agents";
import { Welcome } from "../onboarding/Welcome";
import { links } from "../shell/links";
import { Choices } from "../ui/Choices";
import { Empty } from "../ui/Empty";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { Page } from "../ui/Page";
import { SearchBox } from "../ui/SearchBox";
import { type Column, Table } from "../ui/Table";
import { useParameter, useSetParameters } from "../ui/useParameter";
import { matcher } from "../ui/words";
import { type RatedService, useFleet } from "./fleet";
import { HealthBadges } from "./HealthBadges";
import { ALL_LEVELS, inTrouble } from "./health";
import { LAYERS, LayerBadge } from "./LayerBadge";

const COLUMNS: Column<RatedService>[] = [
  {
    name: "Service",
    cell: ({ name, written }) => (
      <>
        <Link className="name" to={links.service(name)}>
          {name}
        </Link>
        {!written && <span className="muted"> · discovered</span>}
      </>
    ),
  },
  { name: "Layer", cell: ({ layer }) => <LayerBadge layer={layer} /> },
  {
    name: "State",
    cell: (service) => (
      <div className="row">
        <HealthBadges {...service} />
      </div>
    ),
  },
  {
    name: "Agents",
    cell: ({ agents, agentsCurrent, discovered, outgoing }) =>
      (discovered || outgoing.length > 0) && <AgentsBadge agents={agents} current={agentsCurrent} />,
  },
  { name: "Callers", kind: "number", cell: ({ incoming }) => incoming.length },
  { name: "Targets", kind: "number", cell: ({ outgoing }) => outgoing.length },
];

const urgency = (service: RatedService) => (inTrouble(service) ? ALL_LEVELS.indexOf(service.level) : ALL_LEVELS.length);

export function ServicesPage() {
  return (
    <Page
      title="Services"
      about="Those in trouble come first. A service's state is that of the worst route to it."
      actions={
        <LinkButton icon={Plus} to={links.addService()}>
          Add a service
        </LinkButton>
      }
    >
      <Loaded query={useFleet()}>
        {({ services }) => (services.size === 0 ? <Welcome /> : <ServiceList all={[...services.values()]} />)}
      </Loaded>
    </Page>
  );
}

function ServiceList({ all }: { all: RatedService[] }) {
  const [search] = useParameter("search");
  const [layer] = useParameter("layer");
  const set = useSetParameters();
  const page = useOffset(50);
  const matches = matcher(search);
  const found = all
    .filter((service) => matches(service.name) && (!layer || service.layer === layer))
    .sort((a, b) => urgency(a) - urgency(b));
  return (
    <div className="card">
      <div className="row apart">
        <SearchBox label="Search services" value={search} onChange={(text) => set({ search: text, offset: "" })} />
        <Choices
          label="Layer"
          value={layer}
          options={[["", "All"], ...Object.entries(LAYERS).map(([name, { title }]): [string, string] => [name, title])]}
          onChange={(next) => set({ layer: next, offset: "" })}
        />
      </div>
      {found.length === 0 ? (
        <Empty icon={SearchX} title="No service matches" />
      ) : (
        <Table
          layout="services"
          label="Services"
          columns={COLUMNS}
          rows={found.slice(page.offset, page.offset + page.size)}
          keyOf={({ name }) => name}
        />
      )}
      <OffsetPager {...page} total={found.length} />
    </div>
  );
}
