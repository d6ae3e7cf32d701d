import { Boxes, Plus, SearchX } from "lucide-react";
import { Link } from "react-router";
import { api } from "../api/client";
import type { ServiceOverview } from "../api/schema";
import { links } from "../shell/links";
import { NewTokenButton } from "../tokens/NewTokenButton";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Empty } from "../ui/Empty";
import { count } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { useParameter } from "../ui/useParameter";
import { RouteTable, routesOf } from "./RouteTable";
import { SearchBox } from "./SearchBox";
import { ServiceBadges } from "./ServiceBadges";
import { search } from "./search";

const PAGE_SIZE = 20;

export function ServicesPage() {
  const services = api.useQuery("get", "/api/v1/services");
  const [text, setText] = useParameter("search");
  const all = services.data ?? [];
  const routes = all.reduce((sum, service) => sum + service.routes.length, 0);
  return (
    <Page
      title="Services"
      about={
        all.length > 0 &&
        `${count(all.length, "service")} and ${count(routes, "route")}. Rates are over the last 10 seconds.`
      }
      actions={
        all.length > 0 && (
          <>
            <SearchBox value={text} onChange={setText} />
            <NewTokenButton icon={Plus}>Add a service</NewTokenButton>
          </>
        )
      }
    >
      <Loaded query={services}>
        {() => (all.length === 0 ? <Welcome /> : <Found services={search(all, text)} />)}
      </Loaded>
    </Page>
  );
}

function Welcome() {
  return (
    <div className="card">
      <Empty
        icon={Boxes}
        title="No services yet"
        action={<NewTokenButton look="primary">Make an agent token</NewTokenButton>}
      >
        Make a token and paste a few lines into an application. Its service appears here when the agent connects, and
        its routes as it makes calls.
      </Empty>
    </div>
  );
}

/** Alerts first, then gateways, where calls come in. Otherwise the server's order, by name. */
function rank({ routes, layer }: ServiceOverview): number {
  if (routes.some(({ alert }) => alert)) return 0;
  return layer === "gateway" ? 1 : 2;
}

function Found({ services }: { services: ServiceOverview[] }) {
  const [shown, setShown] = useParameter("shown");
  const limit = Number(shown) || PAGE_SIZE;
  if (services.length === 0) {
    return (
      <div className="card">
        <Empty icon={SearchX} title="No service or route matches" />
      </div>
    );
  }
  const callers = services.filter(({ routes }) => routes.length > 0).sort((a, b) => rank(a) - rank(b));
  const others = services.filter(({ routes }) => routes.length === 0);
  return (
    <>
      {callers.slice(0, limit).map((service) => (
        <section key={service.name} className="card" aria-label={service.name}>
          <div className="row">
            <h2>
              <ServiceLink name={service.name} />
            </h2>
            <ServiceBadges service={service} />
          </div>
          <RouteTable label={`Routes of ${service.name}`} routes={routesOf(service)} />
        </section>
      ))}
      {others.length > 0 && (
        <Card title="With no routes of their own">
          <ul className="items fields">
            {others.slice(0, limit).map((service) => (
              <li key={service.name} className="row">
                <ServiceLink name={service.name} />
                <ServiceBadges service={service} />
              </li>
            ))}
          </ul>
        </Card>
      )}
      {Math.max(callers.length, others.length) > limit && (
        <Button onClick={() => setShown(String(limit + PAGE_SIZE))}>Show more services</Button>
      )}
    </>
  );
}

function ServiceLink({ name }: { name: string }) {
  return (
    <Link className="name" to={links.service(name)}>
      {name}
    </Link>
  );
}
