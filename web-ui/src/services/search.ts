import type { ServiceOverview } from "../api/schema";

/** Keeps the services and routes whose names hold every word. `orders > inv` finds that route. */
export function search(services: ServiceOverview[], text: string): ServiceOverview[] {
  const words = text.toLowerCase().split(/[\s>›]+/);
  const found = (names: string) => words.every((word) => names.toLowerCase().includes(word));
  return services.flatMap((service) => {
    if (found(service.name)) return [service];
    const routes = service.routes.filter(({ target }) => found(`${service.name} ${target}`));
    return routes.length > 0 ? [{ ...service, routes }] : [];
  });
}
