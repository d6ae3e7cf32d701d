import type { ReactNode } from "react";
import { ALL_LEVELS, ALL_MARKS, LEVELS, MARKS, type RatedRoute } from "../services/health";
import { number } from "../ui/format";
import { hasTrait, type MapView, type Trait } from "./view";

/** The key to the map, which also counts the routes of each kind and picks them out. */
export function Legend({ routes, view }: { routes: RatedRoute[]; view: MapView }) {
  function item(trait: Trait, { label, meaning }: { label: string; meaning: string }, sample: ReactNode) {
    return (
      <button
        key={trait}
        type="button"
        title={meaning}
        aria-pressed={view.only === trait}
        onClick={() => view.filter({ only: view.only === trait ? "" : trait })}
      >
        {sample}
        <span>{label}</span> <strong>{number(routes.filter((route) => hasTrait(route, trait)).length)}</strong>
      </button>
    );
  }
  return (
    <div className="map-legend">
      <fieldset aria-label="Routes by retries wanted">
        {ALL_LEVELS.map((level) =>
          item(
            level,
            LEVELS[level],
            <svg className={`line ${level}`} width="17" height="8" aria-hidden="true">
              <path d="M2 4H15" />
            </svg>,
          ),
        )}
      </fieldset>
      <fieldset aria-label="Marked routes">
        {ALL_MARKS.map((mark) => {
          const { icon: Icon, tone } = MARKS[mark];
          return item(mark, MARKS[mark], <Icon aria-hidden className={`mark ${tone}`} />);
        })}
      </fieldset>
    </div>
  );
}
