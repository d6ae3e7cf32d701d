import "./rules.css";
import { SearchX } from "lucide-react";
import { useNavigate } from "react-router";
import { useRules } from "../alerts/alerts";
import { http } from "../api/client";
import type { KindOfRule, StoredAlert } from "../api/schema";
import { DeleteEntry } from "../drafts/DeleteEntry";
import { DraftForm } from "../drafts/DraftForm";
import { useDraft } from "../drafts/useDraft";
import { NotFound } from "../shell/DeadEnds";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { Empty } from "../ui/Empty";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { useParameter } from "../ui/useParameter";
import { BacktestCard } from "./BacktestCard";
import { RuleFields } from "./RuleFields";
import { isBuiltIn, useKinds } from "./rules";

const ABOVE = [{ label: "Alert rules", to: links.rules }];

export function RulePage() {
  const [name] = useParameter("name");
  return name ? <RuleOf key={name} name={name} /> : <NotFound />;
}

function RuleOf({ name }: { name: string }) {
  const [wanted] = useParameter("kind");
  const rules = useRules();
  const kinds = useKinds();
  const stored = rules.data?.find((rule) => rule.name === name);
  const kind = kinds.data?.find((each) => each.kind === (stored ? stored.inForce.kind : wanted));
  return (
    <Page
      title={name}
      above={ABOVE}
      about={
        kind && (
          <>
            <Badge label={stored && isBuiltIn(stored) ? "Built in" : kind.kind} />
            {kind.description}
          </>
        )
      }
      actions={stored && <Removal rule={stored} />}
    >
      <Loaded<unknown> query={kinds.data ? rules : kinds}>
        {() =>
          kind ? (
            <RuleForm name={name} kind={kind} stored={stored} />
          ) : (
            <Empty icon={SearchX} title="No such rule" action={<LinkButton to={links.rules}>All rules</LinkButton>}>
              It may have been deleted.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function RuleForm({ name, kind, stored }: { name: string; kind: KindOfRule; stored?: StoredAlert }) {
  const path = { name };
  const draft = useDraft({
    kind: "alert",
    name,
    stored: stored ?? { revision: 0, entry: { kind: kind.kind } },
    read: async () => (await http.GET("/api/v1/policies/alerts/{name}", { params: { path } })).data,
    write: (body, query) => http.PUT("/api/v1/policies/alerts/{name}", { params: { path, query }, body }),
  });
  return (
    <DraftForm draft={draft}>
      {!stored && (
        <Notice tone="info">This rule is not saved yet. Fill in what should differ from its kind's defaults.</Notice>
      )}
      <RuleFields name={name} kind={kind} draft={draft} />
      <BacktestCard name={name} kind={kind} rule={draft.entry} />
    </DraftForm>
  );
}

function Removal({ rule }: { rule: StoredAlert }) {
  const navigate = useNavigate();
  if (!isBuiltIn(rule)) {
    return (
      <DeleteEntry
        kind="alert"
        name={rule.name}
        consequence="Its open alerts close."
        onDeleted={() => navigate(links.rules)}
      />
    );
  }
  return (
    Object.keys(rule.entry).length > 0 && (
      <DeleteEntry kind="alert" name={rule.name} consequence="The rule stays, with its built-in values and receivers.">
        Reset
      </DeleteEntry>
    )
  );
}
