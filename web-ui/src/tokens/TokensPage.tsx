import { Plus, SearchX } from "lucide-react";
import { api, http, REFRESH } from "../api/client";
import type { Token } from "../api/schema";
import { useDenial } from "../session/session";
import { links } from "../shell/links";
import { ADMIN_TABS } from "../shell/sections";
import { Badge } from "../ui/Badge";
import { Choices } from "../ui/Choices";
import { RemoveButton } from "../ui/DialogButton";
import { Empty } from "../ui/Empty";
import { capitalised } from "../ui/format";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { Page } from "../ui/Page";
import { Restricted } from "../ui/Restricted";
import { SearchBox } from "../ui/SearchBox";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";
import { useChoice, useParameter, useSetParameters } from "../ui/useParameter";
import { matcher } from "../ui/words";
import { Reach, ROLES } from "./roles";

const COLUMNS: Column<Token>[] = [
  { name: "Name", cell: ({ name }) => <strong>{name}</strong> },
  { name: "Role", cell: ({ role }) => <Badge tone={role === "admin" ? "info" : "neutral"} label={role} /> },
  { name: "Services", cell: (token) => <Reach token={token} /> },
  { name: "Made by", cell: ({ builtIn, createdBy }) => (builtIn ? "the server" : createdBy) },
  { name: "Made", cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    name: "Actions",
    kind: "action",
    cell: ({ id, name, role, builtIn }) => (
      <RemoveButton
        verb="Revoke"
        what={`the token ${name}`}
        consequence={
          role === "agent"
            ? "Agents that use it are disconnected at once, and keep the last policy they had."
            : "Whoever uses it is signed out at once."
        }
        denied={
          builtIn ? "The server starts with this token. To replace it, set REPRISE_ADMIN_TOKEN and restart." : undefined
        }
        remove={() => http.DELETE("/api/v1/tokens/{id}", { params: { path: { id } } })}
      />
    ),
  },
];

export function TokensPage() {
  const denied = useDenial("admin");
  const tokens = api.useQuery("get", "/api/v1/tokens", {}, { enabled: !denied, refetchInterval: REFRESH.settings });
  return (
    <Page
      title="Tokens"
      tabs={ADMIN_TABS}
      about="People sign in with a token, and each service's agents connect with one."
      actions={
        <LinkButton to={links.newToken} denied={denied} look="primary" icon={Plus}>
          New token
        </LinkButton>
      }
    >
      <div className="card">
        <Restricted denied={denied} title="Only admins see tokens">
          <Loaded query={tokens}>{(list) => <Found tokens={list} />}</Loaded>
        </Restricted>
      </div>
    </Page>
  );
}

function Found({ tokens }: { tokens: Token[] }) {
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
        <SearchBox label="Search tokens" value={search} onChange={(text) => set({ search: text, offset: "" })} />
        <Choices
          label="Role"
          value={role ?? ""}
          options={[["", "All"], ...Object.keys(ROLES).map((each): [string, string] => [each, capitalised(each)])]}
          onChange={(next) => set({ role: next, offset: "" })}
        />
      </div>
      {shown.length > 0 ? (
        <Table label="Tokens" columns={COLUMNS} rows={shown} keyOf={({ id }) => id} />
      ) : (
        <Empty icon={SearchX} title="No token matches" />
      )}
      <OffsetPager {...page} total={found.length} />
    </>
  );
}
