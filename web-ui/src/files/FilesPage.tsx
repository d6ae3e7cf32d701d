import "./files.css";
import { Outlet } from "react-router";
import { FILE_TABS } from "../shell/sections";
import { Page } from "../ui/Page";

export function FilesPage() {
  return (
    <Page
      title="Policy files"
      about="Keep policies as code, bring in another tool's settings, or write them out for one."
      tabs={FILE_TABS}
    >
      <Outlet />
    </Page>
  );
}
