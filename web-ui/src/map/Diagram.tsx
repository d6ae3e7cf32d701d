import { Lines } from "./Lines";
import { type Drawing, LEGIBLE } from "./scene";
import { Callouts, Tiles } from "./Tiles";

export function Diagram(props: Drawing) {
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
