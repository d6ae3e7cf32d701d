import { keepPreviousData } from "@tanstack/react-query";
import { Link, useNavigate } from "react-router";
import { api, REFRESH } from "../api/client";
import type { Settings, StoredTemplate, TemplateUse } from "../api/schema";
import { DeleteEntry } from "../drafts/DeleteEntry";
import { DraftForm, useSeed } from "../drafts/DraftForm";
import type { Stored } from "../drafts/entries";
import { WithOutcome } from "../policy/Outcome";
import { PolicyFields } from "../policy/PolicyFields";
import { useTemplateDraft } from "../policy/policyDrafts";
import { NotFound } from "../shell/DeadEnds";
import { links, routeName } from "../shell/links";
import { Card } from "../ui/Card";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { Page } from "../ui/Page";
import { useParameter } from "../ui/useParameter";
import { NewTemplateButton } from "./NewTemplate";
import { summaryOf, useTemplates } from "./templates";

const UNWRITTEN: Stored<Settings> = { revision: 0, entry: {} };

export function TemplatePage() {
  const [name] = useParameter("name");
  const templates = useTemplates();
  const navigate = useNavigate();
  if (!name) return <NotFound />;
  const stored = templates.data?.find((each) => each.name === name);
  return (
    <Page
      title={name}
      above={[{ label: "Templates", to: links.templates }]}
      about={templates.data && (stored ? summaryOf(stored.entry) : "Not stored yet. Write a field, and apply it.")}
      actions={
        stored && (
          <>
            <LinkButton to={links.changePolicy(name)}>Use on a route</LinkButton>
            <NewTemplateButton copying={name} />
            {!stored.builtIn && <DeleteEntry kind="template" name={name} onDeleted={() => navigate(links.templates)} />}
          </>
        )
      }
    >
      <Loaded query={templates}>
        {(all) => <TemplateForm key={name} name={name} stored={stored ?? UNWRITTEN} all={all} />}
      </Loaded>
    </Page>
  );
}

function TemplateForm({ name, stored, all }: { name: string; stored: Stored<Settings>; all: StoredTemplate[] }) {
  const { draft, preview } = useTemplateDraft(name, stored);
  useSeed(draft, "copying", (original) =>
    draft.replace(all.find((each) => each.name === original)?.entry ?? stored.entry),
  );
  return (
    <DraftForm draft={draft}>
      <WithOutcome draft={draft} preview={preview} aside={<Uses template={name} />}>
        <PolicyFields draft={draft} path={[]} level="template" preview={preview} />
      </WithOutcome>
    </DraftForm>
  );
}

function Uses({ template }: { template: string }) {
  const page = useOffset(10);
  const query = api.useQuery(
    "get",
    "/api/v1/template-uses",
    { params: { query: { template, offset: page.offset, limit: page.size } } },
    { refetchInterval: REFRESH.settings, placeholderData: keepPreviousData },
  );
  return (
    <Card title="Who uses it">
      <Loaded query={query}>
        {([found]) =>
          found ? (
            <>
              <ul className="items">
                {found.uses.map((use) => (
                  <li key={JSON.stringify(use)}>
                    <Use use={use} />
                  </li>
                ))}
              </ul>
              <OffsetPager {...page} total={found.total} />
            </>
          ) : (
            <p className="muted small">No service or layer names it.</p>
          )
        }
      </Loaded>
    </Card>
  );
}

function Use({ use: { level, entry, target, operation } }: { use: TemplateUse }) {
  if (level === "layer") return `The ${entry} layer's defaults`;
  if (target == null) {
    const [section, whose] = level === "target" ? ["asTarget", "its callers"] : ["defaults", "its own calls"];
    return (
      <Link className="name" to={`${links.serviceSettings(entry)}&section=${section}`}>
        {entry}, for {whose}
      </Link>
    );
  }
  const route = { caller: entry, target };
  return (
    <Link className="name" to={links.policy(route, operation ? { section: operation } : {})}>
      {routeName(route)}
      {operation && ` · ${operation}`}
    </Link>
  );
}
