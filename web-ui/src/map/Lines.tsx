import { CircleHelp } from "lucide-react";
import { useId } from "react";
import { MarkIcons } from "../services/HealthBadges";
import { ALL_LEVELS, inTrouble, inWords, type RatedRoute, wantedPerCall } from "../services/health";
import { FIGURES } from "../services/RouteTable";
import { routeKey, routeName } from "../shell/links";
import { curveOf, type Layout, type Point } from "./layout/geometry";
import { Room } from "./layout/Room";
import { type Drawing, LEGIBLE } from "./scene";

/** For the pointer. The keyboard reaches routes through a service's panel, or the table. */
export function Lines({ layout, scene, view, zoom }: Drawing) {
  const id = useId();
  const lines = scene.lines
    .map(({ route, lit }) => {
      const [from, to] = [route.caller, route.target].map((name) => layout.places.get(name)) as [Point, Point];
      const curve = curveOf(from, to, layout.bends.get(routeKey(route)) ?? [], layout, zoom);
      const select = () => view.select({ caller: route.caller, target: route.target });
      return { route, lit, curve, select, classes: `${route.level}${lit ? "" : " dim"}` };
    })
    .sort((a, b) => ALL_LEVELS.indexOf(a.route.level) - ALL_LEVELS.indexOf(b.route.level));
  const room = new Room();
  const labels = lines.flatMap((line) => {
    const { route, lit, curve } = line;
    const plain = route.marks.length === 0 && !inTrouble(route);
    if (plain || !lit || zoom < LEGIBLE || (layout.dense && !view.route)) return [];
    const size = { width: 42 + 16 * route.marks.length, height: 22 };
    const place = [0.5, 0.7, 0.3, 0.85, 0.15].map(curve.at).find((each) => room.take(each, size));
    return place ? { ...line, place } : [];
  });
  return (
    <div className={layout.dense ? "lines dense" : "lines"} aria-hidden>
      <svg aria-hidden="true">
        {ALL_LEVELS.map((level) => (
          <marker
            key={level}
            id={`${id}${level}`}
            className={level}
            markerUnits="userSpaceOnUse"
            viewBox="0 0 10 10"
            markerWidth={level === "high" ? 14 : 10}
            markerHeight="14"
            refX="8"
            refY="5"
            orient="auto"
          >
            <path d="M0 0.5 9.5 5 0 9.5Z" />
          </marker>
        ))}
        {layout.dense && view.focus && <Trunk layout={layout} focus={view.focus} zoom={zoom} />}
        {lines.toReversed().map(({ route, curve, select, classes }) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: see above.
          <g key={routeKey(route)} className={`line ${classes}`} onClick={select}>
            <title>{summaryOf(route)}</title>
            <circle cx={curve.start.x} cy={curve.start.y} r="3" />
            <path className="reach" d={curve.path} />
            <path d={curve.path} markerEnd={`url(#${id}${route.level})`} />
          </g>
        ))}
      </svg>
      {labels.map(({ route, select, classes, place }) => (
        <button
          key={routeKey(route)}
          type="button"
          tabIndex={-1}
          className={`tag ${classes}`}
          style={{ left: place.x, top: place.y }}
          title={summaryOf(route)}
          onClick={select}
        >
          <Wanted route={route} />
          <MarkIcons marks={route.marks} />
        </button>
      ))}
    </div>
  );
}

/** Stands for the routes of a service in focus, where they are too many to draw. */
function Trunk({ layout: { places, bands, tile }, focus, zoom }: { layout: Layout; focus: string; zoom: number }) {
  const hub = places.get(focus) as Point;
  return bands.map(({ title, x, width }) => {
    const [from, to] = x < hub.x ? [x + width, hub.x - tile.width / 2] : [hub.x + tile.width / 2, x];
    return <path key={title} className="trunk" d={`M${from * zoom} ${hub.y * zoom}H${to * zoom}`} />;
  });
}

function summaryOf(route: RatedRoute): string {
  const figures = FIGURES.flatMap(({ name, of, format }) => {
    const value = route.load ? of(route.load) : undefined;
    return value === undefined ? [] : `${name}: ${format(value)}`;
  });
  return [`${routeName(route)}: ${inWords(route)}`, ...figures].join("\n");
}

function Wanted({ route: { load } }: { route: RatedRoute }) {
  return load ? wantedPerCall(load).toFixed(2) : <CircleHelp />;
}
