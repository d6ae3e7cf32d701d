import { CloudOff, Compass } from "lucide-react";
import { Link, useRouteError } from "react-router";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Page } from "../ui/Page";
import { links } from "./links";

export function NotFound() {
  return (
    <Page title="Not found">
      <div className="card">
        <Empty
          icon={Compass}
          title="There is no page at this address"
          action={
            <Link className="button" to={links.map}>
              Go to the map
            </Link>
          }
        />
      </div>
    </Page>
  );
}

export function Broken() {
  const error = useRouteError();
  return (
    <Empty
      icon={CloudOff}
      title="This page could not be shown"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      The server may be down, or may have been upgraded since the page was opened.{" "}
      {error instanceof Error && `(${error.message})`}
    </Empty>
  );
}
