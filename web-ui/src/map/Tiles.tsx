import { type CSSProperties, type KeyboardEvent, useState } from "react";
import type { RatedService } from "../services/fleet";
import { MarkIcons } from "../services/HealthBadges";
import { type Health, inTrouble, inWords, LEVELS } from "../services/health";
import { LAYERS } from "../services/LayerBadge";
import { nextPlace, type Point } from "./layout/geometry";
import { Room } from "./layout/Room";
import { type Drawing, LEGIBLE } from "./scene";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** One tab stop, within which the arrow keys move. */
export function Tiles({ fleet, layout: { places, tile }, scene: { lit }, view, zoom }: Drawing) {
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

/** Names the services that matter while the tiles are too small to, as many as fit. */
export function Callouts({ layout, scene, view, zoom }: Drawing) {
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

function LevelIcon({ level }: Health) {
  const { icon: Icon, tone } = LEVELS[level];
  return level !== "calm" && level !== "idle" && <Icon aria-hidden className={`mark ${tone}`} />;
}
