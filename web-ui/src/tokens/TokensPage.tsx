import { Plus } from "lucide-react";
import { api, http, REFRESH } from "../api/client";
import type { Token } from "../api/schema";
import { useDenial } from "../session/session";
import { links } from "../shell/links";
import { ADMIN_TABS } from "../shell/sections";
import { RemoveButton } from "../ui/DialogButton";
import { Expiry } from "../ui/Expiry";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { Restricted } from "../ui/Restricted";
import type { Column } from "../ui/Table";
import { Time } from "../ui/Time";
import { TokenTable } from "./TokenTable";

const COLUMNS: Column<Token>[] = [
  { name: "Made by", cell: ({ builtIn, createdBy }) => (builtIn ? "the server" : createdBy) },
  { name: "Made", cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    name: "Expires",
    cell: ({ expiresAt }) => (expiresAt ? <Expiry at={expiresAt} /> : <span className="muted">Never</span>),
  },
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
          <Loaded query={tokens}>{(list) => <TokenTable noun="token" tokens={list} columns={COLUMNS} />}</Loaded>
        </Restricted>
      </div>
    </Page>
  );
}
