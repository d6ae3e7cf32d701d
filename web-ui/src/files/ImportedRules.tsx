import { ArrowDown, CircleSlash } from "lucide-react";
import { useState } from "react";
import type { Imported, ImportedRule } from "../api/schema";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { count } from "../ui/format";
import { OffsetPager } from "../ui/OffsetPager";
import { Remarks } from "./Remarks";

const PAGE_SIZE = 25;

type Props = { imported: Imported; mapped: string[]; onMap(name: string): void };

export function ImportedRules({ imported: { rules, notes }, mapped, onMap }: Props) {
  const [offset, setOffset] = useState(0);
  // Names may repeat.
  const numbered = rules.slice(offset, offset + PAGE_SIZE).map((rule, index) => ({ rule, place: offset + index }));
  return (
    <Card title="What will behave differently" about={`${count(rules.length, "rule")} found.`}>
      <Remarks notes={notes} />
      <ul className="imported-rules" aria-label="Rules">
        {numbered.map(({ rule, place }) => (
          <li key={place}>
            <div className="row apart">
              <span className="row">
                <strong>{rule.name}</strong>
                <Outcome rule={rule} />
              </span>
              {!mapped.includes(rule.source) && (
                <Button aria-label={`Map ${rule.source} to another target`} onClick={() => onMap(rule.source)}>
                  Map
                </Button>
              )}
            </div>
            <Remarks notes={rule.notes} />
          </li>
        ))}
      </ul>
      <OffsetPager offset={offset} size={PAGE_SIZE} total={rules.length} move={(to) => setOffset(Math.max(0, to))} />
    </Card>
  );
}

function Outcome({ rule: { sourceRetries, retries, targets } }: { rule: ImportedRule }) {
  const source = `${sourceRetries == null ? "Unbounded retries" : count(sourceRetries, "retry", "retries")} in the source`;
  return (
    <>
      <span className="muted">
        {source}
        {retries != null && `, ${retries} ${targets.length > 0 ? `to ${targets.join(", ")}` : "here"}`}
      </span>
      {retries == null && <Badge tone="warning" icon={CircleSlash} label="Not carried over" />}
      {retries != null && retries < (sourceRetries ?? Infinity) && <Badge tone="info" icon={ArrowDown} label="Fewer" />}
    </>
  );
}
