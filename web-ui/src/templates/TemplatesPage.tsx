import { Link } from "react-router";
import { api, REFRESH } from "../api/client";
import type { StoredTemplate } from "../api/schema";
import { FileManaged } from "../drafts/FileManaged";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { count } from "../ui/format";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { Page } from "../ui/Page";
import { type Column, Table } from "../ui/Table";
import { NewTemplateButton } from "./NewTemplate";
import { summaryOf, useTemplates } from "./templates";

export function TemplatesPage() {
  const page = useOffset(50);
  const uses = api.useQuery(
    "get",
    "/api/v1/template-uses",
    { params: { query: { limit: 0 } } },
    { refetchInterval: REFRESH.settings },
  ).data;
  const columns: Column<StoredTemplate>[] = [
    {
      name: "Template",
      cell: ({ name, builtIn, fileManaged }) => (
        <div className="row">
          <Link className="name" to={links.template(name)}>
            {name}
          </Link>
          {builtIn && <Badge label="Built in" />}
          {fileManaged && <FileManaged />}
        </div>
      ),
    },
    { name: "Sets", cell: ({ entry }) => summaryOf(entry) },
    {
      name: "Used in",
      cell: ({ name }) => {
        const total = uses?.find(({ template }) => template === name)?.total;
        return total ? count(total, "place") : <span className="muted">{uses ? "Not used" : "–"}</span>;
      },
    },
    {
      name: "Actions",
      kind: "action",
      cell: ({ name }) => <LinkButton to={links.changePolicy(name)}>Use on a route</LinkButton>,
    },
  ];
  return (
    <Page
      title="Templates"
      about="A template is a named set of fields. Changing one changes every route that uses it."
      actions={<NewTemplateButton />}
    >
      <div className="card">
        <Loaded query={useTemplates()}>
          {(templates) => (
            <>
              <Table
                label="Templates"
                columns={columns}
                rows={templates.slice(page.offset, page.offset + page.size)}
                keyOf={({ name }) => name}
              />
              <OffsetPager {...page} total={templates.length} />
            </>
          )}
        </Loaded>
      </div>
    </Page>
  );
}
