import "./files.css";
import { Outlet } from "react-router";
import { links } from "../shell/links";
import { Page } from "../ui/Page";

export function FilesPage() {
  return (
    <Page
      title="Policy files"
      about="Keep policies as code, bring in another tool's settings, or write them out for one."
      tabs={[
        { label: "Plan and apply", to: links.files },
        { label: "Import", to: links.import() },
        { label: "Export", to: links.export() },
      ]}
    >
      <Outlet />
    </Page>
  );
}
