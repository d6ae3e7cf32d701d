import { Link } from "react-router";
import { MarkIcons } from "../services/HealthBadges";
import { LEVELS, type RatedRoute, wantedPerCall, worstFirst } from "../services/health";
import { links, routeKey, routeName } from "../shell/links";
import { Badge } from "../ui/Badge";
import { number } from "../ui/format";

type Props = {
  routes: RatedRoute[];
  most: number /** Where the rest are listed. */;
  all: string;
  nameOf?(route: RatedRoute): string;
};

/** The worst of some routes, a line each. */
export function RouteDigest({ routes, most, all, nameOf }: Props) {
  return (
    <ul className="digest">
      {routes
        .toSorted(worstFirst)
        .slice(0, most)
        .map((route) => {
          const { level, load, marks } = route;
          const figure = load && level !== "idle" ? wantedPerCall(load).toFixed(2) : "";
          return (
            <li key={routeKey(route)}>
              <div>
                <Link className="name" to={links.route(route)}>
                  {nameOf?.(route) ?? routeName(route)}
                </Link>
                {!nameOf && load && (
                  <p className="muted small">
                    {number(load.retriesWanted)} wanted/s <MarkIcons marks={marks} />
                  </p>
                )}
              </div>
              {nameOf && <MarkIcons marks={marks} />}
              <Badge
                {...LEVELS[level]}
                label={
                  figure ? (
                    <>
                      <span className="unseen">{LEVELS[level].label}</span>
                      {figure}
                    </>
                  ) : (
                    LEVELS[level].label
                  )
                }
              />
            </li>
          );
        })}
      {routes.length > most && (
        <li>
          <Link to={all}>{number(routes.length - most)} more in the table</Link>
        </li>
      )}
    </ul>
  );
}
