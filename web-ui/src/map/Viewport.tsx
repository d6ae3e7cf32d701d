import { Maximize, Minus, Plus } from "lucide-react";
import { type PointerEvent, type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { Button } from "../ui/Button";
import { useParameter, useSetParameters } from "../ui/useParameter";
import type { Layout, Point, Size } from "./layout/geometry";

const ZOOM = { least: 0.05, most: 2, mostFitted: 1.25, step: 1.5 };
const PADDING = 16;
const RESTING_MILLIS = 250;
/** A press that moves further is a drag. */
const DRAG_PIXELS = 4;

type Props = { world: Layout; children(zoom: number): ReactNode };

/** Pans by scrolling, so touch, wheel and focus all work as anywhere else. Until it is zoomed, the world fits it. */
export function Viewport({ world, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  const [savedZoom] = useParameter("zoom");
  const [savedCentre] = useParameter("at");
  const set = useSetParameters();
  const [chosen, setChosen] = useState(() => limited(Number(savedZoom)));
  const [x = NaN, y = NaN] = savedCentre.split(",").map(Number);
  const centre = useRef<Point>(Number.isFinite(x + y) ? { x, y } : undefined);

  const fit = size && Math.min((size.width - 2 * PADDING) / world.width, (size.height - 2 * PADDING) / world.height);
  const zoom = chosen ?? Math.min(ZOOM.mostFitted, Math.max(world.leastFitted, fit ?? 1));

  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    const measure = () => setSize({ width: element.offsetWidth, height: element.offsetHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  // Only a change of zoom moves the view. A refresh never does.
  const recentre = useEffectEvent((scale: number) => {
    const element = frame.current as HTMLElement;
    const { x, y } = centre.current ?? { x: world.width / 2, y: 0 };
    element.scrollTo(x * scale + PADDING - element.clientWidth / 2, y * scale + PADDING - element.clientHeight / 2);
  });
  const measured = size !== undefined;
  useLayoutEffect(() => {
    if (measured) recentre(zoom);
  }, [zoom, measured]);

  /** The point of the world at an offset from the middle of the frame. */
  function pointAt(dx = 0, dy = 0): Point {
    const element = frame.current as HTMLElement;
    const outer = element.getBoundingClientRect();
    const inner = (element.firstElementChild as HTMLElement).getBoundingClientRect();
    return {
      x: (outer.x + element.clientWidth / 2 + dx - inner.x) / zoom,
      y: (outer.y + element.clientHeight / 2 + dy - inner.y) / zoom,
    };
  }

  /** Keeps still the point at that offset. */
  function zoomBy(factor: number, dx = 0, dy = 0) {
    const next = limited(zoom * factor) ?? zoom;
    const { x, y } = pointAt(dx, dy);
    centre.current = { x: x - dx / next, y: y - dy / next };
    setChosen(next);
  }

  const [moves, setMoves] = useState(0);
  const save = useEffectEvent(() => {
    const { x, y } = pointAt();
    const moved = chosen || frame.current?.scrollTop;
    centre.current = moved ? { x, y } : undefined;
    const at = moved ? `${Math.round(x)},${Math.round(y)}` : "";
    const scale = chosen?.toFixed(2) ?? "";
    if (at !== savedCentre || scale !== savedZoom) set({ zoom: scale, at });
  });
  // A layout effect, so that the timer is gone as soon as the frame is.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the view is saved once these have stopped changing.
  useLayoutEffect(() => {
    const timer = setTimeout(save, RESTING_MILLIS);
    return () => clearTimeout(timer);
  }, [chosen, moves]);

  const onWheel = useEffectEvent((event: WheelEvent) => {
    // Browsers report a pinch on a touchpad as the wheel with Ctrl.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { x, y, width, height } = (frame.current as HTMLElement).getBoundingClientRect();
    const factor = Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100);
    zoomBy(factor, event.clientX - x - width / 2, event.clientY - y - height / 2);
  });
  useEffect(() => {
    const element = frame.current;
    // React's own wheel listeners are passive.
    element?.addEventListener("wheel", onWheel, { passive: false });
    return () => element?.removeEventListener("wheel", onWheel);
  }, []);

  const pressed = useRef<Point>(undefined);
  function drag({ currentTarget: element, buttons, pointerId, clientX, clientY }: PointerEvent<HTMLElement>) {
    if (!pressed.current || buttons !== 1) return;
    const [dx, dy] = [pressed.current.x - clientX, pressed.current.y - clientY];
    if (!element.hasPointerCapture(pointerId) && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    // Which also keeps the release from counting as a click on a tile.
    element.setPointerCapture(pointerId);
    element.scrollBy(dx, dy);
    pressed.current = { x: clientX, y: clientY };
  }

  return (
    <div className="viewport">
      <div
        ref={frame}
        className="frame"
        onScrollEnd={() => setMoves(moves + 1)}
        onPointerMove={drag}
        onPointerDown={({ pointerType, clientX: x, clientY: y }) => {
          pressed.current = pointerType === "mouse" ? { x, y } : undefined;
        }}
      >
        <div className="world" style={{ width: world.width * zoom, height: world.height * zoom }}>
          {measured && children(zoom)}
        </div>
      </div>
      <div className="zoom">
        <Button icon={Plus} aria-label="Zoom in" onClick={() => zoomBy(ZOOM.step)} />
        <Button icon={Minus} aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM.step)} />
        <Button
          icon={Maximize}
          aria-label="Fit to the window"
          onClick={() => {
            centre.current = undefined;
            setChosen(undefined);
            frame.current?.scrollTo({ top: 0 });
          }}
        />
      </div>
    </div>
  );
}

function limited(zoom: number): number | undefined {
  return zoom > 0 ? Math.max(ZOOM.least, Math.min(ZOOM.most, zoom)) : undefined;
}
