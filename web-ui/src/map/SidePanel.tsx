import { Crosshair, X } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api/client";
import { PauseButton } from "../pauses/PauseButton";
import type { Fleet, RatedService } from "../services/fleet";
import { HealthBadges, MarkIcons } from "../services/HealthBadges";
import { inTrouble, LEVELS, type RatedRoute } from "../services/health";
import { LayerBadge } from "../services/LayerBadge";
import { FIGURES, shownFigure } from "../services/RouteTable";
import { ServiceBadges } from "../services/ServiceBadges";
import { links, routeName, sameRoute } from "../shell/links";
import { REASONS } from "../traffic/reasons";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { count, number, retriesAndAttempts } from "../ui/format";
import { LinkButton } from "../ui/LinkButton";
import { matcher } from "../ui/words";
import { FiringAlerts } from "./FiringAlerts";
import { RouteDigest } from "./RouteDigest";
import { inScope, type MapView } from "./view";

const MOST_LISTED = 5;

type Props = { fleet: Fleet; view: MapView };

export function SidePanel({ fleet, view }: Props) {
  const service = fleet.services.get(view.service);
  const route = fleet.routes.find((each) => view.route && sameRoute(each, view.route));
  return (
    <div className="stack map-side">
      {route && <RoutePanel route={route} view={view} />}
      {service && <ServicePanel service={service} view={view} />}
      {!route && !service && view.search && <Matches fleet={fleet} view={view} />}
      <FiringAlerts />
      <WorstRoutes routes={inScope(fleet, view.focus)} focus={view.focus} />
    </div>
  );
}

function WorstRoutes({ routes, focus }: { routes: RatedRoute[]; focus: string }) {
  const troubled = routes.filter(inTrouble);
  const unknown = routes.filter(({ load }) => !load).length;
  return (
    <Card title="Worst routes" about="By retries wanted, and those per call.">
      {troubled.length > 0 ? (
        <RouteDigest routes={troubled} all={links.table(focus ? { focus } : {})} most={MOST_LISTED} />
      ) : (
        unknown < routes.length && <p className="muted">No route that reports is in trouble.</p>
      )}
      {routes.length === 0 && <p className="muted">No route is known yet.</p>}
      {unknown > 0 && <p className="muted small">Nothing is known of {count(unknown, "route")}.</p>}
    </Card>
  );
}

function Matches({ fleet, view }: Props) {
  const matches = matcher(view.search);
  const found = [...fleet.services.values()]
    .filter(({ name }) => matches(name))
    .sort((a, b) => a.name.length - b.name.length);
  const routes = found.length > 0 ? [] : fleet.routes.filter((route) => matches(routeName(route)));
  return (
    <Card title="Matches">
      {found.length > 0 && (
        <ul className="digest">
          {found.slice(0, MOST_LISTED).map(({ name, level, marks }) => (
            <li key={name}>
              <div>
                <Button look="quiet" icon={Crosshair} title={`Focus on ${name}`} onClick={() => view.focusOn(name)}>
                  {name}
                </Button>
              </div>
              <MarkIcons marks={marks} />
              <Badge {...LEVELS[level]} />
            </li>
          ))}
          {found.length > MOST_LISTED && <li className="muted small">and {number(found.length - MOST_LISTED)} more</li>}
        </ul>
      )}
      {routes.length > 0 && (
        <RouteDigest routes={routes} all={links.table({ search: view.search })} most={MOST_LISTED} />
      )}
      {found.length + routes.length === 0 && <p className="muted">No service or route matches.</p>}
    </Card>
  );
}

function Selection({ title, view, children }: { title: string; view: MapView; children: ReactNode }) {
  return (
    <div className="selection">
      <Card title={title} actions={<Button look="quiet" icon={X} aria-label="Close" onClick={() => view.select()} />}>
        {children}
      </Card>
    </div>
  );
}

function ServicePanel({ service, view }: { service: RatedService; view: MapView }) {
  const { name, incoming, outgoing } = service;
  return (
    <Selection title={name} view={view}>
      <div className="row">
        <ServiceBadges service={service} calls={outgoing.length > 0} />
      </div>
      <div className="row">
        <LinkButton look="primary" to={links.service(name)}>
          Open the service
        </LinkButton>
        {view.focus !== name && (
          <Button icon={Crosshair} onClick={() => view.focusOn(name)}>
            Focus
          </Button>
        )}
      </div>
      {incoming.length > 0 && (
        <div>
          <h3>Called by</h3>
          <RouteDigest
            routes={incoming}
            all={links.table({ focus: name })}
            most={MOST_LISTED}
            nameOf={({ caller }) => caller}
          />
        </div>
      )}
      {outgoing.length > 0 && (
        <div>
          <h3>Calls</h3>
          <RouteDigest
            routes={outgoing}
            all={links.table({ focus: name })}
            most={MOST_LISTED}
            nameOf={({ target }) => target}
          />
        </div>
      )}
    </Selection>
  );
}

function RoutePanel({ route, view }: { route: RatedRoute; view: MapView }) {
  const { caller, target, load } = route;
  const policy = api.useQuery("get", "/api/v1/route", { params: { query: { caller, target } } }).data;
  return (
    <Selection title={routeName(route)} view={view}>
      <div className="row">
        <HealthBadges {...route} />
        {policy && (
          <>
            <LayerBadge layer={policy.layer} />
            <Badge tone="info" label={retriesAndAttempts(policy.retries)} />
          </>
        )}
      </div>
      {load ? (
        <dl className="facts">
          {FIGURES.map((figure) => (
            <div key={figure.name}>
              <dt>{figure.name}</dt>
              <dd>{shownFigure(figure, load)}</dd>
            </div>
          ))}
        </dl>
      ) : (
        <p className="muted">No agent of {caller} is in touch, so nothing is known of its calls.</p>
      )}
      {load?.refusedBy.map((reason) => (
        <p key={reason} className="small">
          <strong>Refused: {REASONS[reason][0].toLowerCase()}.</strong> {REASONS[reason][1]}
        </p>
      ))}
      <div className="row">
        <LinkButton look="primary" to={links.route(route)}>
          Open the route
        </LinkButton>
        <PauseButton scopes={[{ caller, target }, { target }]}>Pause retries</PauseButton>
      </div>
    </Selection>
  );
}
