import "./services.css";
import { Eye, Repeat } from "lucide-react";
import { Link, Outlet } from "react-router";
import { LiveAgentsBadge } from "../agents/Agents";
import { RouteIncidents } from "../alerts/RouteIncidents";
import { api } from "../api/client";
import { PauseButton } from "../pauses/PauseButton";
import { PauseNotices } from "../pauses/ResumeButton";
import { NotFound } from "../shell/DeadEnds";
import { links, type Route, routeName } from "../shell/links";
import { SilenceButton, SilenceNotices } from "../silences/SilenceButton";
import { Badge } from "../ui/Badge";
import { retriesAndAttempts } from "../ui/format";
import { Page } from "../ui/Page";
import { useParameter } from "../ui/useParameter";
import { LayerBadge } from "./LayerBadge";

export function RoutePage() {
  const [caller] = useParameter("caller");
  const [target] = useParameter("target");
  return caller && target ? <RouteFrame key={`${caller}\n${target}`} route={{ caller, target }} /> : <NotFound />;
}

function RouteFrame({ route }: { route: Route }) {
  const { caller, target } = route;
  const policy = api.useQuery("get", "/api/v1/explain", { params: { query: route } }).data;
  return (
    <Page
      title={routeName(route)}
      heading={
        <span className="route-title">
          <Link to={links.service(caller)}>{caller}</Link> <span className="muted">›</span>{" "}
          <Link to={links.service(target)}>{target}</Link>
        </span>
      }
      about={
        <>
          {policy && (
            <>
              <Badge tone="info" icon={Repeat} label={retriesAndAttempts(policy.retries)} />
              <LayerBadge layer={policy.layer} label={`${policy.layer} layer, cap ${policy.cap}`} />
              {policy.policy.mode === "observe" && <Badge tone="warning" icon={Eye} label="Observing only" />}
            </>
          )}
          <LiveAgentsBadge service={caller} />
        </>
      }
      actions={
        <>
          <SilenceButton matchers={route} />
          <PauseButton scopes={[route, { target }]}>Pause retries</PauseButton>
        </>
      }
      tabs={[
        { label: "Traffic", to: links.route(route) },
        { label: "Policy", to: links.policy(route) },
      ]}
    >
      <RouteIncidents route={route} />
      <SilenceNotices about={[route]} />
      <PauseNotices which={(pause) => policy?.pauses.some(({ id }) => id === pause.id) ?? false} />
      <Outlet context={route} />
    </Page>
  );
}
