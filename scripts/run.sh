# shellcheck shell=sh disable=SC2154
# Runs the server, the demo or a command of the CLI, from a checkout or from the archive.
# Its user sets server_jar, demo_jar, cli_jar and data, and defines `build MODULE...`.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java

fail() {
  echo "reprise: $*" >&2
  exit 1
}

require_java() {
  command -v "$java" >/dev/null || fail "Java was not found${JAVA_HOME:+ in JAVA_HOME ($JAVA_HOME)}. Install Java 17 or newer."
  java_version=$("$java" -fullversion 2>&1 | sed -nE 's/.*version "(1\.)?([0-9]+).*/\2/p')
  [ "${java_version:-0}" -ge 17 ] ||
    fail "Java ${java_version:-of an unknown version} is too old. Install Java 17 or newer, or point JAVA_HOME at one."
}

# The server's JVM options, as words.
server_options() {
  # G1's upkeep takes a sixth of a busy server's time. Java refuses two collectors, so the user's choice replaces this one.
  case "${JAVA_OPTS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-} ${_JAVA_OPTIONS:-}" in
    # A file of options may name one too.
    *+UseG1GC* | *+UseZGC* | *+UseSerialGC* | *+UseShenandoahGC* | @* | *" @"*) ;;
    *) printf '%s ' -XX:+UseParallelGC ;;
  esac
  # A server out of memory may have lost any of its threads. Ending lets another node, or a restart, take over.
  # Metaspace is sized for all the classes, or loading them would set off full collections.
  printf '%s' "-XX:+ExitOnOutOfMemoryError -XX:MetaspaceSize=160m ${JAVA_OPTS:-}"
}

# The demo keeps its shop apart from real policies. While it runs, the CLI uses its token.
demo_is_running() { [ -f "$data/demo.pid" ] && kill -0 "$(cat "$data/demo.pid")" 2>/dev/null; }

run() {
  require_java
  case "${1:-}" in
    serve)
      [ $# -eq 1 ] || fail "serve takes no arguments. docs/server.md lists the variables that set it up."
      build server/app
      export REPRISE_DATA_DIR="${REPRISE_DATA_DIR:-$data/server}"
      set -f
      # shellcheck disable=SC2046 # The options are split into words.
      exec "$java" $(server_options) -jar "$server_jar"
      ;;
    demo)
      shift
      build server/app demo cli
      if [ -z "${REPRISE_DATA_DIR:-}" ]; then
        export REPRISE_DATA_DIR="$data/demo"
        mkdir -p "$data" 2>/dev/null || fail "$data cannot be created. Set REPRISE_DATA_DIR."
        demo_is_running || echo $$ >"$data/demo.pid"
      fi
      exec "$java" "-Dreprise.server.jar=$server_jar" -jar "$demo_jar" "$@"
      ;;
    *)
      build cli
      if demo_is_running; then owner=demo; else owner=server; fi
      export REPRISE_DATA_DIR="${REPRISE_DATA_DIR:-$data/$owner}"
      exec "$java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -jar "$cli_jar" "$@"
      ;;
  esac
}
