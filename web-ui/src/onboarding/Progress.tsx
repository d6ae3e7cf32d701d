import { CircleCheck, CircleDashed, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useService } from "../services/fleet";
import { links, routeName } from "../shell/links";
import { count } from "../ui/format";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";

/** Follows a new service from its first connection to its first call. */
export function Progress({ service, firstRoute }: { service: string; firstRoute: string }) {
  return (
    <Loaded query={useService(service)}>
      {(detail) => {
        const { agents = 0, agentsCurrent = 0 } = detail?.service ?? {};
        // One call soon leaves the rates, but the route that it discovered stays.
        const first = detail?.routes.find(
          ({ route, written }) => route.caller === service && route.load && (!written || route.load.calls > 0),
        )?.route;
        return (
          <>
            <ul className="items progress" aria-live="polite">
              <Milestone
                due
                reached={agents > 0}
                title={agents > 0 ? `${count(agents, "agent")} connected` : "Waiting for an agent"}
              >
                {agents === 0 && "If none comes, the application's log says why."}
              </Milestone>
              <Milestone
                due={agents > 0}
                reached={agentsCurrent > 0}
                title={agentsCurrent > 0 ? "It holds its policies" : "It receives its policies"}
              />
              <Milestone due={agentsCurrent > 0} reached={first !== undefined} title="Its first route">
                {first ? <Link to={links.route(first)}>{routeName(first)}</Link> : firstRoute}
              </Milestone>
            </ul>
            {agents > 0 && (
              <LinkButton look={first ? "primary" : "plain"} to={links.service(service)}>
                Go to the service
              </LinkButton>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

type MilestoneProps = { due: boolean; reached: boolean; title: string; children?: ReactNode };

function Milestone({ due, reached, title, children }: MilestoneProps) {
  const [Icon, state, tone] = reached
    ? [CircleCheck, "Done", "good"]
    : due
      ? [LoaderCircle, "Waiting", "info"]
      : [CircleDashed, "To come", "neutral"];
  return (
    <li className={tone}>
      <Icon role="img" aria-label={state} />
      <div>
        <strong>{title}</strong>
        <p className="muted small">{children}</p>
      </div>
    </li>
  );
}
