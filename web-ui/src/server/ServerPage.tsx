import { ADMIN_TABS } from "../shell/sections";
import { Page } from "../ui/Page";
import { Backups } from "./Backups";
import { Nodes } from "./Nodes";

export function ServerPage() {
  return (
    <Page title="Server" about="This installation, and copies of what it stores." tabs={ADMIN_TABS}>
      <Nodes />
      <Backups />
    </Page>
  );
}
