import { SearchX, X } from "lucide-react";
import type { AgentStanding } from "../api/schema";
import { Button } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { Empty } from "../ui/Empty";
import { capitalised, number } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { Page } from "../ui/Page";
import { SearchBox } from "../ui/SearchBox";
import { useParameter, useSetParameters } from "../ui/useParameter";
import { totalOf, useAgents } from "./Agents";
import { NoAgents } from "./AgentsCard";
import { AgentTable } from "./AgentTable";

const STANDINGS: AgentStanding[] = ["rejecting", "behind", "current"];

export function AgentsPage() {
  const [search] = useParameter("search");
  const [service] = useParameter("service");
  const [chosen] = useParameter("standing");
  const standing = STANDINGS.find((each) => each === chosen);
  const set = useSetParameters();
  const filter = (changes: Record<string, string>) => set({ ...changes, offset: "" });
  const page = useOffset(50);
  const query = useAgents({ search, service: service || undefined, standing, offset: page.offset, limit: page.size });
  const counted = (label: string, amount?: number) => (amount === undefined ? label : `${label} ${number(amount)}`);
  return (
    <Page
      title="Agents"
      about="An agent is sent only the revisions that change its policies, so it can be current at an older one."
    >
      <div className="card">
        <div className="row apart">
          <SearchBox label="Search agents" value={search} onChange={(text) => filter({ search: text })} />
          {service && (
            <Button icon={X} aria-label={`Only ${service}: show all`} onClick={() => filter({ service: "" })}>
              Only {service}
            </Button>
          )}
          <Choices
            label="Policy"
            value={standing ?? ""}
            options={[
              ["", counted("All", query.data && totalOf(query.data))],
              ...STANDINGS.map((each): [string, string] => [each, counted(capitalised(each), query.data?.[each])]),
            ]}
            onChange={(next) => filter({ standing: next })}
          />
        </div>
        <Loaded query={query}>
          {(found) => (
            <>
              {found.agents.length > 0 ? (
                <AgentTable agents={found.agents} named />
              ) : search || standing || page.offset ? (
                <Empty icon={SearchX} title="No agent matches" />
              ) : (
                <NoAgents service={service} />
              )}
              <OffsetPager {...page} total={standing ? found[standing] : totalOf(found)} />
            </>
          )}
        </Loaded>
      </div>
    </Page>
  );
}
