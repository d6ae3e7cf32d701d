import { Link } from "react-router";
import { MarkIcons } from "../services/HealthBadges";
import { LEVELS, type RatedRoute, wantedPerCall, worstFirst } from "../services/health";
import { links, routeKey, routeName } from "../shell/links";
import { Badge } from "../ui/Badge";
import { number } from "../ui/format";

type Props = { routes: RatedRoute[]; most: number; nameOf?(route: RatedRoute): string };

/** The worst of some routes, a line each. */
export function RouteDigest({ routes, most, nameOf = routeName }: Props) {
  return (
    <ul className="digest">
      {routes
        .toSorted(worstFirst)
        .slice(0, most)
        .map((route) => {
          const { level, load, marks } = route;
          const figure = load && level !== "idle" ? ` ${wantedPerCall(load).toFixed(2)}` : "";
          return (
            <li key={routeKey(route)}>
              <div>
                <Link className="name" to={links.route(route)}>
                  {nameOf(route)}
                </Link>
              </div>
              <MarkIcons marks={marks} />
              <Badge {...LEVELS[level]} label={LEVELS[level].label + figure} />
            </li>
          );
        })}
      {routes.length > most && <li className="muted small">and {number(routes.length - most)} more</li>}
    </ul>
  );
}
