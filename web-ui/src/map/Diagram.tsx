import { CircleHelp } from "lucide-react";
import { type CSSProperties, type KeyboardEvent, useId, useState } from "react";
import type { Fleet, RatedService } from "../services/fleet";
import { MarkIcons } from "../services/HealthBadges";
import { ALL_LEVELS, type Health, inTrouble, LEVELS, MARKS, type RatedRoute, wantedPerCall } from "../services/health";
import { LAYERS } from "../services/LayerBadge";
import { routeKey, routeName } from "../shell/links";
import { curveOf, type Layout, nextPlace, type Point, type Size } from "./layout/geometry";
import type { Scene } from "./scene";
import type { MapView } from "./view";

/** Below this zoom a tile has no room for a name. */
const LEGIBLE = 0.55;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

type Props = { fleet: Fleet; layout: Layout; scene: Scene; view: MapView; zoom: number };

const inWords = ({ level, marks }: Health) =>
  [LEVELS[level].label, ...marks.map((mark) => MARKS[mark].label)].join(", ");

export function Diagram(props: Props) {
  const { layout, zoom } = props;
  return (
    <>
      {layout.bands.map(({ title, x, y, width, height }) => (
        <div
          key={title}
          className="band"
          style={{ left: x * zoom, top: y * zoom, width: width * zoom, height: height * zoom }}
        >
          {title}
        </div>
      ))}
      <Tiles {...props} />
      <Lines {...props} />
      {zoom < LEGIBLE && <Callouts {...props} />}
    </>
  );
}

/** One tab stop, within which the arrow keys move. */
function Tiles({ fleet, layout: { places, tile }, scene: { lit }, view, zoom }: Props) {
  const [cursor, setCursor] = useState("");
  const names = [...places.keys()];
  const stop = [cursor, view.service, view.focus].find((name) => places.has(name)) ?? names[0];
  function steer(event: KeyboardEvent, from: Point) {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey) return;
    event.preventDefault();
    const next = nextPlace(places, from, arrow);
    if (next) event.currentTarget.parentElement?.querySelectorAll("button")[names.indexOf(next)]?.focus();
  }
  const size = { "--width": `${tile.width * zoom}px`, "--height": `${tile.height * zoom}px`, "--zoom": zoom };
  return (
    <div
      role="listbox"
      aria-label="Services on the map"
      className={zoom < LEGIBLE ? "tiles far" : "tiles"}
      style={size as CSSProperties}
    >
      {[...places].map(([name, place]) => {
        const service = fleet.services.get(name) as RatedService;
        const Icon = inTrouble(service) || service.level === "unknown" ? undefined : LAYERS[service.layer].icon;
        return (
          <button
            key={name}
            type="button"
            role="option"
            className={`tile ${service.level}${lit && !lit.has(name) ? " dim" : ""}${name === view.focus ? " hub" : ""}`}
            style={{ left: place.x * zoom, top: place.y * zoom }}
            tabIndex={name === stop ? 0 : -1}
            aria-selected={name === view.service}
            aria-label={`${name}: ${service.layer} layer, ${inWords(service)}`}
            data-name={name}
            onFocus={() => setCursor(name)}
            onKeyDown={(event) => steer(event, place)}
            onClick={() => view.select(name === view.service ? undefined : { service: name })}
            onDoubleClick={() => view.focusOn(name)}
          >
            {zoom >= LEGIBLE && (
              <>
                {Icon ? <Icon aria-hidden /> : <LevelIcon {...service} />}
                <span title={name}>{name}</span>
                <span className="marks">
                  <MarkIcons marks={service.marks} />
                </span>
              </>
            )}
          </button>
        );
      })}
    </div>
  );
}

function LevelIcon({ level }: Health) {
  const { icon: Icon, tone } = LEVELS[level];
  return level !== "calm" && level !== "idle" && <Icon aria-hidden className={`mark ${tone}`} />;
}

/** For the pointer. The keyboard reaches routes through a service's panel, or the table. */
function Lines({ layout, scene, view, zoom }: Props) {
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
    const plain = route.marks.length === 0 && (route.level === "calm" || route.level === "idle");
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
            markerWidth="10"
            markerHeight="10"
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
            <title>{`${routeName(route)}: ${inWords(route)}`}</title>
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
          title={`${routeName(route)}: ${inWords(route)}`}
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
function Trunk({ layout: { places, bands }, focus, zoom }: { layout: Layout; focus: string; zoom: number }) {
  const hub = places.get(focus) as Point;
  return bands.map(({ title, x, width }) => (
    <path key={title} className="trunk" d={`M${hub.x * zoom} ${hub.y * zoom}H${(x < hub.x ? x + width : x) * zoom}`} />
  ));
}

function Wanted({ route: { load } }: { route: RatedRoute }) {
  return load ? wantedPerCall(load).toFixed(2) : <CircleHelp />;
}

/** Names the services that matter while the tiles are too small to, as many as fit. */
function Callouts({ layout, scene, view, zoom }: Props) {
  const room = new Room();
  return scene.named.map((service) => {
    const { name, level, marks } = service;
    const centre = layout.places.get(name);
    if (!centre) return null;
    const size = { width: Math.min(name.length, 24) * 6.6 + 16 * marks.length + 30, height: 22 };
    const x = Math.max(size.width / 2 - 12, Math.min(layout.width * zoom - size.width / 2 + 12, centre.x * zoom));
    const place = { x, y: centre.y * zoom };
    return (
      room.take(place, size) && (
        <button
          key={name}
          type="button"
          tabIndex={-1}
          aria-hidden
          className={`tag callout ${level}${name === view.service ? " selected" : ""}`}
          style={{ left: place.x, top: place.y }}
          onClick={() => view.select({ service: name })}
          onDoubleClick={() => view.focusOn(name)}
        >
          <LevelIcon {...service} />
          <span>{name}</span>
          <MarkIcons marks={marks} />
        </button>
      )
    );
  });
}

/** Keeps labels off one another: the first to ask for a place has it. */
class Room {
  private readonly taken: (Point & Size)[] = [];

  take({ x, y }: Point, { width, height }: Size): boolean {
    const clash = this.taken.some(
      (other) => Math.abs(other.x - x) * 2 < other.width + width && Math.abs(other.y - y) * 2 < other.height + height,
    );
    if (!clash) this.taken.push({ x, y, width, height });
    return !clash;
  }
}
