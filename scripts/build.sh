# shellcheck shell=bash disable=SC2034
# Shared by ./reprise, ./bench, ./package and ./check: finds the tools, and builds only what is out of date.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
server_jar=$root/server/app/target/quarkus-app/quarkus-run.jar
demo_jar=$root/demo/target/reprise-demo.jar
cli_jar=$root/cli/target/reprise-cli.jar
data=$root/data
# shellcheck source=scripts/run.sh
. "$root/scripts/run.sh"

require_jdk() {
  command -v "${java}c" >/dev/null || fail "This Java has no compiler. Install JDK 17 or newer, or point JAVA_HOME at one."
}

require_node() {
  local major minor
  if ! command -v node >/dev/null || ! command -v npm >/dev/null; then
    fail "Node.js and npm were not found. Building the web UI needs Node.js 20.19 or newer."
  fi
  IFS=v. read -r _ major minor _ < <(node --version)
  # The versions that Vite runs on.
  case $major in
    20) [ "$minor" -ge 19 ] ;;
    21) false ;;
    22) [ "$minor" -ge 12 ] ;;
    *) [ "$major" -gt 22 ] ;;
  esac || fail "Node.js $major.$minor is too old. Building the web UI needs 20.19, 22.12 or newer."
}

# need PROGRAM [PACKAGE [APT OPTION]]: installs a missing program from Debian.
need() {
  command -v "$1" >/dev/null && return
  command -v apt-get >/dev/null || fail "$0 needs $1 on the PATH."
  echo "Installing the Debian package ${2:-$1}, which $0 needs." >&2
  local sudo=()
  [ "$(id -u)" -eq 0 ] || sudo=(sudo)
  ${sudo[@]+"${sudo[@]}"} apt-get update -qq >&2
  ${sudo[@]+"${sudo[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${@:3}" "${2:-$1}" >/dev/null
}

# Without what they recommend, which is an exporter that would run as a service.
need_prometheus() {
  local program
  for program in prometheus promtool prometheus-alertmanager; do need "$program" "$program" --no-install-recommends; done
}

# Whether no source has changed since a module was built. Directories count, so a deleted file is noticed.
is_built() {
  local stamp=$root/$1/target/built
  [ -f "$stamp" ] && [ -z "$(cd "$root" && find . \
    \( -name target -o -name node_modules -o -path ./.git -o -path ./data \) -prune -o \
    \( -path '*/src/*' -o -name pom.xml -o -name package-lock.json \) -newer "$stamp" -print -quit)" ]
}

mark_built() {
  local module
  for module in "$@"; do touch "$root/$module/target/built"; done
}

# Builds with no tests, and shows nothing but a failure.
maven() {
  local log
  require_jdk
  log=$(mktemp "${TMPDIR:-/tmp}/reprise-build.XXXXXX")
  if ! (cd "$root" && ./mvnw -B -ntp -Dmaven.test.skip=true "$@") >"$log" 2>&1 </dev/null; then
    grep -m 20 -E '^\[ERROR\]' "$log" >&2 || tail -n 20 "$log" >&2
    fail "The build failed. Its whole output is in $log"
  fi
  rm "$log"
}

# Writes only to standard error, since a command's own output may be piped.
build() {
  local module stale=()
  for module in "$@"; do is_built "$module" || stale+=("$module"); done
  [ ${#stale[@]} -gt 0 ] || return 0
  case " ${stale[*]} " in *" server/app "*) require_node ;; esac
  echo "Building ${stale[*]} (the first build downloads its libraries and takes a minute or two)..." >&2
  maven -am -pl "$(IFS=,; echo "${stale[*]}")" package
  mark_built "${stale[@]}"
}
