import { SearchX } from "lucide-react";
import type { Token } from "../api/schema";
import { Badge } from "../ui/Badge";
import { Choices } from "../ui/Choices";
import { Empty } from "../ui/Empty";
import { capitalised, number } from "../ui/format";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { SearchBox } from "../ui/SearchBox";
import { type Column, Table } from "../ui/Table";
import { useChoice, useParameter, useSetParameters } from "../ui/useParameter";
import { matcher } from "../ui/words";
import { ROLES } from "./roles";

const HOLDER: Column<Token>[] = [
  { name: "Name", cell: ({ name }) => <strong>{name}</strong> },
  { name: "Role", cell: ({ role }) => <Badge tone={role === "admin" ? "info" : "neutral"} label={role} /> },
  { name: "Services", cell: (token) => <Reach token={token} /> },
];

/** Tokens or sessions, searched and paged. `columns` follow those that say whose each is. */
export function TokenTable({ noun, tokens, columns }: { noun: string; tokens: Token[]; columns: Column<Token>[] }) {
  const [search] = useParameter("search");
  const role = useChoice("role", ROLES);
  const set = useSetParameters();
  const page = useOffset(50);
  const matches = matcher(search);
  const found = tokens.filter(
    (token) => (!role || token.role === role) && matches([token.name, token.service, token.services].join(" ")),
  );
  const shown = found.slice(page.offset, page.offset + page.size);
  return (
    <>
      <div className="row apart">
        <SearchBox label={`Search ${noun}s`} value={search} onChange={(text) => set({ search: text, offset: "" })} />
        <Choices
          label="Role"
          value={role ?? ""}
          options={[["", "All"], ...Object.keys(ROLES).map((each): [string, string] => [each, capitalised(each)])]}
          onChange={(next) => set({ role: next, offset: "" })}
        />
      </div>
      {shown.length > 0 ? (
        <Table label={`${capitalised(noun)}s`} columns={[...HOLDER, ...columns]} rows={shown} keyOf={({ id }) => id} />
      ) : (
        <Empty icon={SearchX} title={`No ${noun} matches`} />
      )}
      <OffsetPager {...page} total={found.length} />
    </>
  );
}

const MOST_NAMED = 3;

/** The services that a token is for. */
function Reach({ token: { service, services } }: { token: Token }) {
  if (service) return service;
  if (!services) return <span className="muted">All</span>;
  if (services.length <= MOST_NAMED) return services.join(", ");
  return (
    <details>
      <summary>{number(services.length)} services</summary>
      {services.join(", ")}
    </details>
  );
}
