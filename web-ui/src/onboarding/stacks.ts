import { version } from "../../package.json";

export type Snippet = { label: string; code: string };

type Stack = {
  label: string;
  artifact: string;
  /** What to paste, besides the dependency and the token. */
  snippets(service: string, server: string): Snippet[];
  /** What makes the first route appear. */
  firstRoute: string;
};

/** In ASCII, so that it means the same whatever encoding the file is read with. */
function ascii(text: string): string {
  return text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const javaString = (text: string) => ascii(JSON.stringify(text));

function java(imports: string[], use: (service: string) => string): Stack["snippets"] {
  return (service, server) => [
    {
      label: "Java",
      code: `${["Reprise", ...imports].map((name) => `import io.reprise.${name};`).join("\n")}

// One for the whole application.
Reprise reprise = Reprise.builder()
    .service(${javaString(service)})
    .server(${javaString(server)})
    .token(System.getenv("REPRISE_TOKEN"))
    .build();

${use(javaString(service))}`,
    },
  ];
}

function properties(service: string, server: string): Snippet {
  // Spring and Quarkus both read a backslash before "${" as taking away its meaning.
  const value = ascii(service.replaceAll("${", "\\${").replaceAll("\\", "\\\\"));
  return {
    label: "application.properties",
    code: `reprise.service=${value}\nreprise.url=${server}\nreprise.token=\${REPRISE_TOKEN}`,
  };
}

export const STACKS = {
  java: {
    label: "Plain Java",
    artifact: "reprise-agent",
    firstRoute: "Make a call through a target.",
    snippets: java(
      [],
      () => `// Wrap the calls to each target that are safe to repeat.
var stock = reprise.target("inventory").call(() -> client.stock(sku));`,
    ),
  },
  spring: {
    label: "Spring Boot",
    artifact: "reprise-spring-boot-starter",
    firstRoute: "Make a request with a RestClient, WebClient, RestTemplate or Feign client that Spring built.",
    snippets: (service, server) => [properties(service, server)],
  },
  quarkus: {
    label: "Quarkus",
    artifact: "reprise-quarkus",
    firstRoute: "Call a REST client or a bean's method that has @Retry.",
    snippets: (service, server) => [
      properties(service, server),
      {
        label: "Java",
        code: `import io.reprise.method.Retry;

@RegisterRestClient(configKey = "inventory")
public interface Inventory {
    @GET
    @Path("/stock")
    @Retry(target = "inventory")
    Uni<String> stock();
}`,
      },
    ],
  },
  okhttp: {
    label: "OkHttp",
    artifact: "reprise-okhttp",
    firstRoute: "Make a request with the wrapped client. Its host is the target.",
    snippets: java(
      ["okhttp.RepriseOkHttp"],
      () => `// Use it in place of the client, or as Retrofit's callFactory.
Call.Factory http = RepriseOkHttp.wrap(reprise, new OkHttpClient());`,
    ),
  },
  grpc: {
    label: "gRPC",
    artifact: "reprise-grpc",
    firstRoute: "Make a unary call on the channel. Its host is the target.",
    snippets: java(
      ["grpc.RepriseGrpc"],
      () => `ManagedChannel channel =
    RepriseGrpc.configure(reprise, ManagedChannelBuilder.forTarget("inventory:9000")).build();

// If it serves gRPC too, so that retries do not multiply along a chain:
serverBuilder.intercept(RepriseGrpc.server(reprise));`,
    ),
  },
  jdbc: {
    label: "JDBC",
    artifact: "reprise-jdbc",
    firstRoute: "Run a statement through the wrapped pool.",
    snippets: java(
      ["jdbc.RepriseJdbc"],
      () => `// Wrap the pool itself, and use the result everywhere.
DataSource database = RepriseJdbc.wrap(reprise, "orders-db", pool);`,
    ),
  },
  kafka: {
    label: "Kafka",
    artifact: "reprise-kafka",
    firstRoute: "Consume a record. Its topic is the target.",
    snippets: java(
      ["kafka.KafkaRetries"],
      (service) => `Map<String, Object> config = Map.of("bootstrap.servers", "localhost:9092");
String group = ${service};
try (KafkaRetries kafka = KafkaRetries.builder(reprise, config).build();
    var consumer = kafka.consumer(group, new StringDeserializer(), new StringDeserializer(),
        (record, attempt) -> handle(record.value()))) {
  consumer.run("orders");
}`,
    ),
  },
  rabbitmq: {
    label: "RabbitMQ",
    artifact: "reprise-rabbitmq",
    firstRoute: "Consume a message. Its queue is the target.",
    snippets: java(
      ["rabbitmq.RabbitRetries"],
      () => `RabbitRetries rabbit = RabbitRetries.builder(reprise, connection).build();
try (var consumer = rabbit.consumer((delivery, attempt) -> handle(delivery.getBody()))) {
  consumer.run("orders");
}`,
    ),
  },
} satisfies Record<string, Stack>;

export function stackNamed(name: string): [name: string, stack: Stack] {
  return Object.entries(STACKS).find(([each]) => each === name) ?? ["java", STACKS.java];
}

export function dependency({ artifact }: Stack, gradle: boolean): Snippet {
  if (gradle) return { label: "build.gradle", code: `implementation("io.reprise:${artifact}:${version}")` };
  return {
    label: "pom.xml",
    code: `<dependency>
  <groupId>io.reprise</groupId>
  <artifactId>${artifact}</artifactId>
  <version>${version}</version>
</dependency>`,
  };
}

export function shellSnippet(secret: string): string {
  return `export REPRISE_TOKEN='${secret.replaceAll("'", "'\\''")}'`;
}
