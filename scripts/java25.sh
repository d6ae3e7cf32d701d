#!/usr/bin/env bash
# Runs JDK 25's java, on which the agent is tested too. With --install, gets that JDK if the machine has none.
set -euo pipefail
# shellcheck source=scripts/build.sh
. "$(dirname "${BASH_SOURCE[0]}")/build.sh"

fetched=${XDG_CACHE_HOME:-$HOME/.cache}/reprise-build/jdk25

find_jdk() {
  local home
  for home in "${JDK25_HOME:-}" "${JAVA_HOME:-}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home "$fetched/lib/jvm"; do
    if grep -qs '^JAVA_VERSION="25[."-]' "$home/release" && "$home/bin/java" -fullversion 2>/dev/null; then
      echo "$home"
      return
    fi
  done
  return 1
}

install_jdk() {
  echo "Installing JDK 25, which the agent's tests need." >&2
  if command -v micromamba >/dev/null && micromamba create -q -y -p "$fetched" -c conda-forge openjdk=25 >&2; then return; fi
  need openjdk-25-jdk-headless
}

if [ "${1:-}" = --install ]; then
  find_jdk >/dev/null || (install_jdk) || true
  set -- -fullversion
fi
home=$(find_jdk) || fail "JDK 25 was not found, and the agent is tested on it. Install it, and point JDK25_HOME at it."
exec "$home/bin/java" "$@"
