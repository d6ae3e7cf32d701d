import { Plus } from "lucide-react";
import { useOutletContext } from "react-router";
import { AgentsCard } from "../agents/AgentsCard";
import type { RouteDetail, ServiceDetail } from "../api/schema";
import { BrakeCard } from "../brake/BrakeCard";
import { NewRoute } from "../policy/NewRoute";
import { useDenial } from "../session/session";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/DialogButton";
import { retriesAndAttempts } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import type { Column } from "../ui/Table";
import { useService } from "./fleet";
import { type RatedRoute, rated } from "./health";
import { Removal } from "./Removal";
import { RouteTable } from "./RouteTable";

const PAGE_SIZE = 10;

const POLICY: Column<RatedRoute & RouteDetail>[] = [
  {
    name: "Policy in force",
    cell: ({ retries, layer, written }) => (
      <>
        {retriesAndAttempts(retries)}
        <p className="muted small">
          {layer} layer{!written && " · discovered"}
        </p>
      </>
    ),
  },
];

export function ServiceOverviewTab() {
  const name = useOutletContext<string>();
  return (
    <Loaded query={useService(name)}>
      {(detail) => (
        <>
          <Routes name={name} detail={detail} />
          <div className="with-aside">
            <AgentsCard service={name} />
            <BrakeCard target={name} />
          </div>
          {detail && <Removal service={detail.service} />}
        </>
      )}
    </Loaded>
  );
}

function Routes({ name, detail }: { name: string; detail: ServiceDetail | null }) {
  const routes = detail?.routes.map((each) => ({ ...each, ...rated(each.route) })) ?? [];
  const outgoing = routes.filter(({ caller }) => caller === name);
  const incoming = routes.filter(({ target }) => target === name);
  return (
    <>
      <Card
        title="Calls it makes"
        actions={
          <DialogButton
            icon={Plus}
            denied={useDenial("editor", name)}
            dialog={(close) => <NewRoute caller={name} onClose={close} />}
          >
            Add a route
          </DialogButton>
        }
      >
        {outgoing.length > 0 ? (
          <RouteTable label="Calls it makes" prefix="out-" routes={outgoing} pageSize={PAGE_SIZE} extra={POLICY} />
        ) : (
          <p className="muted">None. A route appears when its agent makes a call, or when you write one.</p>
        )}
      </Card>
      <Card title="Calls it receives">
        {incoming.length > 0 ? (
          <RouteTable label="Calls it receives" prefix="in-" routes={incoming} pageSize={PAGE_SIZE} extra={POLICY} />
        ) : (
          <p className="muted">No service is known to call it.</p>
        )}
      </Card>
    </>
  );
}
